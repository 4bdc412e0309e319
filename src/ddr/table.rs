//! One row of the dynamic program's table, which `top-down`, `bottom-up` and `rolling` share.

use std::ops::{Index, IndexMut};

use super::{Feet, Pad};

/// The longest song for a strategy that keeps a row per step: 100 MB of rows.
pub(super) const TABLE_LIMIT: u64 = 1_000_000;

/// An effort for each stance: the left foot's pad by the right foot's.
#[derive(Clone, Copy)]
pub(super) struct StanceEfforts([[u32; 5]; 5]);

impl StanceEfforts {
    /// Marks a stance that has no effort yet. It is above every real one.
    pub const UNSET: u32 = u32::MAX;
    pub const EMPTY: Self = Self([[Self::UNSET; 5]; 5]);

    /// Before the first step.
    pub fn start() -> Self {
        let mut row = Self::EMPTY;
        row[Feet::START] = 0;
        row
    }

    /// Fills `next`, which must be empty, from the reachable stances of this row.
    #[inline(always)]
    pub fn expand_into(&self, arrow: Pad, next: &mut Self) {
        for left in Pad::ALL {
            for right in Pad::ALL {
                let feet = Feet { left, right };
                if self[feet] != Self::UNSET {
                    feet.press(arrow, |after, effort| next[after] = next[after].min(self[feet] + effort));
                }
            }
        }
    }

    pub fn least(&self) -> u32 {
        self.0.into_iter().flatten().fold(Self::UNSET, u32::min)
    }
}

impl Index<Feet> for StanceEfforts {
    type Output = u32;

    fn index(&self, feet: Feet) -> &u32 {
        &self.0[feet.left as usize][feet.right as usize]
    }
}

impl IndexMut<Feet> for StanceEfforts {
    fn index_mut(&mut self, feet: Feet) -> &mut u32 {
        &mut self.0[feet.left as usize][feet.right as usize]
    }
}
