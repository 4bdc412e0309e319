//! What is done with an input that makes a strategy or a raced program fail: it is shrunk, shown
//! and saved.

pub mod preview;
mod reducer;
mod save;

pub use reducer::Reducer;
pub use save::save_new;
