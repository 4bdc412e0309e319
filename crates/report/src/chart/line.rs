//! One curve of a chart.

use triathlon_record::Estimate;

use super::canvas::Canvas;
use super::overlap::Overlaps;
use super::palette::Pen;
use super::plot::Plot;

pub struct Line {
    pub name: String,
    pub pen: Pen,
    pub points: Vec<(f64, Estimate)>,
    /// The places in `points` that are not joined to the one before, ascending.
    pub breaks: Vec<usize>,
    pub joined: bool,
    pub dotted: bool,
}

impl Line {
    /// A line with a dot at each point.
    pub fn new(name: &str, pen: Pen, points: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        Self {
            name: name.into(),
            pen,
            points: points.into_iter().collect(),
            breaks: Vec::new(),
            joined: true,
            dotted: true,
        }
    }

    /// `index` is this line's place among the `overlaps`.
    pub(super) fn draw(&self, canvas: &mut Canvas, plot: &Plot, overlaps: &Overlaps, index: usize) {
        let bounds: Vec<_> =
            [0].into_iter().chain(self.breaks.iter().copied()).chain([self.points.len()]).collect();
        let path = |&[start, end]: &[usize; 2]| {
            let mut path: Vec<_> =
                self.points[start..end].iter().map(|(x, y)| plot.pixel(*x, y.value)).collect();
            path.dedup();
            path
        };
        let paths: Vec<_> = bounds.array_windows().map(path).collect();
        if self.joined {
            let is_solid = |&from: &_, &to: &_| overlaps.dashes(index, [from, to]).is_none();
            let solid = paths.iter().flat_map(|path| path.chunk_by(is_solid));
            canvas.strokes(solid.filter(|path| path.len() > 1), self.pen.colour, 2);
            for &ends in paths.iter().flat_map(|path| path.array_windows()) {
                if let Some(dashes) = overlaps.dashes(index, ends) {
                    canvas.dashed_stroke(ends, self.pen.colour, dashes);
                }
            }
        }
        let intervals = self.points.iter().map(|(x, y)| {
            let (x, _) = overlaps.dodge(index, plot.pixel(*x, y.value));
            [(x, plot.y(y.low)), (x, plot.y(y.high))]
        });
        // A shorter interval would be hidden by its dot.
        canvas.strokes(intervals.filter(|[low, high]| low.1 - high.1 > 6), self.pen.colour, 1);
        // Without a dot, a point that is joined to no other would not be seen.
        let dots = paths.into_iter().filter(|path| self.dotted || path.len() == 1).flatten();
        let mut dots: Vec<_> = dots.map(|dot| overlaps.dodge(index, dot)).collect();
        dots.dedup();
        if !dots.is_empty() {
            canvas.dots(&dots, self.pen, 4);
        }
    }
}
