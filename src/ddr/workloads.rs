//! Generated songs.

use crate::problem::{Rng, Sweep, Workload};

pub(super) const ALL: &[Workload] = &[
    Workload { name: "random", summary: "Every arrow is drawn afresh.", write_case: random },
    Workload { name: "repeat", summary: "Runs of 50 to 500 steps on one arrow.", write_case: repeat },
    Workload {
        name: "spin",
        summary: "Round and round the pad, so the best footwork never settles.",
        write_case: spin,
    },
];

pub(super) const SWEEPS: &[Sweep] = &[Sweep {
    name: "length",
    summary: "Random songs, from a few steps to a hundred times the judge's limit.",
    axis: "arrows",
    points: &[
        10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000, 10_000_000,
    ],
    cases: |arrows| (400_000 / arrows as usize).clamp(2, 16_384),
    point_is_batch_size: false,
    write_case: random,
}];

fn random(rng: &mut Rng, arrows: u64, out: &mut String) {
    write_song(arrows, out, || rng.below(4));
}

fn repeat(rng: &mut Rng, arrows: u64, out: &mut String) {
    let (mut arrow, mut left_in_run) = (rng.below(4), 0);
    write_song(arrows, out, || {
        if left_in_run == 0 {
            (arrow, left_in_run) = (arrow + rng.within(1..=3), rng.within(50..=500));
        }
        left_in_run -= 1;
        arrow
    });
}

/// Circles the pad. Only eight songs do nothing else, so each song also repeats an arrow now and then.
/// That makes the songs distinct, and a repeat doesn't let different starting states converge.
fn spin(rng: &mut Rng, arrows: u64, out: &mut String) {
    let (mut arrow, turn) = (rng.below(4), 1 + 2 * rng.below(2));
    write_song(arrows, out, || {
        arrow += if rng.below(10_000) == 0 { 0 } else { turn };
        arrow
    });
}

fn write_song(arrows: u64, out: &mut String, mut next_arrow: impl FnMut() -> u64) {
    out.reserve(2 * arrows as usize + 2);
    for _ in 0..arrows {
        out.push(char::from(b'1' + (next_arrow() % 4) as u8));
        out.push(' ');
    }
    out.push_str("0\n");
}
