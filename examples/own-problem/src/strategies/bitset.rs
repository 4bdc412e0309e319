//! Ids are small enough to have a bit each. The price is clearing all of those bits, however short the list.

use triathlon_harness::problem::{Count, Idea, Step, Strategy};

use crate::{Ids, LARGEST_ID};

pub struct Bitset;

impl Strategy<Ids> for Bitset {
    fn idea(&self) -> Idea {
        Idea {
            name: "bitset",
            summary: "a bit for every possible id",
            step: Some(Step {
                from: "hash",
                change: "Use the id itself as the index",
                saves: Some((Count::Instructions, "nothing is hashed or compared")),
            }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, ids: &Vec<u32>) -> usize {
        let mut seen = vec![0_u64; LARGEST_ID as usize / 64 + 1];
        let mut distinct = 0;
        for &id in ids {
            let (word, bit) = (&mut seen[id as usize / 64], 1 << (id % 64));
            distinct += usize::from(*word & bit == 0);
            *word |= bit;
        }
        distinct
    }
}
