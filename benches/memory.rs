//! The probe that measures one row's memory. It is a program of its own because its allocator
//! counts, and a fresh process per row because strategies keep buffers between calls.

mod probe;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::{fs, thread};

use anyhow::Result;
use triathlon::measure::Subject;
use triathlon::record::Memory;
use triathlon::{threads, vector};

/// So much that recursion never has to map more, where it would go unseen. Only touched pages exist.
const STACK_BYTES: usize = 1 << 30;

static HELD: AtomicI64 = AtomicI64::new(0);
static PEAK: AtomicI64 = AtomicI64::new(0);
static CALLS: AtomicI64 = AtomicI64::new(0);

struct Counting;

fn count(growth: i64) {
    CALLS.fetch_add(1, Relaxed);
    PEAK.fetch_max(HELD.fetch_add(growth, Relaxed) + growth, Relaxed);
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size() as i64, Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() -> Result<()> {
    if !probe::is_requested() {
        return Ok(());
    }
    let task = probe::task()?;
    // A thread has its own buffers and its own part of the heap, so parsing leaves it nothing.
    let subject = Subject::new(task.problem, &task.input)?;
    let measure = || vector::with_level(task.level, || threads::with_count(1, || measure(&subject, &task)));
    let memory = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, measure)?;
        anyhow::Ok(thread.join().expect("a strategy that was checked does not panic"))
    })?;
    probe::reply(&memory)
}

fn measure(subject: &Subject, task: &probe::Task) -> Memory {
    let (job, cases) = (subject.job(&task.contender), subject.cases.count());
    // The first reading of each touches pages of its own.
    let _ = (resident_stack(), page_faults());
    let (stack, faults) = (resident_stack(), page_faults());
    [&HELD, &PEAK, &CALLS].iter().for_each(|counter| counter.store(0, Relaxed));
    job.run(Some(0..cases));
    let (peak_heap_bytes, allocations) = (PEAK.load(Relaxed) as u64, CALLS.load(Relaxed) as u64);
    let growth = |before: Option<u64>, after: Option<u64>| Some(after?.saturating_sub(before?));
    let page_faults = growth(faults, page_faults());
    Memory { cases, peak_heap_bytes, stack_bytes: growth(stack, resident_stack()), allocations, page_faults }
}

/// This thread's minor faults: the eighth field after its name. Only Linux tells.
fn page_faults() -> Option<u64> {
    let status = fs::read_to_string("/proc/thread-self/stat").ok()?;
    status.rsplit_once(") ")?.1.split(' ').nth(7)?.parse().ok()
}

/// How much of this thread's stack has ever been touched. Only Linux tells.
fn resident_stack() -> Option<u64> {
    let local = 0_u8;
    let here = std::ptr::from_ref(std::hint::black_box(&local)).addr();
    let holds_stack = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        Some((usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?).contains(&here))
    };
    let mappings = fs::read_to_string("/proc/self/smaps").ok()?;
    let mut from_stack = mappings.lines().skip_while(|line| holds_stack(line) != Some(true));
    let resident = from_stack.find_map(|line| line.strip_prefix("Rss:"))?;
    Some(1024 * resident.trim().trim_end_matches(" kB").parse::<u64>().ok()?)
}
