//! A race's result, for people and as JSON.

mod against_solve;
mod json;
mod ranking;
mod text;

pub use json::json;
pub use text::text;
