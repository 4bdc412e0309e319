//! What is done with an input that makes a strategy or a raced program fail: it is shrunk, shown,
//! saved and named in a shell command.

pub mod preview;
mod reducer;
mod save;
mod shell;

pub use reducer::Reducer;
pub use save::save_new;
pub use shell::shell_words;
