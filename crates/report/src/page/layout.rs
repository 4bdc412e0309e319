//! What surrounds every page. Each page is one file, so that it can be sent on by itself.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use triathlon_record::Record;

use super::parts::prose;
use super::run_pages::RunPages;
use crate::chart;
use crate::findings::caveats::{caveats, wrong_answers};
use crate::findings::labels::setting;
use crate::names::{CHART, CSV, INDEX, JSON, slugs};

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const SCRIPTS: [&str; 3] = [include_str!("sort.js"), include_str!("save.js"), include_str!("read.js")];

/// A page that belongs to no one run.
pub struct Link {
    pub text: String,
    /// From the top of the site.
    pub path: String,
}

/// What a page says of itself, and passes on to the charts and tables that are saved from it.
#[derive(Default)]
pub struct Frame {
    pub title: String,
    /// The machine and the date.
    pub setting: String,
    /// How the names of saved files begin.
    pub file_stem: String,
}

impl Frame {
    pub fn of(record: &Record, title: &str) -> Self {
        let title = format!("{title} · {}", record.program());
        Self { title, setting: setting(record), file_stem: file_stem(record) }
    }

    pub fn around(self, navigation: Markup, body: Markup, footer: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (self.title) }
                    link rel="icon" href="data:,";
                    style { (PreEscaped(include_str!("style.css"))) (PreEscaped(include_str!("profile.css"))) }
                    style #chart-style { (PreEscaped(chart::style())) }
                }
                body data-setting=(self.setting) data-file-stem=(self.file_stem) {
                    nav.site aria-label="Site" { (navigation) }
                    main { (body) }
                    footer { (footer) }
                    script { @for script in SCRIPTS { (PreEscaped(script)) } }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// A page of one run. `file` is its entry in the site's navigation.
pub fn run_page(run: &RunPages, file: &str, title: &str, body: Markup) -> String {
    let current = |name: &str| (name == file).then_some("page");
    let navigation = html! {
        a.home href=(INDEX) aria-current=[current(INDEX)] {
            (run.record.program())
            @if let Some(number) = run.number { " · run " (number) }
            @if !run.label.is_empty() { " · " (run.label) }
        }
        @for (problem, page) in run.problems() {
            a href=(page) aria-current=[current(&page)] { (problem.name) }
        }
        @if run.number.is_some() { a href={ "../" (INDEX) } { "all runs" } }
        (site_links(run.links, if run.number.is_some() { "../" } else { "" }, ""))
    };
    let footer = html! {
        p {
            "Every figure on this page comes from one record. Download it as " (downloads(run.record, ""))
            ", or take the " a href=(CHART) download={ (file_stem(run.record)) ".svg" } { "headline chart" } "."
        }
    };
    Frame::of(run.record, title).around(navigation, html! { (wrong_banner(run)) (body) }, footer)
}

/// `top` leads from this page to the top of the site, and `current` from there to this page.
pub fn site_links(links: &[Link], top: &str, current: &str) -> Markup {
    html! {
        @for Link { text, path } in links {
            a href={ (top) (path) } aria-current=[(path == current).then_some("page")] { (text) }
        }
    }
}

/// Links to a record's files, which are saved under the run's own name. `folder` is empty, or ends in a slash.
pub fn downloads(record: &Record, folder: &str) -> Markup {
    html! {
        a href={ (folder) (JSON) } download={ (file_stem(record)) ".json" } { "JSON" } " or "
        a href={ (folder) (CSV) } download={ (file_stem(record)) ".csv" } { "CSV" }
    }
}

fn file_stem(record: &Record) -> String {
    format!("{}-{}", slugs([record.program()]).concat(), record.id())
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
