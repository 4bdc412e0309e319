//! Keeps the threads of a timed job on separate processors.
//!
//! Linux may wake a helper on the processor of the thread that woke it. The two then take turns, so every
//! call pays for two context switches and gains nothing. As they are seldom ready at the same moment, the
//! scheduler sees no reason to part them, and the whole process stays slow.

/// While this lives, the calling thread has its processor to itself.
pub struct Placement {
    #[cfg(target_os = "linux")]
    allowed: rustix::thread::CpuSet,
}

#[cfg(target_os = "linux")]
impl Placement {
    /// Pins this thread where it is, and bars the helpers from there. One thread needs no placing.
    pub fn spread(thread_count: usize) -> Option<Self> {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
        use triathlon_core::threads;

        let allowed =
            sched_getaffinity(None).ok().filter(|allowed| thread_count > 1 && allowed.count() > 1)?;
        let (mut here, mut elsewhere, processor) = (CpuSet::new(), allowed, sched_getcpu());
        here.set(processor);
        elsewhere.unset(processor);
        threads::with_count(thread_count, || {
            threads::on_each_helper(|| _ = sched_setaffinity(None, &elsewhere))
        });
        sched_setaffinity(None, &here).ok()?;
        Some(Self { allowed })
    }
}

#[cfg(target_os = "linux")]
impl Drop for Placement {
    fn drop(&mut self) {
        let release = || _ = rustix::thread::sched_setaffinity(None, &self.allowed);
        release();
        triathlon_core::threads::on_each_helper(release);
    }
}

#[cfg(not(target_os = "linux"))]
impl Placement {
    /// Other systems place the threads themselves.
    pub fn spread(thread_count: usize) -> Option<Self> {
        (thread_count > 1).then_some(Self {})
    }
}
