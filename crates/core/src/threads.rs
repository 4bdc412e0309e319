//! How many threads work may use, and the one way in which it is spread over them.

mod invitation;
mod placement;

use std::cell::Cell;
use std::num::NonZero;
use std::sync::{Arc, LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

#[doc(hidden)]
pub use placement::Placement;

use crate::vector;

thread_local! {
    static COUNT: Cell<Option<usize>> = const { Cell::new(None) };
}

static POOL: Mutex<Option<Arc<ThreadPool>>> = Mutex::new(None);

/// How many threads the machine can run at once.
pub fn available() -> usize {
    static AVAILABLE: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    *AVAILABLE
}

/// How many threads work started on this thread may use: all, unless inside [`with_count`].
#[inline]
pub fn count() -> usize {
    COUNT.get().unwrap_or_else(available)
}

/// Runs `work` with at most `count` threads. With one, everything stays on the calling thread.
pub fn with_count<R>(count: usize, work: impl FnOnce() -> R) -> R {
    let _restore = scopeguard::guard(COUNT.replace(Some(count.max(1))), |outer| COUNT.set(outer));
    work()
}

/// Applies `work` to each item on up to [`count`] threads, and returns the results in order.
///
/// The caller works too, and does not wait for a helper that is slow to begin. A single item
/// starts no thread at all. Work inside `work` is not spread again.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 || count() == 1 {
        return items.iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().expect("taking an item can't panic").next();
    let level = vector::level();
    let drain = || {
        while let Some((item, result)) = next() {
            *result = Some(vector::with_level(level, || with_count(1, || work(item))));
        }
    };
    let helpers = helper_count().min(items.len() - 1);
    match pool(helpers) {
        Some(pool) => invitation::share(&pool, helpers, &drain),
        None => drain(),
    }
    results.into_iter().flatten().collect()
}

/// Starts the helpers that [`map`] may use, and runs `work` on each.
#[doc(hidden)]
pub fn on_each_helper(work: impl Fn() + Sync) {
    if let Some(pool) = (count() > 1).then(|| pool(helper_count())).flatten() {
        pool.broadcast(|_| work());
    }
}

/// Far more threads than processors would only be slow to start.
fn helper_count() -> usize {
    count().min(4 * available()) - 1
}

/// Whether helper threads exist already. Waking one is much quicker than starting it.
#[doc(hidden)]
pub fn are_started() -> bool {
    POOL.lock().is_ok_and(|pool| pool.is_some())
}

/// A pool with at least this many threads, built on first need; none if the system refuses them.
fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    let mut pool = POOL.lock().ok()?;
    if pool.as_ref().is_none_or(|pool| pool.current_num_threads() < threads) {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads).start_handler(placement::start_elsewhere());
        *pool = Some(Arc::new(builder.build().ok()?));
        // A helper on this processor has to run for a moment before it can leave.
        std::thread::yield_now();
    }
    pool.clone()
}
