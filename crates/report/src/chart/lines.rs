//! Charts of curves over two axes.

use super::axis::{Axis, Scale};
use super::canvas::Canvas;
use super::line::Line;
use super::overlap::Overlaps;
use super::palette::{GRID, GUIDE, INK};
use super::plot::{Margins, Plot};
use super::svg::{Chart, NARROW};
use super::text::{Anchor, LABEL, SMALL, shorten, spread};

const LINE_HEIGHT: i32 = 17;
const BRACKET_HEIGHT: i32 = 28;

pub struct Lines {
    pub x: Scale,
    pub y: Scale,
    pub x_label: String,
    pub y_label: String,
    pub lines: Vec<Line>,
    pub brackets: Vec<Bracket>,
    /// Places along the x axis at which a reader's cursor can stop.
    pub stops: Vec<f64>,
    /// Places along the x axis to mark with an upright line.
    pub steps: Vec<f64>,
    /// Whether this is one of a stack of low panels, which line up and leave names to a legend.
    pub panel: bool,
}

/// A stretch of the x axis, which is shaded, and named above the plot.
pub struct Bracket {
    pub ends: [f64; 2],
    pub label: String,
    /// What is shown where the label would not fit.
    pub short_label: String,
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
            brackets: Vec::new(),
            stops: Vec::new(),
            steps: Vec::new(),
            panel: false,
        }
    }

    fn margins(&self, width: i32) -> Margins {
        let names = self.lines.iter().map(|line| LABEL.width(&shorten(&line.name)) + 32).max();
        let y_names = if let Scale::Names(names) = &self.y { &names[..] } else { &[] };
        Margins {
            top: 24 + BRACKET_HEIGHT * self.brackets.len() as i32,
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

    fn draw_brackets(&self, canvas: &mut Canvas, plot: &Plot) {
        for (index, Bracket { ends, label, short_label }) in self.brackets.iter().enumerate() {
            let ([left, right], y) = (ends.map(|x| plot.x(x)), 36 + BRACKET_HEIGHT * index as i32);
            canvas.pale_stroke(
                [((left + right) / 2, plot.top), ((left + right) / 2, plot.bottom)],
                GRID,
                left.abs_diff(right),
            );
            canvas.stroke(&[(left, y + 5), (left, y), (right, y), (right, y + 5)], INK, 1);
            let label = if LABEL.width(label) <= canvas.width { label } else { short_label };
            let half = (LABEL.width(label) + 1) / 2;
            let x = ((left + right) / 2).max(half).min((canvas.width - half).max(canvas.width / 2));
            canvas.text(LABEL, label, (x, y - 10), Anchor::Middle);
        }
    }

    /// A panel may have thousands of points, which are not meant to be told apart.
    fn overlaps(&self, plot: &Plot) -> Overlaps {
        let pixels = |line: &Line| line.points.iter().map(|(x, y)| plot.pixel(*x, y.value)).collect();
        if self.panel { Overlaps::default() } else { Overlaps(self.lines.iter().map(pixels).collect()) }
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
        self.draw_brackets(canvas, &plot);
        self.stops.iter().for_each(|&x| canvas.stop([(plot.x(x), plot.top), (plot.x(x), plot.bottom)]));
        let overlaps = self.overlaps(&plot);
        for (index, line) in self.lines.iter().enumerate() {
            line.draw(canvas, &plot, &overlaps, index);
        }
        if self.names_its_lines(width) {
            self.draw_names(canvas, &plot);
        }
    }
}
