//! Work that helper threads may join for as long as the caller is doing it.
//!
//! A rayon scope waits for every helper that it spawned, even one that has yet to get a processor. With the
//! other cores busy, that turns a call of ten microseconds into one of four milliseconds. Here the caller
//! waits only for helpers that have begun, and one that comes too late finds nothing to do.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

/// Waking a thread takes as long as a short job, so the caller spins for this long before it sleeps.
const LONGEST_SPIN: Duration = Duration::from_micros(50);

type Work<'a> = &'a (dyn Fn() + Sync);

struct Invitation {
    /// A helper holds this lock for reading while it works.
    work: RwLock<Option<Work<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

/// Runs `work` on this thread, and on as many of `helpers` threads of the pool as come in time.
/// A panic on any of them goes on from here.
pub fn share(pool: &ThreadPool, helpers: usize, work: Work) {
    // SAFETY: helpers use the reference only while they hold the lock. The guard below takes it out of the
    // lock before this function returns or unwinds, and so while it is still valid.
    let lent = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
    let invitation = Arc::new(Invitation { work: RwLock::new(Some(lent)), panic: Mutex::new(None) });
    {
        scopeguard::defer! { invitation.withdraw() }
        for _ in 0..helpers {
            let invitation = Arc::clone(&invitation);
            pool.spawn(move || invitation.accept());
        }
        work();
    }
    if let Some(payload) = invitation.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
        panic::resume_unwind(payload);
    }
}

impl Invitation {
    fn accept(&self) {
        if let Ok(open) = self.work.try_read()
            && let Some(work) = *open
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(work))
        {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
        }
    }

    /// Returns once no helper is at work, and none can begin.
    fn withdraw(&self) {
        let start = Instant::now();
        let mut work = loop {
            match self.work.try_write() {
                Ok(work) => break work,
                Err(_) if start.elapsed() < LONGEST_SPIN => std::hint::spin_loop(),
                Err(_) => break self.work.write().unwrap_or_else(PoisonError::into_inner),
            }
        };
        *work = None;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Barrier, mpsc};

    use super::*;

    fn one_helper() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
    }

    #[test]
    fn a_helper_that_is_held_up_is_not_waited_for_and_then_does_nothing() {
        let (pool, calls) = (one_helper(), AtomicUsize::new(0));
        let (release, held) = mpsc::channel::<()>();
        pool.spawn(move || _ = held.recv());
        share(&pool, 1, &|| _ = calls.fetch_add(1, Relaxed));
        drop(release);
        // This is queued behind the invitation.
        pool.install(|| {});
        assert_eq!(calls.into_inner(), 1);
    }

    #[test]
    fn a_helper_that_has_begun_is_waited_for_whichever_thread_panics() {
        for helper_panics in [true, false] {
            let (pool, begun, helped) = (one_helper(), Barrier::new(2), AtomicUsize::new(0));
            let work = || {
                begun.wait();
                let is_helper = pool.current_thread_index().is_some();
                if is_helper {
                    std::thread::sleep(100 * LONGEST_SPIN);
                    helped.fetch_add(1, Relaxed);
                }
                assert!(is_helper != helper_panics, "planted");
            };
            let payload = panic::catch_unwind(AssertUnwindSafe(|| share(&pool, 1, &work))).unwrap_err();
            assert_eq!((payload.downcast_ref(), helped.load(Relaxed)), (Some(&"planted"), 1));
        }
    }
}
