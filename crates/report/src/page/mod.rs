//! The pages. Maud escapes whatever comes from a record.

mod answer;
mod climb;
mod first_call;
mod front;
mod heat_map;
mod highlight;
mod illustration;
mod layout;
mod levels;
mod pairs;
mod parsing;
mod parts;
mod problem;
mod replay;
mod run_pages;
mod runs;
mod setting;
mod standings;
mod strategies;
mod sweeps;
mod table;
mod workloads;

pub use front::{HEADLINE_TITLE, front, headline_chart};
pub use problem::problem;
pub use run_pages::RunPages;
pub use runs::runs;
