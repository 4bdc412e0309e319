//! The pages. Maud escapes whatever comes from a record.

mod answer;
mod climb;
mod first_call;
mod front;
mod heat_map;
mod highlight;
mod history;
mod illustration;
mod layout;
mod levels;
mod pairs;
mod parsing;
mod parts;
mod problem;
mod profile;
mod race;
mod race_program;
mod replay;
mod run_pages;
mod runs;
mod setting;
mod source;
mod standings;
mod strategies;
mod supplement;
mod sweeps;
mod table;
mod versus;
mod workloads;

pub use front::{HEADLINE_TITLE, front, headline_chart};
pub use history::history;
pub use layout::Link;
pub use problem::problem;
pub use run_pages::RunPages;
pub use runs::runs;
pub use supplement::{Supplement, contents};
