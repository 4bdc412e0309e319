//! SVG charts, drawn at the width that they will be read at.

mod axis;
mod canvas;
mod line;
mod lines;
mod overlap;
mod palette;
mod plot;
mod rows;
mod svg;
mod text;

pub use axis::Scale;
pub use line::Line;
pub use lines::{Bracket, Lines};
pub use palette::{Palette, Pen};
pub use rows::{ChartRow, Mark, RowChart, share_scale};
pub use svg::{Chart, NARROW, WIDE, style};
