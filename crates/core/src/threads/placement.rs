//! Keeps helpers off the processor of the thread that they help.
//!
//! Linux may start or wake a helper on its caller's processor although another is idle, above all in a virtual
//! machine. The two then take turns. The scheduler needs several milliseconds to part them, and if their work
//! comes in short calls it never does. Other systems are left to place the threads themselves.

use processors::Processors;

/// For the helpers of a new pool to run: each leaves the caller's processor, and is then free again.
pub(super) fn start_elsewhere() -> impl Fn(usize) + Send + Sync {
    let sets = processors::allowed_and_others();
    move |_| sets.iter().flat_map(|(allowed, others)| [others, allowed]).for_each(processors::confine_to)
}

/// While this lives, the helpers stay off the processor that the calling thread was on.
///
/// The caller itself is left free, since any thread that a strategy starts would inherit its limits.
pub struct Placement {
    allowed: Processors,
    thread_count: usize,
}

impl Placement {
    /// One thread needs no placing, and one processor allows none.
    pub fn spread(thread_count: usize) -> Option<Self> {
        let (allowed, others) = (thread_count > 1).then(processors::allowed_and_others)??;
        let placement = Self { allowed, thread_count };
        placement.confine_helpers(&others);
        Some(placement)
    }

    fn confine_helpers(&self, to: &Processors) {
        super::with_count(self.thread_count, || super::on_each_helper(|| processors::confine_to(to)));
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        self.confine_helpers(&self.allowed);
    }
}

#[cfg(target_os = "linux")]
mod processors {
    pub use rustix::thread::CpuSet as Processors;

    /// The processors that this thread may use, with and without the one that it is on.
    pub fn allowed_and_others() -> Option<(Processors, Processors)> {
        let allowed = rustix::thread::sched_getaffinity(None).ok().filter(|allowed| allowed.count() > 1)?;
        let mut others = allowed;
        others.unset(rustix::thread::sched_getcpu());
        Some((allowed, others))
    }

    pub fn confine_to(processors: &Processors) {
        _ = rustix::thread::sched_setaffinity(None, processors);
    }
}

#[cfg(not(target_os = "linux"))]
mod processors {
    pub struct Processors;

    pub fn allowed_and_others() -> Option<(Processors, Processors)> {
        (crate::threads::available() > 1).then_some((Processors, Processors))
    }

    pub fn confine_to(_: &Processors) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_helper_that_has_started_may_use_every_processor_again() {
        let allowed = || rustix::thread::sched_getaffinity(None).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(super::start_elsewhere());
        assert_eq!(pool.build().unwrap().install(allowed), allowed());
    }
}
