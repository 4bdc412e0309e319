//! `bottom-up` in constant memory: a row depends only on the one before it.

use crate::ddr::table::StanceEfforts;
use crate::ddr::{Ddr, Song};
use crate::problem::{Count, Idea, Step, Strategy};

/// Two rows of the table, used in turn.
#[derive(Clone, Copy, Debug)]
pub struct Rolling;

impl Strategy<Ddr> for Rolling {
    fn idea(&self) -> Idea {
        Idea {
            name: "rolling",
            summary: "two rows of the table, in constant memory",
            explanation: "A row depends only on the row before it, so two rows used in turn replace the table. \
                The work per step is the same.",
            choose_when: "Memory is tight and you want to change as little as possible.",
            step: Some(Step {
                from: "bottom-up",
                change: "Keep only the last row",
                saves: Some((Count::CacheMisses, "two rows never leave the first-level cache")),
            }),
            family: Some("bottom-up"),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        let (mut row, mut next) = (&mut StanceEfforts::start(), &mut { StanceEfforts::EMPTY });
        for arrow in song.arrows() {
            *next = StanceEfforts::EMPTY;
            row.expand_into(arrow, next);
            std::mem::swap(&mut row, &mut next);
        }
        row.least()
    }
}
