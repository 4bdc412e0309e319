//! How long it takes to pass data from one processor to another.
//!
//! That is several times as long between processors that share no cache, and a virtual machine's host moves
//! its processors about unseen. A short threaded call then changes speed for seconds at a time, in every
//! process. Nothing in the guest can prevent that, so it is measured beside the times that depend on it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::{Duration, Instant};

use triathlon_core::threads::{self, Placement};
use triathlon_core::vector::ops::Aligned;

const ROUND_TRIPS: u32 = 200;
/// How long a thread waits for the other, which may have no processor.
const PATIENCE: Duration = Duration::from_millis(2);
/// Reading the clock is slower than a hand-over, so it is done only once in so many tries.
const TRIES: usize = 4_096;

/// The time in which a value that one thread writes reaches another, unless the two could not run at once.
pub fn handover_ns() -> Option<f64> {
    let _placement = Placement::spread(2)?;
    let (turn, deadline) = (Aligned(AtomicU32::new(0)), Instant::now() + PATIENCE);
    let take_turn = |own: u32| {
        while !(0..TRIES).any(|_| turn.load(Acquire) == own) {
            (Instant::now() < deadline).then_some(())?;
        }
        turn.store(own + 1, Release);
        Some(())
    };
    let relay = |&side: &u32| {
        let mut own_turns = (side..).step_by(2);
        // The first round trip waits for the helper to wake.
        own_turns.by_ref().take(2).try_for_each(take_turn)?;
        let start = Instant::now();
        own_turns.take(ROUND_TRIPS as usize).try_for_each(take_turn)?;
        Some(start.elapsed().as_nanos() as f64 / f64::from(2 * ROUND_TRIPS))
    };
    threads::with_count(2, || threads::map(&[0, 1], relay))[0]
}
