//! SVG charts, drawn at the width that they will be read at.

mod axis;
mod canvas;
mod lines;
mod palette;
mod plot;
mod rows;
mod svg;
mod text;

pub use axis::Scale;
pub use lines::{Line, Lines};
pub use palette::{Palette, Pen};
pub use rows::{ChartRow, Mark, RowChart};
pub use svg::{Chart, NARROW, WIDE, style};
