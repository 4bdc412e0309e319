//! SVG charts, drawn by plotters at the width that they will be read at.

mod axis;
mod lines;
mod palette;
mod rows;
mod text;

use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;

use axis::Axis;
pub use axis::Scale;
pub use lines::{Line, Lines};
pub use palette::{Palette, Pen, style};
pub use rows::{Mark, Row, Rows};

/// The width of a phone's column of text, and of a card on a desktop.
pub const NARROW: i32 = 340;
/// The width of a desktop's column of text.
pub const WIDE: i32 = 760;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;

pub trait Chart {
    fn height(&self, width: i32) -> i32;

    fn draw(&self, area: &Area, width: i32) -> Drawn;

    /// The chart as part of a page. `title` is what a screen reader says of it.
    fn inline(&self, width: i32, title: &str) -> Markup {
        let class = if width == NARROW { "chart narrow" } else { "chart wide" };
        let view = format!("0 0 {width} {}", self.height(width));
        html! { svg class=(class) viewBox=(view) role="img" aria-label=(title) { (self.shapes(width)) } }
    }

    /// The chart as a file. It brings its own background, so it can be read on any page.
    fn standalone(&self, title: &str) -> String {
        const MARGIN: i32 = 16;
        let (width, height) = (WIDE + 2 * MARGIN, self.height(WIDE) + 2 * MARGIN);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img" {
                title { (title) }
                style { (PreEscaped(style())) }
                rect width="100%" height="100%" rx="6" fill="#FFFFFF" {}
                g transform={ "translate(" (MARGIN) " " (MARGIN) ")" } { (self.shapes(WIDE)) }
            }
        };
        svg.into_string() + "\n"
    }

    /// What plotters draws, less its outer element and the attributes that say nothing.
    /// It escapes all text, quotation marks included.
    fn shapes(&self, width: i32) -> Markup {
        let mut svg = String::new();
        let size = (width as u32, self.height(width) as u32);
        self.draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area(), width)
            .expect("drawing to a string can't fail");
        let inner = svg.split_once('\n').map_or("", |(_, rest)| rest).trim_end_matches("</svg>\n");
        let idle =
            [r#" opacity="1""#, r#" stroke="none""#, r#" stroke-width="1""#, r#" font-family="sans-serif""#];
        PreEscaped(idle.iter().fold(inner.into(), |svg: String, attribute| svg.replace(attribute, "")))
    }
}

/// Room around a plot, in pixels. The axes' labels go in the left and bottom margins.
struct Margins {
    top: i32,
    right: i32,
    bottom: i32,
    left: i32,
}

/// Draws the grid and the ticks' labels.
fn plot<'a, 'b>(area: &'a Area<'b>, margins: &Margins, x: Axis, y: Axis) -> Drawn<Plot<'a, 'b>> {
    let mut plot = ChartBuilder::on(area)
        .margin_top(margins.top)
        .margin_right(margins.right)
        .x_label_area_size(margins.bottom)
        .y_label_area_size(margins.left)
        .build_cartesian_2d(x, y)?;
    plot.configure_mesh()
        .bold_line_style(palette::GRID.rgb())
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(3)
        .label_style(text::SMALL.style())
        .draw()?;
    Ok(plot)
}

fn stroke(area: &Area, points: impl Into<Vec<(i32, i32)>>, colour: palette::Colour, width: u32) -> Drawn {
    area.draw(&PathElement::new(points, colour.rgb().stroke_width(width)))
}

/// Draws a pen's mark, `size` pixels from centre to corner.
fn dot(area: &Area, (x, y): (i32, i32), pen: Pen, size: i32) -> Drawn {
    let fill = pen.colour.rgb().filled();
    let shrink = |offset: i32| (f64::from(offset * size) / 5.0).round() as i32;
    let corners: Vec<_> =
        pen.corners.iter().map(|&(right, down)| (x + shrink(right), y + shrink(down))).collect();
    if corners.is_empty() {
        area.draw(&Circle::new((x, y), size - 1, fill))
    } else {
        area.draw(&Polygon::new(corners, fill))
    }
}
