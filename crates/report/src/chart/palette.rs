//! Colours for both themes, and the mark that stands for each strategy throughout the site.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use maud::{Markup, html};

use crate::findings::distinct;
use triathlon_record::{ProblemRecord, Record};

/// Charts are drawn in the light colour, and [`dark_theme`] turns it into the dark one.
#[derive(Clone, Copy)]
pub struct Colour {
    light: u32,
    dark: u32,
}

pub const PAPER: Colour = Colour { light: 0xFFFFFF, dark: 0x14171C };
pub const INK: Colour = Colour { light: 0x1C2128, dark: 0xE4E7EB };
pub const MUTED: Colour = Colour { light: 0x5B6470, dark: 0x9BA4B0 };
pub const GRID: Colour = Colour { light: 0xE6E8EC, dark: 0x2B313A };
/// For lines that guide the eye and show no data. Lines of this colour are dashed.
pub const GUIDE: Colour = Colour { light: 0x8A929D, dark: 0x767F8B };
const GREY: Colour = Colour { light: 0x9AA1AB, dark: 0x7C8592 };

/// Six of Okabe and Ito's colours for colour-blind readers, then four of Paul Tol's.
const SERIES: [Colour; 10] = [
    Colour { light: 0xD55E00, dark: 0xF0752A },
    Colour { light: 0x0072B2, dark: 0x2F8FD6 },
    Colour { light: 0xE69F00, dark: 0xF0B429 },
    Colour { light: 0x009E73, dark: 0x1DB88C },
    Colour { light: 0xCC79A7, dark: 0xE09AC2 },
    Colour { light: 0x56B4E9, dark: 0x9AD6F7 },
    Colour { light: 0x332288, dark: 0x8C7BF0 },
    Colour { light: 0x999933, dark: 0xC9C96B },
    Colour { light: 0x882255, dark: 0xC9497F },
    Colour { light: 0x117733, dark: 0x4C9A52 },
];

/// For series that are not strategies: ink, and two more of Tol's.
const PICTURE: [Colour; 3] =
    [INK, Colour { light: 0xCC6677, dark: 0xE8808F }, Colour { light: 0x44AA99, dark: 0x52C2B0 }];

/// Corners around a centre. Shapes tell apart what colour alone may not.
const SHAPES: [&[(i32, i32)]; 8] = [
    &[],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(-5, -4), (5, -4), (0, 5)],
    &[(-5, 0), (4, -5), (4, 5)],
    &[(-5, -5), (5, -5), (1, 0), (5, 5), (-5, 5), (-1, 0)],
    &[(-5, -5), (0, -2), (5, -5), (2, 0), (5, 5), (0, 2), (-5, 5), (-2, 0)],
];

impl Colour {
    pub fn dark(self) -> String {
        format!("#{:06X}", self.dark)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06X}", self.light)
    }
}

/// A colour and a shape.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    /// Empty for a circle.
    pub corners: &'static [(i32, i32)],
}

impl Pen {
    /// For whatever is not a strategy.
    pub const NEUTRAL: Self = Self { colour: GREY, corners: &[] };
    pub const STRONG: Self = Self { colour: INK, corners: SHAPES[1] };

    fn nth(index: usize) -> Self {
        let shape = (index + index / SERIES.len()) % SHAPES.len();
        Self { colour: SERIES[index % SERIES.len()], corners: SHAPES[shape] }
    }

    /// For a series that is not a strategy.
    pub fn picture(index: usize) -> Self {
        Self { colour: PICTURE[index % PICTURE.len()], corners: SHAPES[index % SHAPES.len()] }
    }

    /// For a line that has no dots.
    pub fn flat(self) -> Self {
        Self { corners: &[(-7, -1), (6, -1), (6, 2), (-7, 2)], ..self }
    }

    /// The mark, to stand in a line of text.
    pub fn key(self) -> Markup {
        let fill = self.colour;
        let points: String = self.corners.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        html! {
            svg.key viewBox="-5 -5 10 10" aria-hidden="true" {
                @if points.is_empty() {
                    circle r="4.5" fill=(fill) {}
                } @else {
                    polygon points=(points) fill=(fill) {}
                }
            }
        }
    }
}

/// Each strategy's pen, the same in every problem and run that uses its name.
#[derive(Default)]
pub struct Palette<'a>(HashMap<&'a str, usize>);

impl<'a> Palette<'a> {
    pub fn new(records: &'a [Record]) -> Self {
        let problems = records.iter().flat_map(|record| &record.problems);
        let names = |problem: &'a ProblemRecord| {
            problem.strategies.iter().map(move |strategy| (&*problem.name, &*strategy.name))
        };
        let uses = distinct(problems.flat_map(names));
        let problems_of =
            |name: &'a str| uses.iter().filter(move |usage| usage.1 == name).map(|usage| usage.0);
        // Names that several problems share choose first, so that one pen is free in all of them.
        let mut order: Vec<_> = uses.iter().map(|usage| usage.1).collect();
        order.sort_by_cached_key(|name| Reverse(problems_of(name).count()));
        let mut pens = HashMap::new();
        for name in order {
            let rivals =
                problems_of(name).flat_map(|problem| uses.iter().filter(move |usage| usage.0 == problem));
            let taken: Vec<usize> = rivals.filter_map(|usage| pens.get(usage.1).copied()).collect();
            pens.entry(name).or_insert_with(|| (0..).find(|pen| !taken.contains(pen)).unwrap_or_default());
        }
        Self(pens)
    }

    pub fn get(&self, name: &str) -> Option<Pen> {
        self.0.get(name).copied().map(Pen::nth)
    }

    pub fn pen(&self, name: &str) -> Pen {
        self.get(name).unwrap_or(Pen::NEUTRAL)
    }
}

/// CSS that turns each light colour into its dark one.
pub fn dark_theme() -> String {
    ([PAPER, MUTED, GRID, GUIDE, GREY].iter().chain(&SERIES).chain(&PICTURE))
        .flat_map(|colour| {
            ["fill", "stroke"].map(|paint| format!("[{paint}='{colour}']{{{paint}:{}}}", colour.dark()))
        })
        .collect()
}
