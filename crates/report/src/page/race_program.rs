//! One program of a race: its verdict, how it was built, and its source.

use maud::{Markup, html};
use triathlon_record::{Judgement, ProgramKind, ProgramRecord};

use super::highlight::highlight;
use super::parts::keyed;
use crate::chart::Pen;
use crate::units;

/// Their comments and literals are close enough to Rust's for its lexer to colour them.
const LIKE_RUST: [&str; 7] = ["Rust", "C", "C++", "Java", "Kotlin", "JavaScript", "Go"];

pub fn entry(program: &ProgramRecord, pen: Pen) -> Markup {
    let ProgramRecord { language, compiler, compile_command, run_command, .. } = program;
    let is_built_in = matches!(program.kind, ProgramKind::Strategy | ProgramKind::Baseline);
    let facts = [("Compiler", compiler), ("Compiled by", compile_command), ("Run by", run_command)];
    let passed = units::several(program.passed, "case");
    html! {
        article.strategy {
            h3 {
                (keyed(pen, &program.name))
                @if let Some(language) = language { " " span.tag { (language) } }
                @if is_built_in { " " span.tag { "built in" } }
            }
            p {
                @if program.verdict == Judgement::Accepted {
                    b.won { (program.verdict) } " on " (passed) ". " (program.usage())
                } @else {
                    b.lost { (program.verdict) } " on case " (units::whole((program.passed as u64).saturating_add(1)))
                    @if let Some(reason) = &program.reason { ": " (reason) } "."
                }
                @for note in &program.notes { " " (note) }
            }
            dl { @for (name, fact) in facts { @if let Some(fact) = fact { dt { (name) } dd { code { (fact) } } } } }
            @if let Some(source) = &program.source {
                @let is_coloured = language.as_deref().is_some_and(|language| LIKE_RUST.contains(&language));
                details {
                    summary { "Source, " (units::several(source.lines().count(), "line")) }
                    pre tabindex="0" { code { @if is_coloured { (highlight(source)) } @else { (source) } } }
                }
            }
        }
    }
}
