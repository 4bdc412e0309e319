//! Charts of curves over two axes.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::palette::{GUIDE, INK};
use super::text::{HEADING, LABEL, SMALL, shorten, spread};
use super::{Area, Axis, Chart, Drawn, Margins, NARROW, Pen, Plot, Scale, dot, plot, stroke};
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
    /// Whether this is one of a stack of low panels, which line up and leave names to a legend.
    pub panel: bool,
}

pub struct Line {
    pub name: String,
    pub pen: Pen,
    pub points: Vec<(f64, Estimate)>,
    pub joined: bool,
    pub dotted: bool,
}

impl Line {
    pub fn exact(value: f64) -> Estimate {
        Estimate { value, low: value, high: value }
    }

    /// A line with a dot at each point.
    pub fn new(name: &str, pen: Pen, points: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        Self { name: name.into(), pen, points: points.into_iter().collect(), joined: true, dotted: true }
    }
}

impl Lines {
    /// Each axis is a scale and its label.
    pub fn new(x: (Scale, &str), y: (Scale, &str), lines: impl IntoIterator<Item = Line>) -> Self {
        let (x_label, y_label, lines) = (x.1.into(), y.1.into(), lines.into_iter().collect());
        Self { x: x.0, y: y.0, x_label, y_label, lines, crossings: Vec::new(), panel: false }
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
    fn draw_names(&self, area: &Area, plot: &Plot) -> Drawn {
        let (across, down) = plot.plotting_area().get_pixel_range();
        let end = |line: &Line| line.points.last().map(|(x, y)| plot.backend_coord(&(*x, y.value)));
        let mut ends: Vec<_> = self.lines.iter().filter_map(|line| Some((end(line)?, line))).collect();
        ends.sort_by_key(|((_, y), _)| *y);
        let mut heights: Vec<_> = ends.iter().map(|((_, y), _)| *y).collect();
        spread(&mut heights, LINE_HEIGHT, down.end);
        for ((end, line), y) in ends.into_iter().zip(heights) {
            stroke(area, [(end.0 + 5, end.1), (across.end + 8, y)], GUIDE, 1)?;
            dot(area, (across.end + 16, y), line.pen, 5)?;
            LABEL.draw(area, &shorten(&line.name), (across.end + 26, y), HPos::Left)?;
        }
        Ok(())
    }

    fn draw_crossings(&self, area: &Area, plot: &Plot) -> Drawn {
        let (across, down) = plot.plotting_area().get_pixel_range();
        let places: Vec<_> = self.crossings.iter().map(|place| plot.backend_coord(place)).collect();
        let mut lefts: Vec<_> = places.iter().map(|place| place.0).collect();
        spread(&mut lefts, 16, across.end);
        for (index, (&(x, y), left)) in places.iter().zip(lefts).enumerate() {
            stroke(area, [(left, down.start - 2), (x, down.start + 6), (x, y - 7)], GUIDE, 1)?;
            area.draw(&Circle::new((x, y), 7, INK.rgb()))?;
            HEADING.draw(area, &(index + 1).to_string(), (left, down.start - 10), HPos::Center)?;
        }
        Ok(())
    }
}

impl Chart for Lines {
    fn height(&self, width: i32) -> i32 {
        let margins = self.margins(width);
        margins.top + self.plot_height(width) + margins.bottom
    }

    fn draw(&self, area: &Area, width: i32) -> Drawn {
        let margins = self.margins(width);
        let across = width - margins.left - margins.right;
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let x = Axis::new(&self.x, points().map(|point| point.0), across / 40);
        let tick_height = if matches!(self.y, Scale::Names(_)) { 22 } else { 30 };
        let y = Axis::new(
            &self.y,
            points().flat_map(|(_, y)| [y.low, y.high]),
            self.plot_height(width) / tick_height,
        );
        let plot = plot(area, &margins, x, y)?;
        SMALL.draw(area, &self.y_label, (0, 8), HPos::Left)?;
        SMALL.draw(area, &self.x_label, (margins.left + across / 2, self.height(width) - 9), HPos::Center)?;

        for line in &self.lines {
            let pixel = |x: f64, y: f64| plot.backend_coord(&(x, y));
            let mut path: Vec<_> = line.points.iter().map(|(x, y)| pixel(*x, y.value)).collect();
            path.dedup();
            if line.joined {
                stroke(area, path.clone(), line.pen.colour, 2)?;
            }
            for (x, y) in &line.points {
                let (low, high) = (pixel(*x, y.low), pixel(*x, y.high));
                // A shorter interval would be hidden by its dot.
                if low.1 - high.1 > 6 {
                    stroke(area, [low, high], line.pen.colour, 1)?;
                }
            }
            if line.dotted {
                path.into_iter().try_for_each(|place| dot(area, place, line.pen, 4))?;
            }
        }
        self.draw_crossings(area, &plot)?;
        if self.names_its_lines(width) { self.draw_names(area, &plot) } else { Ok(()) }
    }
}
