//! `cargo bench`: the whole study.

triathlon_harness::bench!(triathlon::SUITE);
