//! Pieces that several pages use.

use maud::{Markup, html};

use crate::report::chart::{Chart, NARROW, Pen, WIDE};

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
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// A name after its mark.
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

pub fn reproduce(command: &str) -> Markup {
    html! { @if !command.is_empty() { span.reproduce { "Reproduce: " code { (command) } } } }
}

/// A table that scrolls by itself where the screen is too narrow for it.
pub fn scrolling(label: &str, table: Markup) -> Markup {
    html! { div.scroll role="region" aria-label=(label) tabindex="0" { (table) } }
}

/// A figure, with a lesser one under it. Sorting goes by `key`.
pub fn cell(key: f64, text: &str, detail: &str) -> Markup {
    html! { td data-key=(format!("{key:.5e}")) { (text) @if !detail.is_empty() { " " small { (detail) } } } }
}

pub fn blank() -> Markup {
    html! { td.blank { "–" } }
}
