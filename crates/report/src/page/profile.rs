//! Two strategies' profiles side by side.

use maud::{Markup, html};
use triathlon_record::ProblemRecord;

use super::run_pages::RunPages;

pub fn pair(_: &RunPages, _: &ProblemRecord, _: &str, _: &str) -> Markup {
    html! {}
}
