//! The dance pad, and what a step on it costs.

/// A place for a foot, numbered as the judge does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Pad {
    Centre,
    Up,
    Left,
    Down,
    Right,
}

impl Pad {
    /// Every pad, by number.
    pub const ALL: [Self; 5] = [Self::Centre, Self::Up, Self::Left, Self::Down, Self::Right];
    /// The arrows, in order round the pad.
    pub const ARROWS: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The effort for a foot on this pad to press `arrow`.
    #[inline]
    pub const fn effort(self, arrow: Self) -> u32 {
        const EFFORT: [[u8; 5]; 5] =
            [[1, 2, 2, 2, 2], [2, 1, 3, 4, 3], [2, 3, 1, 3, 4], [2, 4, 3, 1, 3], [2, 3, 4, 3, 1]];
        EFFORT[self as usize][arrow as usize] as u32
    }

    /// The pad's name in traces and pictures.
    pub fn name(self) -> &'static str {
        ["centre", "up", "left", "down", "right"][self as usize]
    }
}

/// Where both feet stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Feet {
    pub left: Pad,
    pub right: Pad,
}

impl Feet {
    /// Both in the centre.
    pub const START: Self = Self { left: Pad::Centre, right: Pad::Centre };

    /// Calls `visit` with the new stance and the effort of each way to press `arrow`.
    /// The feet never share an arrow, so a foot that stands on it is the only way.
    #[inline(always)]
    pub fn press(self, arrow: Pad, mut visit: impl FnMut(Self, u32)) {
        if self.right != arrow {
            visit(Self { left: arrow, ..self }, self.left.effort(arrow));
        }
        if self.left != arrow {
            visit(Self { right: arrow, ..self }, self.right.effort(arrow));
        }
    }
}
