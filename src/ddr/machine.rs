//! The dynamic program as a finite automaton, whose tables are derived from the cost rules at compile time.
//!
//! One foot is always on the last arrow, and the other is the *free* foot. The pad looks the same from
//! every arrow, so places are counted in quarter turns from the last arrow: the free foot is 1, 2 or 3
//! turns away, and the next arrow 0 to 3. The automaton's input is that number of turns.
//!
//! The dynamic program keeps the least effort for each of the free foot's three places. Efforts grow
//! without end, but only their differences affect later choices. So a state holds each place's *lag*:
//! its effort minus the least of the three. A place that lags by more than it could ever save is
//! dropped, which leaves a finite number of states.
//!
//! ```text
//! efforts 41 40 47  ->  least 40, added to the total  ->  the state with lags 1 0 never
//! ```
//!
//! Two simplifications remove the centre and the repeats. Every step is charged 1 in advance, so a
//! repeat changes nothing. And each foot starts on whichever arrow suits it, paying 1 extra if it is
//! used at all, which makes the same 2 as a step from the centre. See [`total_effort`].

use super::{Pad, Song};

/// The lag of a place that is unreachable, or can never win.
const NEVER: u32 = 1 << 30;

/// An effort for each place of the free foot, 1, 2 and 3 turns from the last arrow.
pub(super) type Efforts = [u32; 3];

/// The next state and the cost, after reading one or more turns in a given state.
#[derive(Clone, Copy)]
#[repr(align(2))]
pub(super) struct Transition {
    pub state: u8,
    /// The effort beyond 1 a step.
    pub extra: u8,
}

/// The *certain* states, in which the free foot has only one possible place. The states reachable from
/// them are numbered next. There are at most 16 in all, so that a byte shuffle can look them up.
pub(super) const CERTAIN: [u8; 3] = [0, 1, 2];
/// The state in which the free foot may be anywhere.
pub(super) const START: u8 = DERIVED.start;
pub(super) const STATES: usize = DERIVED.count;

/// Each state's lags.
pub(super) static LAGS: [Efforts; STATES] = *DERIVED.lags.first_chunk().unwrap();
/// Transitions, indexed by one turn and then by state.
pub(super) static ONE_TURN: [[Transition; STATES]; 4] = transitions();
/// Transitions, indexed by a byte that packs four turns and then by state.
pub(super) static FOUR_TURNS: [[Transition; STATES]; 256] = transitions();
/// [`LAGS`] for byte shuffles, indexed by place and then by state. A place that can't be reached lags by 255,
/// which is as good as never: no place for the free foot is worth more than a few units of effort.
pub(super) static LAG_BYTES: [[u8; 16]; 3] = {
    let (mut rows, mut entry) = ([[0; 16]; 3], 0);
    while entry < 3 * START as usize {
        let lag = DERIVED.lags[entry / 3][entry % 3];
        rows[entry % 3][entry / 3] = if lag < 255 { lag as u8 } else { 255 };
        entry += 1;
    }
    rows
};
/// [`ONE_TURN`] for byte shuffles, covering the states reachable from [`CERTAIN`]. Each entry has the next
/// state in its low four bits, and the extra effort from [`EFFORT_SHIFT`] up. A shuffle takes no notice of that
/// effort, so one entry can index the next.
pub(super) static SHUFFLES: [[u8; 16]; 4] = {
    let (mut rows, mut entry) = ([[0; 16]; 4], 0);
    while entry < 4 * START as usize {
        let Transition { state, extra } = DERIVED.next[entry / 4][entry % 4];
        assert!(state < 16 && extra < 4);
        assert!(entry % 4 > 0 || state as usize == entry / 4 && extra == 0, "a repeat changes nothing");
        rows[entry % 4][entry / 4] = extra << EFFORT_SHIFT | state;
        entry += 1;
    }
    rows
};
pub(super) const EFFORT_SHIFT: u32 = 5;
// The efforts of four turns add up within a byte.
const _: () = {
    let mut entry = 0;
    while entry < 256 * START as usize {
        assert!(FOUR_TURNS[entry % 256][entry / 256].extra <= u8::MAX >> EFFORT_SHIFT);
        entry += 1;
    }
};

/// The answer, given the least extra effort from [`START`]. It adds 1 for each step and 1 for each foot used.
///
/// A song that only repeats one arrow uses one foot. Any other uses both: if one foot did it all, its
/// last move would be cheaper for the foot in the centre.
#[inline]
pub(super) fn total_effort(song: &Song, extra: u32) -> u32 {
    let is_one_arrow = |byte: &u8| *byte == (byte & 3) * 0x55;
    let feet = match song.packed() {
        [] => 0,
        [only] => 2 - u32::from(is_one_arrow(only)),
        packed @ [first, rest @ ..] if is_one_arrow(first) && *rest == packed[..rest.len()] => 1,
        _ => 2,
    };
    song.len() as u32 + extra + feet
}

#[inline(always)]
pub(super) const fn least([first, second, third]: Efforts) -> u32 {
    let of_two = if first < second { first } else { second };
    if of_two < third { of_two } else { third }
}

/// A stand-in for the byte before a song, which makes the first turn a repeat.
pub(super) fn lead_in(song: &Song) -> u8 {
    song.packed().first().map_or(0, |first| first << 6)
}

/// The four turns that lead to the arrows of a packed byte, given the byte before it. Each turn is an
/// arrow minus the previous one, modulo 4. This is SWAR (SIMD within a register) subtraction: in each
/// two-bit field, only the low bit can borrow. It is a macro so that it works on a byte or a vector.
macro_rules! turns {
    ($arrows:expr, $before:expr) => {{
        let (to, from) = ($arrows, $arrows << 2 | $before >> 6);
        let borrows = !to & from & 0x55;
        to ^ from ^ (borrows + borrows)
    }};
}
pub(super) use turns;

/// The state and the extra effort after running a stretch of the song from some state.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub state: u8,
    pub extra: u32,
}

/// Runs packed arrows from each of several states. `before` is the byte that precedes them.
#[inline(always)]
pub(super) fn run_four_turns<const N: usize>(starts: [u8; N], packed: &[u8], mut before: u8) -> [Arrival; N] {
    let mut arrivals = starts.map(|state| Arrival { state, extra: 0 });
    for &arrows in packed {
        let row = &FOUR_TURNS[usize::from(turns!(arrows, before))];
        for arrival in &mut arrivals {
            let next = &row[usize::from(arrival.state)];
            *arrival = Arrival { state: next.state, extra: arrival.extra + u32::from(next.extra) };
        }
        before = arrows;
    }
    arrivals
}

const MOST_STATES: usize = 32;

struct Derived {
    lags: [Efforts; MOST_STATES],
    next: [[Transition; 4]; MOST_STATES],
    count: usize,
    start: u8,
}

const DERIVED: Derived = {
    let next = [[Transition { state: 0, extra: 0 }; 4]; MOST_STATES];
    let mut derived = Derived { lags: [[NEVER; 3]; MOST_STATES], next, count: 3, start: 0 };
    (derived.lags[0][0], derived.lags[1][1], derived.lags[2][2]) = (0, 0, 0);
    derived.explore(0);
    derived.start = derived.number([0; 3]);
    derived.explore(derived.start as usize);
    derived
};

impl Derived {
    /// A breadth-first search: finds the transitions of this state and all later ones, appending new states.
    const fn explore(&mut self, state: usize) {
        let mut entry = 4 * state;
        while entry < 4 * self.count {
            let (lags, extra) = normalise(press(self.lags[entry / 4], entry % 4));
            self.next[entry / 4][entry % 4] = Transition { state: self.number(lags), extra };
            entry += 1;
        }
    }

    const fn number(&mut self, lags: Efforts) -> u8 {
        self.lags[self.count] = lags;
        let mut state = 0;
        while self.lags[state][0] != lags[0]
            || self.lags[state][1] != lags[1]
            || self.lags[state][2] != lags[2]
        {
            state += 1;
        }
        self.count += (state == self.count) as usize;
        state as u8
    }
}

/// The effort beyond 1 of a step between two arrows, given as turns from the last one.
const fn extra(from: usize, to: usize) -> u32 {
    Pad::ARROWS[from].effort(Pad::ARROWS[to]) - 1
}

const fn lower(effort: &mut u32, to: u32) {
    if to < *effort {
        *effort = to;
    }
}

/// One step of the dynamic program, seen afterwards from the new arrow.
const fn press(before: Efforts, turn: usize) -> Efforts {
    if turn == 0 {
        return before;
    }
    let (mut after, mut free) = ([NEVER; 3], 1);
    while free <= 3 {
        lower(&mut after[3 - turn], before[free - 1] + extra(free, turn));
        if free != turn {
            lower(&mut after[(4 + free - turn) % 4 - 1], before[free - 1] + extra(0, turn));
        }
        free += 1;
    }
    after
}

/// Splits efforts into their lags and their minimum. A place is dropped if it is dominated: moving the
/// foot there from a better place would cost no more than its lag.
const fn normalise(efforts: Efforts) -> (Efforts, u8) {
    let least = least(efforts);
    let (mut lags, mut pair) = ([efforts[0] - least, efforts[1] - least, efforts[2] - least], 0);
    while pair < 9 {
        let (place, better) = (pair / 3, pair % 3);
        if place != better && efforts[place] >= efforts[better] + extra(better + 1, place + 1) {
            lags[place] = NEVER;
        }
        pair += 1;
    }
    (lags, least as u8)
}

/// The table for all `INPUTS` sequences of turns, two bits each, lowest first.
const fn transitions<const INPUTS: usize>() -> [[Transition; STATES]; INPUTS] {
    let (mut table, mut entry) = ([[Transition { state: 0, extra: 0 }; STATES]; INPUTS], 0);
    while entry < INPUTS * STATES {
        let (mut turns, mut so_far) =
            (entry / STATES, Transition { state: (entry % STATES) as u8, extra: 0 });
        while turns > 0 {
            let next = DERIVED.next[so_far.state as usize][turns % 4];
            (so_far, turns) = (Transition { state: next.state, extra: so_far.extra + next.extra }, turns / 4);
        }
        table[entry / STATES][entry % STATES] = so_far;
        entry += 1;
    }
    table
}
