//! Keeps the threads of a timed job on separate processors.
//!
//! Linux may wake a helper on the processor of the thread that woke it. The two then take turns, so every
//! call pays for two context switches and gains nothing. As they are seldom ready at the same moment, the
//! scheduler sees no reason to part them, and the whole process stays slow.

/// While this lives, the helpers stay off the processor that the calling thread was on.
///
/// The caller itself is left free, since any thread that a strategy starts would inherit its limits.
pub struct Placement {
    #[cfg(target_os = "linux")]
    allowed: rustix::thread::CpuSet,
    #[cfg(target_os = "linux")]
    thread_count: usize,
}

#[cfg(target_os = "linux")]
impl Placement {
    /// One thread needs no placing.
    pub fn spread(thread_count: usize) -> Option<Self> {
        let allowed = rustix::thread::sched_getaffinity(None).ok();
        let allowed = allowed.filter(|allowed| thread_count > 1 && allowed.count() > 1)?;
        let (placement, mut elsewhere) = (Self { allowed, thread_count }, allowed);
        elsewhere.unset(rustix::thread::sched_getcpu());
        placement.confine_helpers(&elsewhere);
        Some(placement)
    }

    fn confine_helpers(&self, processors: &rustix::thread::CpuSet) {
        use triathlon_core::threads;

        let confine = || _ = rustix::thread::sched_setaffinity(None, processors);
        threads::with_count(self.thread_count, || threads::on_each_helper(confine));
    }
}

#[cfg(target_os = "linux")]
impl Drop for Placement {
    fn drop(&mut self) {
        self.confine_helpers(&self.allowed);
    }
}

#[cfg(not(target_os = "linux"))]
impl Placement {
    /// Other systems place the threads themselves.
    pub fn spread(thread_count: usize) -> Option<Self> {
        (thread_count > 1).then_some(Self {})
    }
}
