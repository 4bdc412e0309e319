//! Lines, shapes and labels at whole pixels, written as SVG.

use maud::{Markup, html};

use super::palette::{Colour, PAPER, Pen};
use super::text::{Anchor, Font};

/// Pixels from the left and from the top.
pub type Pixel = (i32, i32);

pub struct Canvas {
    pub width: i32,
    pub height: i32,
    shapes: Vec<Markup>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn finish(self) -> Markup {
        html! { @for shape in self.shapes { (shape) } }
    }

    /// Draws a line through the points.
    pub fn stroke(&mut self, points: &[Pixel], colour: Colour, width: u32) {
        self.strokes([points], colour, width);
    }

    /// Draws several lines as one element, which is shorter than an element for each.
    pub fn strokes<L: AsRef<[Pixel]>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        colour: Colour,
        width: u32,
    ) {
        let data: String = lines.into_iter().map(|line| path_data(line.as_ref())).collect();
        if !data.is_empty() {
            self.shapes.push(
                html! { path d=(data) stroke=(colour) stroke-width=[(width != 1).then_some(width)] {} },
            );
        }
    }

    /// Draws a curve's segment as dashes, of this length and this far apart.
    pub fn dashed_stroke(&mut self, ends: [Pixel; 2], colour: Colour, [dash, gap]: [usize; 2]) {
        self.shapes.push(html! {
            path d=(path_data(&ends)) stroke=(colour) stroke-width="2" stroke-dasharray={ (dash) " " (gap) } {}
        });
    }

    /// Adds a line that stays unseen until `read.js` moves the cursor to it.
    pub fn stop(&mut self, ends: [Pixel; 2]) {
        self.shapes.push(html! { path.stop d=(path_data(&ends)) {} });
    }

    /// Draws a translucent line between two points.
    pub fn pale_stroke(&mut self, ends: [Pixel; 2], colour: Colour, width: u32) {
        self.shapes
            .push(html! { path d=(path_data(&ends)) stroke=(colour) stroke-width=(width) opacity=".4" {} });
    }

    pub fn rectangle(&mut self, (left, top): Pixel, (right, bottom): Pixel, colour: Colour) {
        self.shapes
            .push(html! { path d=(format!("M{left} {top}H{right}V{bottom}H{left}z")) fill=(colour) {} });
    }

    /// Draws a circle's outline. An `opaque` one hides what lies inside it.
    pub fn ring(&mut self, (x, y): Pixel, radius: i32, colour: Colour, width: u32, opaque: bool) {
        let fill = if opaque { PAPER.to_string() } else { "none".into() };
        self.shapes.push(
            html! { circle cx=(x) cy=(y) r=(radius) fill=(fill) stroke=(colour) stroke-width=(width) {} },
        );
    }

    /// Draws a pen's mark at each place, `size` pixels from centre to corner.
    pub fn dots(&mut self, places: &[Pixel], pen: Pen, size: i32) {
        let scale = |offset: i32| (f64::from(offset * size) / 5.0).round() as i32;
        let polygon = |&(x, y): &Pixel| {
            let corners = pen.corners.iter().map(|&(right, down)| (x + scale(right), y + scale(down)));
            path_data(&corners.collect::<Vec<_>>()) + "z"
        };
        self.shapes.push(if pen.corners.is_empty() {
            // A line of no length with round ends is a disc.
            let data: String = places.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
            html! { path d=(data) stroke=(pen.colour) stroke-width=(2 * size - 2) stroke-linecap="round" {} }
        } else {
            html! { path d=(places.iter().map(polygon).collect::<String>()) fill=(pen.colour) {} }
        });
    }

    /// Draws one line of text, centred on `y`, and cut short at the chart's edge.
    pub fn text(&mut self, font: Font, text: &str, (x, y): Pixel, anchor: Anchor) {
        /// From the middle of a line of text down to its baseline.
        const TO_BASELINE: i32 = 4;
        let room = match anchor {
            Anchor::Start => self.width - x,
            Anchor::Middle => 2 * x.min(self.width - x),
            Anchor::End => x,
        };
        let text = font.fit(text, room);
        if !text.is_empty() {
            self.shapes
                .push(html! { text x=(x) y=(y + TO_BASELINE) class=[font.classes(anchor)] { (text) } });
        }
    }
}

/// Each point after the first is given relative to the one before, which takes fewer digits.
fn path_data(points: &[Pixel]) -> String {
    let start = points.first().map(|(x, y)| format!("M{x} {y}"));
    let steps = points.array_windows().map(|[from, to]| match (to.0 - from.0, to.1 - from.1) {
        (right, 0) => format!("h{right}"),
        (0, down) => format!("v{down}"),
        (right, down) => format!("l{right} {down}"),
    });
    start.into_iter().chain(steps).collect()
}
