//! Every misreading is caught, on a valid input that shows it again.

use std::fs::{self, File};
use std::process::Command;

use crate::{CONTESTANT, Track};

/// Returns the failing input.
fn caught(problem: &str, mistake: &str, verdict: &str, options: &[&str]) -> String {
    let track = Track::new();
    let finding = track.race(problem, mistake, options);
    assert_eq!(finding["verdict"], verdict, "{problem} {mistake}");
    let file = track.path().join(finding["file"].as_str().unwrap());
    let replay = |mistake| {
        Command::new(&*CONTESTANT)
            .args([problem, mistake])
            .stdin(File::open(&file).unwrap())
            .output()
            .unwrap()
    };
    let (right, wrong) = (replay("none"), replay(mistake));
    assert_eq!(finding["expected"], str::from_utf8(&right.stdout).unwrap().trim(), "{mistake}: {right:?}");
    assert_ne!(right, wrong, "{problem} {mistake}");
    assert_eq!(finding["input"], fs::read_to_string(&file).unwrap());
    finding["input"].as_str().unwrap().into()
}

/// At default settings, and shrunk to at most so many tokens.
fn misreadings(problem: &str, verdict: &str, most_tokens: usize, mistakes: &str) {
    for mistake in mistakes.split_whitespace() {
        let input = caught(problem, mistake, verdict, &[]);
        assert!(input.split_whitespace().count() <= most_tokens, "{problem} {mistake}: {input:.2000}");
    }
}

/// By the cases that even the slowest program gets, which the default settings only add to.
fn limits(problem: &str, verdict: &str, mistakes: &str) {
    for mistake in mistakes.split_whitespace() {
        caught(problem, mistake, verdict, &["--search", "0"]);
    }
}

#[test]
fn ddr_misreadings() {
    misreadings(
        "ddr",
        "wrong",
        20,
        "staying-is-free centre-by-distance opposite-costs-three one-and-four-are-opposite
        drops-the-last-arrow drops-repeats greedy looks-12-ahead prunes-too-much",
    );
    misreadings("ddr", "crash", 20, "second-arrow-assumed");
}

#[test]
fn ddr_limits() {
    limits(
        "ddr",
        "wrong",
        "short-line-buffer runs-counted-in-16-bits looks-200-ahead effort-in-16-bits infinity-too-small",
    );
    limits("ddr", "crash", "no-room-for-the-zero recursion-limit");
}

#[test]
fn fireball_misreadings() {
    misreadings(
        "fireball",
        "wrong",
        33,
        "column-before-row speed-reduced-on-reading speed-in-8-bits one-move-too-few one-move-too-many
        moves-modulo-side stops-when-quiet stops-after-side-less-one-quiet-moves last-move-does-not-merge
        stops-when-the-count-is-steady anticlockwise five-and-seven-swapped walls
        negative-remainder-flipped adds-1000-if-negative mass-quartered mass-rounded fifths-then-sum
        speed-halved speed-rounded-up speed-reduced-on-merging speed-averaged-in-pairs parity-of-the-sum
        only-even-is-alike parity-of-first-and-last massless-balls-stay mass-one-vanishes",
    );
    misreadings("fireball", "crash", 33, "first-ball-assumed grid-one-short adds-200-laps-before-wrapping");
}

#[test]
fn fireball_limits() {
    limits(
        "fireball",
        "wrong",
        "at-most-999-moves stops-after-40-quiet-moves room-for-2500-balls room-for-9999-balls
        total-in-16-bits room-for-8-in-a-cell room-for-200-in-a-cell mass-in-16-bits mass-sum-in-19-bits
        speed-sum-in-16-bits speed-sum-in-17-bits count-in-7-bits",
    );
}

#[test]
fn marble_misreadings() {
    misreadings(
        "marble",
        "wrong",
        70,
        "last-roll-dropped doubles-do-not-free escape-double-moves third-roll-moves
        arriving-by-double-is-not-held plays-on-in-debt last-roll-cannot-bankrupt
        owning-all-excuses-bankruptcy wins-at-the-last-purchase ending-held-loses ending-penniless-loses
        no-city-loses last-square-unchecked one-salary-a-move no-salary-for-stopping-on-start
        two-salaries-for-stopping-on-start no-salary-by-card no-salary-for-a-card-onto-start
        lap-seen-by-a-lower-square salary-after-the-square card-onto-city-is-idle card-onto-island-is-idle
        card-onto-fund-is-idle card-onto-space-is-idle last-move-card-is-idle held-for-two held-for-four
        held-only-once third-stay-is-short fund-is-not-emptied space-stays-put space-pays-nothing
        space-pays-twice space-uses-a-roll exact-price-is-not-enough buys-one-coin-short
        owned-city-is-paid-again buys-on-credit cities-are-free dear-city-bankrupts dear-city-takes-all
        deck-does-not-restart last-card-repeats deck-from-the-bottom move-card-stays-on-top
        move-card-at-most-12 exact-bill-bankrupts bill-never-bankrupts exact-donation-bankrupts
        donation-never-bankrupts donations-are-lost fund-keeps-the-last-donation bills-go-to-the-fund
        lower-case",
    );
}

#[test]
fn marble_limits() {
    limits(
        "marble",
        "wrong",
        "room-for-59-rolls owners-in-32-bits cash-in-a-float cash-capped fund-in-24-bits price-in-16-bits
        room-for-30-cards",
    );
}
