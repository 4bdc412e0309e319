//! Advice to the kernel about a large new buffer. Taking a page fault for each small page of it can take
//! longer than solving what it holds. These functions do nothing except on Linux, and there the kernel
//! may ignore them.

/// Asks for huge pages, to be mapped when first written.
pub fn prefer_huge<T>(buffer: &mut [T]) {
    advise(buffer, false);
}

/// Asks for huge pages, and for the whole buffer to be mapped at once.
pub fn map_now<T>(buffer: &mut [T]) {
    advise(buffer, true);
}

#[cfg(target_os = "linux")]
fn advise<T>(buffer: &mut [T], now: bool) {
    use rustix::mm::{Advice, madvise};
    // The kernel refuses a range that doesn't start on a page.
    let start = buffer.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(rustix::param::page_size());
    let Some(len) = size_of_val(buffer).checked_sub(skipped) else { return };
    for advice in [Advice::LinuxHugepage].into_iter().chain(now.then_some(Advice::LinuxPopulateWrite)) {
        // SAFETY: the range lies within a live buffer, and neither advice changes what pages hold.
        _ = unsafe { madvise(start.wrapping_add(skipped).cast(), len, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_buffer: &mut [T], _now: bool) {}
