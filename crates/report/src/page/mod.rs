//! The pages. Maud escapes whatever comes from a record.

mod answer;
mod climb;
mod front;
mod heat;
mod highlight;
mod illustration;
mod layout;
mod levels;
mod parsing;
mod parts;
mod problem;
mod replay;
mod runs;
mod setting;
mod standings;
mod strategies;
mod sweeps;
mod table;
mod workloads;

pub use front::{HEADLINE_TITLE, front, headline_chart};
pub use problem::problem;
pub use runs::runs;
pub use setting::caveats;
