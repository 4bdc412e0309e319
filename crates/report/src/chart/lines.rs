//! Charts of curves over two axes.

use super::axis::{Axis, Scale};
use super::canvas::Canvas;
use super::palette::{GUIDE, INK, Pen};
use super::plot::{Margins, Plot};
use super::svg::{Chart, NARROW};
use super::text::{Anchor, HEADING, LABEL, SMALL, shorten, spread};
use triathlon_record::Estimate;

const LINE_HEIGHT: i32 = 17;

pub struct Lines {
    pub x: Scale,
    pub y: Scale,
    pub x_label: String,
    pub y_label: String,
    pub lines: Vec<Line>,
    /// Places to ring, numbered from 1. They ascend along the x axis.
    pub crossings: Vec<(f64, f64)>,
    /// Places along the x axis to mark with an upright line.
    pub steps: Vec<f64>,
    /// Whether this is one of a stack of low panels, which line up and leave names to a legend.
    pub panel: bool,
}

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

    fn draw(&self, canvas: &mut Canvas, plot: &Plot) {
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
            canvas.strokes(paths.iter().filter(|path| path.len() > 1), self.pen.colour, 2);
        }
        let intervals = self.points.iter().map(|(x, y)| [plot.pixel(*x, y.low), plot.pixel(*x, y.high)]);
        // A shorter interval would be hidden by its dot.
        canvas.strokes(intervals.filter(|[low, high]| low.1 - high.1 > 6), self.pen.colour, 1);
        // Without a dot, a point that is joined to no other would not be seen.
        let mut dots: Vec<_> =
            paths.into_iter().filter(|path| self.dotted || path.len() == 1).flatten().collect();
        dots.dedup();
        if !dots.is_empty() {
            canvas.dots(&dots, self.pen, 4);
        }
    }
}

impl Lines {
    /// Each axis is a scale and its label.
    pub fn new(x: (Scale, &str), y: (Scale, &str), lines: impl IntoIterator<Item = Line>) -> Self {
        let (x_label, y_label, lines) = (x.1.into(), y.1.into(), lines.into_iter().collect());
        Self {
            x: x.0,
            y: y.0,
            x_label,
            y_label,
            lines,
            crossings: Vec::new(),
            steps: Vec::new(),
            panel: false,
        }
    }

    fn margins(&self, width: i32) -> Margins {
        let names = self.lines.iter().map(|line| LABEL.width(&shorten(&line.name)) + 32).max();
        let y_names = if let Scale::Names(names) = &self.y { &names[..] } else { &[] };
        Margins {
            top: if self.crossings.is_empty() { 24 } else { 24 + LINE_HEIGHT },
            right: names.filter(|_| self.names_its_lines(width)).unwrap_or(14),
            bottom: if self.x_label.is_empty() { 24 } else { 24 + LINE_HEIGHT },
            left: y_names.iter().map(|name| SMALL.width(&shorten(name)) + 8).fold(50, i32::max),
        }
    }

    fn names_its_lines(&self, width: i32) -> bool {
        width > NARROW && !self.panel
    }

    fn plot_height(&self, width: i32) -> i32 {
        match &self.y {
            Scale::Names(names) => (20 + width / 80) * names.len().clamp(2, 20) as i32,
            _ if self.panel => 130 + width / 16,
            _ => (200 + width / 7).max(LINE_HEIGHT * self.lines.len() as i32),
        }
    }

    /// Puts each name beside the end of its line.
    fn draw_names(&self, canvas: &mut Canvas, plot: &Plot) {
        let end = |line: &Line| line.points.last().map(|(x, y)| plot.pixel(*x, y.value));
        let mut ends: Vec<_> = self.lines.iter().filter_map(|line| Some((end(line)?, line))).collect();
        ends.sort_by_key(|((_, y), _)| *y);
        let mut heights: Vec<_> = ends.iter().map(|((_, y), _)| *y).collect();
        spread(&mut heights, LINE_HEIGHT, plot.bottom);
        for ((end, line), y) in ends.into_iter().zip(heights) {
            canvas.stroke(&[(end.0 + 5, end.1), (plot.right + 8, y)], GUIDE, 1);
            canvas.dots(&[(plot.right + 16, y)], line.pen, 5);
            canvas.text(LABEL, &shorten(&line.name), (plot.right + 26, y), Anchor::Start);
        }
    }

    fn draw_crossings(&self, canvas: &mut Canvas, plot: &Plot) {
        let places: Vec<_> = self.crossings.iter().map(|&(x, y)| plot.pixel(x, y)).collect();
        let mut lefts: Vec<_> = places.iter().map(|place| place.0).collect();
        spread(&mut lefts, 16, plot.right);
        for (index, (&(x, y), left)) in places.iter().zip(lefts).enumerate() {
            canvas.stroke(&[(left, plot.top - 2), (x, plot.top + 6), (x, y - 7)], GUIDE, 1);
            canvas.ring((x, y), 7, INK, 1, false);
            canvas.text(HEADING, &(index + 1).to_string(), (left, plot.top - 10), Anchor::Middle);
        }
    }
}

impl Chart for Lines {
    fn height(&self, width: i32) -> i32 {
        let margins = self.margins(width);
        margins.top + self.plot_height(width) + margins.bottom
    }

    fn draw(&self, canvas: &mut Canvas) {
        let width = canvas.width;
        let margins = self.margins(width);
        let across = width - margins.left - margins.right;
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let x_names = if let Scale::Names(names) = &self.x { &names[..] } else { &[] };
        let tick_width = x_names.iter().map(|name| SMALL.width(&shorten(name)) + 10).fold(40, i32::max);
        let x = Axis::new(&self.x, points().map(|point| point.0), across / tick_width);
        let tick_height = if matches!(self.y, Scale::Names(_)) { 22 } else { 30 };
        let y = Axis::new(
            &self.y,
            points().flat_map(|(_, y)| [y.low, y.high]),
            self.plot_height(width) / tick_height,
        );
        let plot = Plot::draw(canvas, &margins, x, y);
        canvas.text(SMALL, &self.y_label, (0, 8), Anchor::Start);
        canvas.text(SMALL, &self.x_label, (margins.left + across / 2, canvas.height - 9), Anchor::Middle);

        let mut steps: Vec<_> = self.steps.iter().map(|&x| plot.x(x)).collect();
        steps.dedup();
        canvas.strokes(steps.into_iter().map(|x| [(x, plot.top), (x, plot.bottom)]), GUIDE, 1);
        self.lines.iter().for_each(|line| line.draw(canvas, &plot));
        self.draw_crossings(canvas, &plot);
        if self.names_its_lines(width) {
            self.draw_names(canvas, &plot);
        }
    }
}
