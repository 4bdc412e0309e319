//! Time that threads spent ready to run, but without a processor. Only Linux tells.

use std::fs;
use std::ops::AddAssign;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use triathlon_core::threads;

/// How long threads waited for a processor, out of how long they wanted one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Waiting {
    pub waited_ns: f64,
    pub wanted_ns: f64,
}

impl Waiting {
    /// The share of the time that was spent waiting, to three decimals.
    pub fn share(self) -> f64 {
        (1e3 * self.waited_ns / self.wanted_ns.max(1.0)).round().min(1e3) / 1e3
    }
}

impl AddAssign for Waiting {
    fn add_assign(&mut self, more: Self) {
        self.waited_ns += more.waited_ns;
        self.wanted_ns += more.wanted_ns;
    }
}

/// How long this thread has waited since it began.
pub fn waited_ns() -> f64 {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    statistics.split(' ').nth(1).and_then(|field| field.parse().ok()).unwrap_or(0.0)
}

/// The same for its helpers, all together.
pub fn helpers_waited_ns() -> f64 {
    let total = AtomicU64::new(0);
    threads::on_each_helper(|| _ = total.fetch_add(waited_ns() as u64, Relaxed));
    total.into_inner() as f64
}
