//! The `triathlon` program.

triathlon_harness::main!(triathlon::SUITE);

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
