//! The checks and mutations that `cargo test --test fuzz` runs, joined to libFuzzer.

#[path = "../../tests/fuzz/parsers.rs"]
pub mod parsers;
#[path = "../../tests/fuzz/record.rs"]
pub mod record;

/// Declares a fuzz target. Half of its mutations know the format, and half are libFuzzer's own.
#[macro_export]
macro_rules! target {
    ($check:expr, $mutate:expr) => {
        use $crate::*;

        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $check(bytes));

        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
            if seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(bytes, size, max_size);
            }
            let mutated = $mutate(&bytes[..size], &mut triathlon::problem::Rng::new(seed.into()));
            let size = mutated.len().min(max_size);
            bytes[..size].copy_from_slice(&mutated[..size]);
            size
        });
    };
}
