//! Charts with a named row per item, its marks on a shared axis, and its figure at the right.

use super::axis::{Axis, Scale};
use super::canvas::Canvas;
use super::palette::{GUIDE, INK, MUTED, PAPER, Pen};
use super::plot::{Margins, Plot};
use super::svg::{Chart, NARROW};
use super::text::{Anchor, HEADING, LABEL, SMALL, shorten};
use triathlon_record::Estimate;

const AXIS_HEIGHT: i32 = 22;
const GAP: i32 = 10;

pub struct RowChart {
    pub scale: Scale,
    pub rows: Vec<ChartRow>,
    /// A dashed line across the rows, with text for its left and its right.
    pub rule: Option<(f64, [String; 2])>,
}

/// A row without marks is a heading.
#[derive(Default)]
pub struct ChartRow {
    pub label: String,
    /// A second line under the label.
    pub detail: String,
    pub marks: Vec<Mark>,
    pub figure: String,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Dot(f64, Pen),
    Ring(f64, Pen),
    Bar(f64, f64, Pen),
    /// A pale bar, for the way from one value to another.
    Trail(f64, f64, Pen),
    /// A line that leads the eye from the label to a value.
    Stem(f64, Pen),
    Interval(Estimate),
    /// A thin line under the other marks, from one value to another.
    Underline(f64, f64),
    /// An upright stroke.
    Tick(f64),
}

impl ChartRow {
    pub fn new(label: &str, marks: impl Into<Vec<Mark>>, figure: String) -> Self {
        Self { label: label.into(), detail: String::new(), marks: marks.into(), figure }
    }

    /// A time with its interval.
    pub fn timed(label: &str, time: Estimate, pen: Pen) -> Self {
        let marks = [Mark::Stem(time.value, pen), Mark::Interval(time), Mark::Dot(time.value, pen)];
        Self::new(label, marks, crate::units::time(time))
    }
}

impl RowChart {
    pub fn new(scale: Scale, rows: impl IntoIterator<Item = ChartRow>) -> Self {
        Self { scale, rows: rows.into_iter().collect(), rule: None }
    }

    fn top(&self) -> i32 {
        if self.rule.as_ref().is_some_and(|(_, sides)| sides.iter().any(|side| !side.is_empty())) {
            20
        } else {
            2
        }
    }
}

impl Chart for RowChart {
    fn height(&self, width: i32) -> i32 {
        let two_lines = self.rows.iter().any(|row| !row.detail.is_empty());
        let row = if two_lines {
            38
        } else if width == NARROW {
            22
        } else {
            25
        };
        self.top() + row * self.rows.len().max(1) as i32 + AXIS_HEIGHT
    }

    fn draw(&self, canvas: &mut Canvas) {
        let width = canvas.width;
        let marked = || self.rows.iter().filter(|row| !row.marks.is_empty());
        let labels =
            marked().map(|row| LABEL.width(&shorten(&row.label)).max(SMALL.width(&shorten(&row.detail))));
        let left = (labels.max().unwrap_or(0) + GAP).min(width / 2);
        let right =
            (marked().map(|row| LABEL.width(&row.figure)).max().unwrap_or(0) + GAP).min(width * 2 / 5);
        let marks = self.rows.iter().flat_map(|row| &row.marks);
        let values = marks.flat_map(|mark| mark.extent()).chain(self.rule.iter().map(|rule| rule.0));
        let x = Axis::new(&self.scale, values, (width - left - right) / 50);
        let margins = Margins { top: self.top(), right, bottom: AXIS_HEIGHT, left };
        let plot = Plot::draw(canvas, &margins, x, Axis::rows(self.rows.len().max(1)));

        if let Some((value, [before, after])) = &self.rule {
            let x = plot.x(*value);
            canvas.stroke(&[(x, 2), (x, plot.bottom)], GUIDE, 1);
            canvas.text(SMALL, before, (x - 6, 8), Anchor::End);
            canvas.text(SMALL, after, (x + 6, 8), Anchor::Start);
        }
        for (index, row) in self.rows.iter().enumerate() {
            let y = plot.y(index as f64);
            if row.marks.is_empty() {
                canvas.rectangle((0, y - 13), (width, y + 12), PAPER);
                canvas.text(HEADING, &row.label, (0, y + 2), Anchor::Start);
                continue;
            }
            let lift = if row.detail.is_empty() { 0 } else { 8 };
            canvas.text(LABEL, &shorten(&row.label), (0, y - lift), Anchor::Start);
            canvas.text(SMALL, &shorten(&row.detail), (0, y + lift), Anchor::Start);
            canvas.text(LABEL, &row.figure, (width, y), Anchor::End);
            row.marks.iter().for_each(|mark| mark.draw(canvas, &plot, y));
        }
    }
}

impl Mark {
    fn extent(self) -> [f64; 2] {
        match self {
            Self::Dot(value, _) | Self::Ring(value, _) | Self::Stem(value, _) | Self::Tick(value) => {
                [value; 2]
            }
            Self::Bar(from, to, _)
            | Self::Trail(from, to, _)
            | Self::Underline(from, to)
            | Self::Interval(Estimate { low: from, high: to, .. }) => [from, to],
        }
    }

    fn draw(self, canvas: &mut Canvas, plot: &Plot, y: i32) {
        let [from, to] = self.extent().map(|value| plot.x(value));
        match self {
            Self::Dot(_, pen) => canvas.dots(&[(to, y)], pen, 6),
            Self::Ring(_, pen) => canvas.ring((to, y), 4, pen.colour, 2, true),
            Self::Bar(_, _, pen) => {
                let (left, right) = (from.min(to), from.max(to));
                canvas.rectangle((left, y - 6), (right.max(left + 2), y + 6), pen.colour);
            }
            Self::Trail(_, _, pen) => canvas.pale_stroke([(from, y), (to, y)], pen.colour, 8),
            Self::Stem(_, pen) => canvas.pale_stroke([(plot.left, y), (to, y)], pen.colour, 2),
            Self::Interval(_) => {
                let whisker = [(from, y - 4), (from, y + 4), (from, y), (to, y), (to, y - 4), (to, y + 4)];
                canvas.stroke(&whisker, if to - from > 2 { INK } else { MUTED }, 1);
            }
            Self::Underline(..) => canvas.stroke(&[(from, y + 9), (to, y + 9)], MUTED, 2),
            Self::Tick(_) => canvas.stroke(&[(to, y - 7), (to, y + 7)], INK, 2),
        }
    }
}
