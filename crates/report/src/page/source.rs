//! A strategy's source: its costliest lines, and every file that its work is in.

use maud::{Markup, html};
use triathlon_record::{Passage, ProblemRecord, SourceFile, StrategyRecord};

use super::highlight::highlight;
use super::profile;
use super::run_pages::RunPages;
use crate::units;

/// A file that several strategies share is shown under one of them, so all of a problem's listings must be
/// on one page.
pub fn listing(run: &RunPages, problem: &ProblemRecord, strategy: &StrategyRecord) -> Markup {
    let stored = |path: &String| problem.files.iter().enumerate().find(|(_, file)| file.path == *path);
    let (here, elsewhere): (Vec<_>, Vec<_>) = (strategy.files.iter().filter_map(stored))
        .partition(|(_, file)| host(problem, file).is_some_and(|host| host.name == strategy.name));
    html! {
        (profile::costliest_lines(run, problem, &strategy.name))
        @for (place, file) in here {
            details id=(anchor(place)) {
                summary { code { (file.path) } ", " (units::several(file.lines().count(), "line")) }
                (numbered(&file.passages))
            }
        }
        @if !elsewhere.is_empty() {
            p.caption {
                "It also uses "
                @for (index, (place, file)) in elsewhere.into_iter().enumerate() {
                    @if index > 0 { ", " } a href={ "#" (anchor(place)) } { code { (file.path) } }
                }
                "."
            }
        }
        // An earlier record, or a suite without its sources, has only the strategy's own file.
        @if strategy.files.is_empty() && !strategy.source.is_empty() {
            details {
                summary { "Source, " (units::several(strategy.source.lines().count(), "line")) }
                (numbered(&[Passage { first_line: 1, text: strategy.source.clone() }]))
            }
        }
    }
}

/// The strategy that a file is shown under: the one whose own file it is, or else the first that uses it.
fn host<'a>(problem: &'a ProblemRecord, file: &SourceFile) -> Option<&'a StrategyRecord> {
    let owner = problem.strategies.iter().find(|strategy| strategy.files.first() == Some(&file.path));
    owner.or_else(|| problem.strategies.iter().find(|strategy| strategy.files.contains(&file.path)))
}

fn anchor(place: usize) -> String {
    format!("source-{}", place + 1)
}

/// The numbers are a column of their own, so that copying the code leaves them behind.
fn numbered(passages: &[Passage]) -> Markup {
    let numbers = |passage: &Passage| Vec::from_iter(passage.lines().map(|(number, _)| number.to_string()));
    html! {
        div.listing tabindex="0" {
            @for passage in passages {
                pre.numbers aria-hidden="true" { (numbers(passage).join("\n")) }
                pre { code { (highlight(&passage.text)) } }
            }
        }
    }
}
