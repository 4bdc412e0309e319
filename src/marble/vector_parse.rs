//! The fast path for the games of a batch. It stops before a game with anything unusual.

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;

use super::game::{CORNERS, INLINE_ROLLS, KIND_BITS, MONEY, PRICE, ROLLS, SIDE};
use super::{CardKind, Game, MAX_SIDE, SquareKind, dice};
use crate::batch::GROUP_BYTES;
use crate::scan::Scratch;
use crate::scan::tokens::{Letters, MOST_WANTED, Tokens, letter};
use crate::vector::ops::{MAX_WORDS, load, store};

/// `G` is a golden key, and `L` is a city, followed by its price.
struct SquareLetters;

impl Letters for SquareLetters {
    const ALL: &'static [u8] = b"GL";
}

/// `n S W G`.
const HEADER: usize = 4;
/// That of `3 1 1 1 1 1 G G G G 1 1 1`.
const SHORTEST_GAME_BYTES: usize = 25;
/// The most squares other than corners, and so the most cards.
const MOST_ORDINARY: usize = 4 * MAX_SIDE as usize - 8;
const _: () = assert!(most_tokens(MOST_ORDINARY, MOST_ORDINARY) <= MOST_WANTED);

/// The squares other than corners, with room for whole vectors.
type Ordinary = [u32; MOST_ORDINARY + 2 * MAX_WORDS];

/// The most tokens of a game, apart from the dice of a long one.
const fn most_tokens(cards: usize, ordinary: usize) -> usize {
    HEADER + 2 * cards + 2 * ordinary + 1 + 2 * INLINE_ROLLS
}

/// Appends games until there are `enough`, and gives the bytes taken.
#[inline(always)]
pub(super) fn games<S: Simd>(
    simd: S,
    text: &[u8],
    scratch: &mut Scratch,
    games: &mut Vec<Game>,
    enough: usize,
) -> usize {
    let (mut start, mut ordinary) = (0, [0; _]);
    let mut tokens = Tokens::<SquareLetters>::new(text, &mut scratch.tokens);
    games.reserve(enough.saturating_sub(games.len()).min(text.len() / SHORTEST_GAME_BYTES));
    while games.len() < enough && start + tokens.bytes_seen() < GROUP_BYTES {
        // A game is large, so it is filled in where it will stay.
        games.resize_with(games.len() + 1, || Game::BLANK);
        let game = games.last_mut().expect("a game was just added");
        let Some((used, rolls)) = game_from_tokens(simd, &mut tokens, &mut ordinary, game) else {
            games.pop();
            break;
        };
        if rolls <= INLINE_ROLLS {
            tokens.take(used);
            continue;
        }
        let dice_start = start + tokens.bytes_with(used);
        // A roll takes at least four bytes. A window that is too short for the game is not worth reading.
        let (read, bytes) = match &text[dice_start..] {
            rest if rest.len() < 4 * rolls => (0, 0),
            rest => dice::from_text(simd, rest, &mut scratch.digits, game.rolls.resize(rolls), rolls),
        };
        if read < rolls {
            games.pop();
            break;
        }
        start = dice_start + bytes;
        tokens = Tokens::new(&text[start..], &mut scratch.tokens);
    }
    start + tokens.bytes_with(0)
}

/// Fills in a game, except for its dice if it is a long one. Gives the tokens used and the number of rolls.
#[inline(always)]
fn game_from_tokens<S: Simd>(
    simd: S,
    tokens: &mut Tokens<SquareLetters>,
    ordinary: &mut Ordinary,
    game: &mut Game,
) -> Option<(usize, usize)> {
    let (&[side, cash, salary, cards, ..], _) = tokens.peek(simd, HEADER);
    (SIDE.contains(&side)
        && MONEY.contains(&cash)
        && MONEY.contains(&salary)
        && (1..=4 * side - 8).contains(&cards))
    .then_some(())?;
    let (ring, cards) = (4 * side as usize - 4, cards as usize);
    let (values, ready) = tokens.peek(simd, most_tokens(cards, ring - CORNERS.len()));
    deck(simd, &values[HEADER..], cards, ring, cast_slice_mut(game.deck.resize(cards))).then_some(())?;

    let board_start = HEADER + 2 * cards;
    let cities = squares(simd, &values[board_start - 1..], ring - CORNERS.len(), ordinary)?;
    (game.cash, game.salary, game.cities) = (cash, salary, cities as u32);

    let mut used = board_start + ring - CORNERS.len() + cities + 1;
    let rolls = Some(values[used - 1]).filter(|rolls| ROLLS.contains(rolls))? as usize;
    if rolls <= INLINE_ROLLS {
        dice::from_values(simd, &values[used..], game.rolls.resize(rolls), rolls).then_some(())?;
        used += 2 * rolls;
    }
    // This comes last, since a load from several stores has to wait until they are all complete.
    board(ordinary, ring / 4, cast_slice_mut(game.board.resize(ring)));
    (used <= ready).then_some((used, rolls))
}

/// Fills the deck, and says whether its cards are valid.
#[inline(always)]
fn deck<S: Simd>(simd: S, values: &[u32], cards: usize, ring: usize, deck: &mut [u32]) -> bool {
    let (width, mut valid) = (S::u32s::LEN, true);
    for at in (0..cards).step_by(width) {
        let values = &values[2 * at..][..2 * width];
        let (kind, amount) =
            load::<S, S::u32s>(simd, values, 0).deinterleave(load::<S, S::u32s>(simd, values, width));
        let kind = kind - 1;
        let most = kind
            .simd_eq(CardKind::Move as u32)
            .select(S::u32s::splat(simd, ring as u32 - 1), S::u32s::splat(simd, *MONEY.end()));
        let fine = (kind.simd_le(CardKind::Move as u32) & (amount - 1).simd_lt(most)).to_bitmask();
        valid &= fine.trailing_ones() as usize >= width.min(cards - at);
        store(amount << KIND_BITS | kind, deck, at);
    }
    valid
}

/// Reads `count` squares, whose tokens follow the first value. Gives how many are cities.
#[inline(always)]
fn squares<S: Simd>(simd: S, values: &[u32], count: usize, squares: &mut Ordinary) -> Option<usize> {
    let (width, mut at, mut found) = (S::u32s::LEN, 0, 0);
    while found <= count {
        let values = values.get(at..at + width + 2)?;
        let (before, token): (S::u32s, S::u32s) = (load(simd, values, 0), load(simd, values, 1));
        let is_city = token.simd_eq(letter(b'L'));
        let is_letter = is_city | token.simd_eq(letter(b'G'));
        let square = is_city.select(
            load::<S, S::u32s>(simd, values, 2) << KIND_BITS | SquareKind::City as u32,
            S::u32s::splat(simd, SquareKind::Key as u32),
        );
        store(square.compress(is_letter), squares, found);
        // The token after an `L` must be a price, and any other a letter. The board ends where that fails.
        let follows_city = before.simd_eq(letter(b'L'));
        let is_price = (token - 1).simd_lt(*PRICE.end());
        let run = (follows_city & is_price | !follows_city & is_letter).to_bitmask().trailing_ones() as usize;
        found += (is_letter.to_bitmask() & !(u64::MAX << run)).count_ones() as usize;
        if run < width {
            return (found == count && values[run] != letter(b'L')).then(|| at + run - count);
        }
        at += width;
    }
    None
}

/// Lays the ordinary squares out between the corners.
#[inline(always)]
fn board(ordinary: &Ordinary, edge: usize, board: &mut [u32]) {
    /// The ordinary squares on a side of the judge's largest board. They are copied this many at a time,
    /// and the next side overwrites the excess.
    const STEP: usize = 8;
    for (side, corner) in CORNERS.into_iter().enumerate() {
        let (from, to) = (side * (edge - 1), side * edge + 1);
        board[to - 1] = corner as u32;
        board[to..][..STEP].copy_from_slice(&ordinary[from..][..STEP]);
        if edge - 1 > STEP {
            board[to..][..edge - 1].copy_from_slice(&ordinary[from..][..edge - 1]);
        }
    }
}
