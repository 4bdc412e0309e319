//! `cargo bench`.

fn main() {}
