//! A strategy's source.

use maud::{Markup, html};
use triathlon_record::{ProblemRecord, StrategyRecord};

use super::highlight::highlight;
use super::run_pages::RunPages;
use crate::units;

pub fn listing(_: &RunPages, _: &ProblemRecord, strategy: &StrategyRecord) -> Markup {
    html! {
        @if !strategy.source.is_empty() {
            details {
                summary { "Source, " (units::several(strategy.source.lines().count(), "line")) }
                pre tabindex="0" { code { (highlight(&strategy.source)) } }
            }
        }
    }
}
