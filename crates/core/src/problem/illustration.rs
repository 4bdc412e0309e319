//! A picture of a played case, as plain series.

/// Panels stacked over one shared x axis.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Illustration {
    /// What the picture shows.
    pub caption: String,
    /// What runs along the x axis.
    pub x_label: String,
    /// The panels, from the top.
    pub panels: Vec<Panel>,
}

/// Series that share a y axis.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Panel {
    /// What runs along the y axis.
    pub y_label: String,
    /// Names for y = 0, 1, 2 and so on; empty if y is a quantity.
    pub y_names: Vec<String>,
    /// What is drawn.
    pub series: Vec<Series>,
}

/// Named points.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Series {
    /// The legend's text.
    pub name: String,
    /// How the points are drawn.
    pub mark: Mark,
    /// Pairs of x and y.
    pub points: Vec<(u64, u64)>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Mark {
    /// Joined by a line.
    Line,
    /// Separate dots.
    Dots,
}

impl Panel {
    /// A panel whose y axis is a quantity.
    pub fn new(y_label: &str, series: Vec<Series>) -> Self {
        Self { y_label: y_label.into(), y_names: Vec::new(), series }
    }
}

impl Series {
    /// Collects the points.
    pub fn new(name: &str, mark: Mark, points: impl IntoIterator<Item = (u64, u64)>) -> Self {
        Self { name: name.into(), mark, points: points.into_iter().collect() }
    }
}
