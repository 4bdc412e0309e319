//! Pieces that several pages use.

use maud::{Markup, html};

use triathlon_record::{Estimate, WorkloadRecord};

use crate::chart::{Chart, NARROW, Pen, RowChart, WIDE, share_scale};
use crate::units;

/// Text of this many bytes fits on any line.
const SHORT: usize = 24;

/// A titled part of a page, listed in its contents.
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    pub body: Markup,
}

/// Text in which backticks mark names.
pub fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 {
                code.whole[part.len() <= SHORT] { (part) }
            } @else {
                (keep_figures_whole(part))
            }
        }
    }
}

/// No line ends between a time and its unit, or inside an interval.
fn keep_figures_whole(text: &str) -> Markup {
    let is_unit = |word: &str| ["ns", "µs", "ms", "s"].contains(&word.trim_end_matches([',', '.']));
    let words: Vec<_> = text.split(' ').collect();
    html! {
        @for (index, words) in words.chunk_by(|_, next| is_unit(next)).enumerate() {
            @let phrase = words.join(" ");
            @if index > 0 { " " }
            @if phrase.contains([' ', '–']) && phrase.len() <= SHORT {
                span.whole { (phrase) }
            } @else {
                (phrase)
            }
        }
    }
}

/// A strategy's name, after the mark that stands for it in charts.
pub fn keyed(pen: Pen, name: &str) -> Markup {
    html! { span.keyed { (pen.key()) code { (name) } } }
}

pub fn legend<'a>(entries: impl IntoIterator<Item = (Pen, &'a str)>) -> Markup {
    html! { p.legend { @for (pen, name) in entries { span.keyed { (pen.key()) (name) } " " } } }
}

/// A chart drawn twice, so that its text has the same size on a phone and on a desktop.
pub fn responsive(chart: &impl Chart, title: &str) -> Markup {
    html! { div.responsive { (chart.inline(NARROW, title)) (chart.inline(WIDE, title)) } }
}

pub fn figure(content: Markup, caption: &str, command: &str) -> Markup {
    html! { figure { (content) figcaption { (prose(caption)) (reproduce(command)) } } }
}

/// A part that is hidden until the reader opens it. Its title is `title` followed by the name `code`.
pub fn folded(title: &str, code: &str, body: Markup) -> Markup {
    html! { details { summary { (title) " " code { (code) } } (body) } }
}

/// The first workload's part, followed by the same for each of the others, folded.
/// Each gets its chart, and all the charts get one scale.
pub fn first_and_folded(
    workloads: &[&WorkloadRecord],
    chart: impl Fn(&WorkloadRecord) -> RowChart,
    part: impl Fn(&WorkloadRecord, &RowChart) -> Markup,
) -> Markup {
    let charts = share_scale(workloads.iter().map(|workload| chart(workload)));
    html! {
        @for (index, (workload, chart)) in workloads.iter().zip(&charts).enumerate() {
            @let part = part(workload, chart);
            @if index == 0 { (part) } @else { (folded("The same on", &workload.name, part)) }
        }
    }
}

pub fn reproduce(command: &str) -> Markup {
    html! {
        @if !command.is_empty() {
            span.reproduce {
                "Reproduce: " code {
                    @for (index, word) in command.split(' ').enumerate() {
                        @if index > 0 { " " } span.keyed { (word) }
                    }
                }
            }
        }
    }
}

/// A table that scrolls by itself where the screen is too narrow for it.
pub fn scrolling(label: &str, table: Markup) -> Markup {
    html! { div.scroll role="region" aria-label=(label) tabindex="0" { (table) } }
}

/// A table cell, with `detail` in small print under its text. Sorting goes by `key`.
pub fn cell(key: f64, text: &str, detail: &str) -> Markup {
    marked_cell(key, html! { (text) }, detail)
}

/// The same, with markup in place of the text.
pub fn marked_cell(key: f64, content: Markup, detail: &str) -> Markup {
    html! { td data-key=(format!("{key:.5e}")) { (content) @if !detail.is_empty() { " " small { (detail) } } } }
}

pub fn time_cell(time: Estimate) -> Markup {
    cell(time.value, &units::time(time), "")
}

pub fn blank() -> Markup {
    html! { td.blank { "–" } }
}
