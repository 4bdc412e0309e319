//! Labels, and the room that they need.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::{Colour, INK, MUTED};
use super::{Area, Drawn};

const LONGEST_NAME: usize = 18;

#[derive(Clone, Copy)]
pub struct Font {
    pixels: f64,
    colour: Colour,
    style: FontStyle,
}

pub const LABEL: Font = Font { pixels: 13.0, colour: INK, style: FontStyle::Normal };
pub const HEADING: Font = Font { style: FontStyle::Bold, ..LABEL };
pub const SMALL: Font = Font { pixels: 12.0, colour: MUTED, ..LABEL };

impl Font {
    pub fn style(self) -> TextStyle<'static> {
        // Plotters takes a line's height, and divides by this to get the font's size.
        FontDesc::new(FontFamily::SansSerif, self.pixels * 1.24, self.style).color(&self.colour.rgb())
    }

    /// A generous guess, since the reader's browser chooses the font.
    pub fn width(self, text: &str) -> i32 {
        let ems = text.chars().map(|letter| match letter {
            ' ' | '.' | ',' | '(' | ')' | '-' | 'i' | 'l' | 'f' | 't' | 'r' => 0.35,
            'm' | 'w' | '%' | 'A'..='Z' => 0.85,
            ..='\u{2013}' => 0.58,
            _ => 1.0,
        });
        (ems.sum::<f64>() * self.pixels).ceil() as i32
    }

    /// Draws one line, centred on `place` vertically, and cut short at the chart's edge.
    pub fn draw(self, area: &Area, text: &str, place: (i32, i32), anchor: HPos) -> Drawn {
        let (left, right) = (place.0, area.dim_in_pixel().0 as i32 - place.0);
        let room = match anchor {
            HPos::Left => right,
            HPos::Center => 2 * left.min(right),
            HPos::Right => left,
        };
        match cut(text, |text| self.width(text) <= room) {
            text if text.is_empty() => Ok(()),
            text => area.draw(&Text::new(text, place, self.style().pos(Pos::new(anchor, VPos::Center)))),
        }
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

/// Moves ascending places as little as is simple, so that they are `gap` apart and end by `last`.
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
