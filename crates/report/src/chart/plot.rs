//! The area between a chart's axes, with its grid.

use super::axis::Axis;
use super::canvas::{Canvas, Pixel};
use super::palette::GRID;
use super::text::{Anchor, SMALL};

/// Room around a plot, in pixels. The axes' labels go in the left and bottom margins.
pub struct Margins {
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub left: i32,
}

/// Two axes, and the pixels of the edges that they span.
pub struct Plot {
    x: Axis,
    y: Axis,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub left: i32,
}

impl Plot {
    /// Draws the grid and the ticks' labels.
    pub fn draw(canvas: &mut Canvas, margins: &Margins, x: Axis, y: Axis) -> Self {
        let Margins { top, left, .. } = *margins;
        let (right, bottom) = (canvas.width - margins.right, canvas.height - margins.bottom);
        let plot = Self { x, y, top, right, bottom, left };
        let upright = plot.x.ticks.iter().map(|tick| plot.x(tick.0)).map(|x| [(x, top), (x, bottom)]);
        let level = plot.y.ticks.iter().map(|tick| plot.y(tick.0)).map(|y| [(left, y), (right, y)]);
        canvas.strokes(upright.chain(level), GRID, 1);
        for (value, label) in &plot.x.ticks {
            // A label at the very end of the axis moves inwards, so that it is not cut short.
            let x = plot.x(*value).min(canvas.width - (SMALL.width(label) + 1) / 2);
            canvas.text(SMALL, label, (x, bottom + 12), Anchor::Middle);
        }
        for (value, label) in &plot.y.ticks {
            canvas.text(SMALL, label, (left - 6, plot.y(*value)), Anchor::End);
        }
        plot
    }

    pub fn x(&self, value: f64) -> i32 {
        self.x.pixel(value, self.left, self.right)
    }

    pub fn y(&self, value: f64) -> i32 {
        self.y.pixel(value, self.bottom, self.top)
    }

    pub fn pixel(&self, x: f64, y: f64) -> Pixel {
        (self.x(x), self.y(y))
    }
}
