//! Ends a worker whose task takes too long. A call can't be interrupted, so the whole process gives up.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

pub struct Watchdog(Sender<Duration>);

impl Watchdog {
    /// Calls `give_up` on a thread of its own, if a time limit passes before the next one is set.
    pub fn new(give_up: impl FnOnce() + Send + 'static) -> Self {
        let (sender, limits) = mpsc::channel();
        thread::spawn(move || {
            let mut limit = limits.recv().map_err(RecvTimeoutError::from);
            while let Ok(current) = limit {
                limit = limits.recv_timeout(current);
            }
            (limit == Err(RecvTimeoutError::Timeout)).then(give_up);
        });
        Self(sender)
    }

    pub fn allow(&self, limit: Duration) {
        let _ = self.0.send(limit);
    }
}
