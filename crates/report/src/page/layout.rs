//! What surrounds every page. Each page is one file, so that it can be sent on by itself.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::parts::prose;
use super::run_pages::RunPages;
use crate::chart;
use crate::findings::caveats::{caveats, wrong_answers};
use crate::names::{CHART, CSV, INDEX, JSON};

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn document(title: &str, navigation: Markup, body: Markup, footer: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(chart::style())) }
            }
            body {
                nav.site aria-label="Site" { (navigation) }
                main { (body) }
                footer { (footer) }
                script { (PreEscaped(include_str!("sort.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A page of one run. `file` is its own name.
pub fn run_page(run: &RunPages, file: &str, title: &str, body: Markup) -> String {
    let current = |name: &str| (name == file).then_some("page");
    let navigation = html! {
        a.home href=(INDEX) aria-current=[current(INDEX)] {
            (run.record.program()) @if let Some(number) = run.number { " · run " (number) }
        }
        @for (problem, page) in run.problems() {
            a href=(page) aria-current=[current(page)] { (problem.name) }
        }
        @if run.number.is_some() { a href={ "../" (INDEX) } { "all runs" } }
    };
    let footer = html! {
        p {
            "Every figure on this page comes from one record. Download it as "
            a href=(JSON) download { "JSON" } " or " a href=(CSV) download { "CSV" } ", or take the "
            a href=(CHART) { "headline chart" } "."
        }
    };
    let title = format!("{title} · {}", run.record.program());
    document(&title, navigation, html! { (wrong_banner(run)) (body) }, footer)
}

/// Says that something gave a wrong answer in this run, if it did.
pub fn wrong_banner(run: &RunPages) -> Markup {
    html! {
        @if let Some(text) = wrong_answers(run.record) {
            p.banner.wrong {
                strong { "Wrong answer" @if let Some(number) = run.number { " in run " (number) } "." }
                " " (prose(&text))
            }
        }
    }
}

/// What a reader must know before the first figure. `details` is the page that says more.
pub fn banner(run: &RunPages, details: &str) -> Markup {
    let caveats = caveats(run.record);
    html! {
        @if !caveats.is_empty() {
            p.banner { (prose(&caveats.join(" "))) " " a href={ (details) "#run" } { "Details" } }
        }
    }
}
