//! Every pair of a workload's strategies, with its verdict and its range over the passes.

use maud::{Markup, html};
use triathlon_record::{Record, WorkloadRecord};

use super::parts::{folded, scrolling};
use crate::findings::{pass_range, passes_noun};
use crate::units;

pub fn pairs(record: &Record, workload: &WorkloadRecord) -> Markup {
    let has_ranges = workload.pairs.iter().any(|pair| pair.range.is_some());
    let gaps =
        workload.pairs.iter().filter_map(|pair| Some((pair, workload.gap(&pair.faster, &pair.slower)?)));
    let table = html! {
        table.pairs {
            thead { tr {
                th { "Strategy" } th.text { "Against" } th { "Verdict" } th { "Ratio" }
                @if has_ranges { th { "Range over " (passes_noun(record)) } }
            } }
            tbody { @for (pair, gap) in gaps {
                tr {
                    th scope="row" { code { (pair.faster) } }
                    td.text { code { (pair.slower) } }
                    td { (gap.brief()) }
                    td { (units::ratio(gap.ratio())) }
                    @if has_ranges {
                        td {
                            (pass_range(gap).unwrap_or_default())
                            @if let Some(exceptions) = gap.exceptions() { " " small { (exceptions) } }
                        }
                    }
                }
            } }
        }
    };
    let body = html! {
        (scrolling(&format!("Pairs on {}", workload.name), table))
        p.caption {
            "The ratio is the second one’s time over the first one’s."
            @if let Some(qualifier) = record.isolation.qualifier() { " Each verdict holds " (qualifier) "." }
            @if has_ranges { " The range runs from its lowest value in any one pass to its highest." }
        }
    };
    html! { @if !workload.pairs.is_empty() { (folded("Every pair on", &workload.name, body)) } }
}
