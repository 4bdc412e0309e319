//! The `triathlon` program.

triathlon_harness::main!(triathlon::SUITE);
