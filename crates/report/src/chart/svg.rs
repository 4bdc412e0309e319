//! A chart as an SVG element, in a page or in a file of its own.

use maud::{Markup, PreEscaped, html};

use super::canvas::Canvas;
use super::palette::{GUIDE, PAPER, dark_theme};
use super::text::{self, Anchor, HEADING, SMALL};

/// The width of a phone's column of text, and of a card on a desktop.
pub const NARROW: i32 = 340;
/// The width of a desktop's column of text.
pub const WIDE: i32 = 760;

pub trait Chart {
    fn height(&self, width: i32) -> i32;

    fn draw(&self, canvas: &mut Canvas);

    /// The chart as part of a page. `title` is what a screen reader says of it.
    fn inline(&self, width: i32, title: &str) -> Markup {
        let class = if width == NARROW { "chart narrow" } else { "chart wide" };
        let view = format!("0 0 {width} {}", self.height(width));
        html! { svg class=(class) viewBox=(view) role="img" aria-label=(title) { (shapes(self, width)) } }
    }

    /// The chart as a file, between its title and a line on its `setting`. It brings its own background, so
    /// it can be read on any page.
    fn standalone(&self, title: &str, setting: &str) -> String {
        const MARGIN: i32 = 16;
        const LINE: i32 = 24;
        let mut notes = Canvas::new(WIDE, self.height(WIDE) + 2 * LINE);
        notes.text(HEADING, title, (0, 8), Anchor::Start);
        notes.text(SMALL, setting, (0, notes.height - 8), Anchor::Start);
        let (width, height) = (WIDE + 2 * MARGIN, notes.height + 2 * MARGIN);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img" {
                title { (title) }
                style { (PreEscaped(style())) }
                rect width="100%" height="100%" rx="6" fill=(PAPER) {}
                g transform={ "translate(" (MARGIN) " " (MARGIN) ")" } {
                    (notes.finish())
                    g transform={ "translate(0 " (LINE) ")" } { (shapes(self, WIDE)) }
                }
            }
        };
        svg.into_string() + "\n"
    }
}

fn shapes(chart: &(impl Chart + ?Sized), width: i32) -> Markup {
    let mut canvas = Canvas::new(width, chart.height(width));
    chart.draw(&mut canvas);
    canvas.finish()
}

/// The CSS that every chart needs: its fonts, its dashes and its dark theme.
pub fn style() -> String {
    format!(
        "{}path[stroke]{{fill:none;stroke-linejoin:round}}[stroke='{GUIDE}']{{stroke-dasharray:2 3}}\
         @media screen and (prefers-color-scheme:dark){{{}{}}}",
        text::style(),
        dark_theme(),
        text::dark_style(),
    )
}
