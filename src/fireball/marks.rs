//! A grid that never needs clearing, by the timestamp technique.

use crate::vector::ops::MAX_WORDS;

/// For each cell, the ticket of the last ball to land there. A ticket is a serial number that only
/// grows, so one from an earlier move or an earlier case is recognised by being too low.
#[derive(Default)]
pub struct Marks {
    pub cells: Vec<u32>,
    issued: u32,
}

impl Marks {
    /// Reserves so many tickets, all higher than any in the grid, and returns the first. The grid has a
    /// vector of spare cells after its last.
    #[inline(always)]
    pub fn issue(&mut self, cells: usize, tickets: u32) -> u32 {
        let cells = cells + MAX_WORDS;
        if self.cells.len() < cells || self.issued.checked_add(tickets + 1).is_none() {
            *self = Self { cells: vec![0; cells], issued: 0 };
        }
        self.issued += tickets;
        self.issued - tickets + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_cleared_when_tickets_run_out() {
        let mut marks = Marks { cells: vec![u32::MAX - 11; 16 + MAX_WORDS], issued: u32::MAX - 11 };
        assert_eq!(marks.issue(16, 10), u32::MAX - 10);
        assert_eq!(marks.issue(16, 1), 1);
        assert_eq!(marks.cells, [0; 16 + MAX_WORDS]);
    }
}
