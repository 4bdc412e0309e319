//! Charts with a named row per item, its marks on a shared axis, and its figure at the right.

use super::axis::{Axis, Scale};
use super::canvas::Canvas;
use super::palette::{GUIDE, INK, MUTED, PAPER, Pen};
use super::plot::{Margins, Plot};
use super::svg::{Chart, NARROW};
use super::text::{Anchor, HEADING, LABEL, SMALL, shorten};
use triathlon_record::Estimate;
use triathlon_record::verdict::Gap;

const AXIS_HEIGHT: i32 = 22;
const GAP: i32 = 10;

pub struct RowChart {
    pub scale: Scale,
    pub rows: Vec<ChartRow>,
    /// A dashed line across the rows, with text for its left and its right.
    pub rule: Option<(f64, [String; 2])>,
    /// What the charts that it is compared with need; see [`share_scale`].
    pub shared: Extent,
}

/// The values that an axis must hold, and the pixels that the text on either side of it takes.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    values: Option<[f64; 2]>,
    left: i32,
    right: i32,
}

impl Extent {
    fn union(self, other: Self) -> Self {
        let values = self.values.into_iter().chain(other.values);
        Self {
            values: values.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]),
            left: self.left.max(other.left),
            right: self.right.max(other.right),
        }
    }
}

/// Gives the charts one axis, so that equal lengths mean the same in all of them.
pub fn share_scale(charts: impl IntoIterator<Item = RowChart>) -> Vec<RowChart> {
    let charts: Vec<_> = charts.into_iter().collect();
    let shared = charts.iter().map(RowChart::extent).fold(Extent::default(), Extent::union);
    charts.into_iter().map(|chart| RowChart { shared, ..chart }).collect()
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
        Self { scale, rows: rows.into_iter().collect(), rule: None, shared: Extent::default() }
    }

    fn extent(&self) -> Extent {
        let marked = self.rows.iter().filter(|row| !row.marks.is_empty());
        let texts = marked.clone().map(|row| Extent {
            values: None,
            left: LABEL.width(&shorten(&row.label)).max(SMALL.width(&shorten(&row.detail))),
            right: LABEL.width(&row.figure),
        });
        let values = marked.flat_map(|row| &row.marks).flat_map(|mark| mark.extent());
        let values = values.chain(self.rule.iter().map(|rule| rule.0));
        let values = values.map(|value| Extent { values: Some([value; 2]), ..Extent::default() });
        texts.chain(values).fold(self.shared, Extent::union)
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
        let Extent { values, left, right } = self.extent();
        let (left, right) = ((left + GAP).min(width / 2), (right + GAP).min(width * 2 / 5));
        let x = Axis::new(&self.scale, values.into_iter().flatten(), (width - left - right) / 50);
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
    /// A bar for a gap that is established. A tie gets only a ring, so that it can't be taken for a win.
    pub fn of_gap(gap: Gap, from: f64, to: f64, pen: Pen) -> Self {
        if gap.is_separated() { Self::Bar(from, to, pen) } else { Self::Ring(to, Pen::NEUTRAL) }
    }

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
