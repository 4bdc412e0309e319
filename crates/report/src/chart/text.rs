//! Labels, and the room that they need.

use super::palette::{INK, MUTED};

const LONGEST_NAME: usize = 18;

#[derive(Clone, Copy)]
pub struct Font {
    pixels: f64,
    /// Its class in [`style`].
    class: Option<&'static str>,
}

pub const LABEL: Font = Font { pixels: 13.0, class: None };
pub const HEADING: Font = Font { class: Some("b"), ..LABEL };
pub const SMALL: Font = Font { pixels: 12.0, class: Some("s") };

/// The part of a label that lies at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// The CSS of labels. Each class is one letter, because a page has hundreds of labels.
pub fn style() -> String {
    format!(
        "text{{font:{}px Helvetica,Arial,sans-serif;fill:{INK}}}text.b{{font-weight:700}}\
         text.s{{font-size:{}px;fill:{MUTED}}}text.m{{text-anchor:middle}}text.e{{text-anchor:end}}",
        LABEL.pixels, SMALL.pixels
    )
}

pub fn dark_style() -> String {
    format!("text{{fill:{}}}text.s{{fill:{}}}", INK.dark(), MUTED.dark())
}

impl Font {
    /// The `class` attribute of a label, if it needs one.
    pub fn classes(self, anchor: Anchor) -> Option<String> {
        let anchor = match anchor {
            Anchor::Start => None,
            Anchor::Middle => Some("m"),
            Anchor::End => Some("e"),
        };
        let classes: Vec<_> = self.class.into_iter().chain(anchor).collect();
        (!classes.is_empty()).then(|| classes.join(" "))
    }

    /// The width in pixels. It is a generous guess, since the reader's browser chooses the font.
    pub fn width(self, text: &str) -> i32 {
        let ems = text.chars().map(|letter| match letter {
            ' ' | '.' | ',' | '(' | ')' | '-' | 'i' | 'l' | 'f' | 't' | 'r' => 0.35,
            'm' | 'w' | '%' | 'A'..='Z' => 0.85,
            ..='\u{2013}' => 0.58,
            _ => 1.0,
        });
        (ems.sum::<f64>() * self.pixels).ceil() as i32
    }

    /// The text, cut short if it is wider than `room` pixels.
    pub fn fit(self, text: &str, room: i32) -> String {
        cut(text, |text| self.width(text) <= room)
    }
}

/// A name, short enough to leave room for the chart beside it.
pub fn shorten(name: &str) -> String {
    cut(name, |text| text.chars().count() <= LONGEST_NAME)
}

fn cut(text: &str, fits: impl Fn(&str) -> bool) -> String {
    // XML has no way to write most control characters.
    let mut text: String = text.chars().filter(|letter| !letter.is_control()).take(200).collect();
    if fits(&text) {
        return text;
    }
    while text.pop().is_some() && !fits(&format!("{text}…")) {}
    text + "…"
}

/// Pushes ascending places apart until they are at least `gap` apart, with none beyond `last`.
pub fn spread(places: &mut [i32], gap: i32, last: i32) {
    for index in 1..places.len() {
        places[index] = places[index].max(places[index - 1] + gap);
    }
    let mut limit = last;
    for place in places.iter_mut().rev() {
        *place = limit.min(*place);
        limit = *place - gap;
    }
}
