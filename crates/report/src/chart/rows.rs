//! Charts with a named row per item, its marks on a shared axis, and its figure at the right.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::palette::{GUIDE, INK, MUTED, PAPER};
use super::text::{HEADING, LABEL, SMALL, shorten};
use super::{Area, Axis, Chart, Drawn, Margins, NARROW, Pen, Plot, Scale, dot, plot, stroke};
use triathlon_record::Estimate;

const AXIS_HEIGHT: i32 = 22;
const GAP: i32 = 10;

pub struct Rows {
    pub scale: Scale,
    pub rows: Vec<Row>,
    /// A dashed line across the rows, with text for its left and its right.
    pub rule: Option<(f64, [String; 2])>,
}

/// A row without marks is a heading.
#[derive(Default)]
pub struct Row {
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
}

impl Row {
    pub fn new(label: &str, marks: impl Into<Vec<Mark>>, figure: String) -> Self {
        Self { label: label.into(), detail: String::new(), marks: marks.into(), figure }
    }

    /// A time with its interval.
    pub fn timed(label: &str, time: Estimate, pen: Pen) -> Self {
        let marks = [Mark::Stem(time.value, pen), Mark::Interval(time), Mark::Dot(time.value, pen)];
        Self::new(label, marks, crate::units::time(time.value))
    }
}

impl Rows {
    pub fn new(scale: Scale, rows: impl IntoIterator<Item = Row>) -> Self {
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

impl Chart for Rows {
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

    fn draw(&self, area: &Area, width: i32) -> Drawn {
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
        let plot = plot(area, &margins, x, Axis::rows(self.rows.len().max(1)))?;

        if let Some((value, [before, after])) = &self.rule {
            let x = plot.backend_coord(&(*value, 0.0)).0;
            stroke(area, [(x, 2), (x, self.height(width) - AXIS_HEIGHT)], GUIDE, 1)?;
            SMALL.draw(area, before, (x - 6, 8), HPos::Right)?;
            SMALL.draw(area, after, (x + 6, 8), HPos::Left)?;
        }
        for (index, row) in self.rows.iter().enumerate() {
            let y = plot.backend_coord(&(1.0, index as f64)).1;
            if row.marks.is_empty() {
                area.draw(&Rectangle::new([(0, y - 13), (width, y + 12)], PAPER.rgb().filled()))?;
                HEADING.draw(area, &row.label, (0, y + 2), HPos::Left)?;
                continue;
            }
            let lift = if row.detail.is_empty() { 0 } else { 8 };
            LABEL.draw(area, &shorten(&row.label), (0, y - lift), HPos::Left)?;
            SMALL.draw(area, &shorten(&row.detail), (0, y + lift), HPos::Left)?;
            LABEL.draw(area, &row.figure, (width, y), HPos::Right)?;
            row.marks.iter().try_for_each(|mark| mark.draw(area, &plot, y))?;
        }
        Ok(())
    }
}

impl Mark {
    fn extent(self) -> [f64; 2] {
        match self {
            Self::Dot(value, _) | Self::Ring(value, _) | Self::Stem(value, _) => [value; 2],
            Self::Bar(from, to, _)
            | Self::Trail(from, to, _)
            | Self::Interval(Estimate { low: from, high: to, .. }) => [from, to],
        }
    }

    fn draw(self, area: &Area, plot: &Plot, y: i32) -> Drawn {
        let [from, to] = self.extent().map(|value| plot.backend_coord(&(value, 0.0)).0);
        match self {
            Self::Dot(_, pen) => dot(area, (to, y), pen, 6),
            Self::Ring(_, pen) => {
                area.draw(&Circle::new((to, y), 4, PAPER.rgb().filled()))?;
                area.draw(&Circle::new((to, y), 4, pen.colour.rgb().stroke_width(2)))
            }
            Self::Bar(_, _, pen) => {
                let (left, right) = (from.min(to), from.max(to));
                area.draw(&Rectangle::new(
                    [(left, y - 6), (right.max(left + 2), y + 6)],
                    pen.colour.rgb().filled(),
                ))
            }
            Self::Trail(_, _, pen) => {
                area.draw(&PathElement::new([(from, y), (to, y)], pen.colour.rgb().mix(0.4).stroke_width(8)))
            }
            Self::Stem(_, pen) => {
                let start = plot.plotting_area().get_pixel_range().0.start;
                area.draw(&PathElement::new([(start, y), (to, y)], pen.colour.rgb().mix(0.4).stroke_width(2)))
            }
            Self::Interval(_) => {
                let whisker = [(from, y - 4), (from, y + 4), (from, y), (to, y), (to, y - 4), (to, y + 4)];
                stroke(area, whisker, if to - from > 2 { INK } else { MUTED }, 1)
            }
        }
    }
}
