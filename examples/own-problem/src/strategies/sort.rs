//! Sorting makes equal ids neighbours.

use triathlon_harness::problem::{Idea, Step, Strategy};

use crate::Ids;

pub struct Sort;

impl Strategy<Ids> for Sort {
    fn idea(&self) -> Idea {
        Idea {
            name: "sort",
            summary: "a sorted copy without its repeats",
            step: Some(Step { from: "hash", change: "Sort in place of hashing", saves: None }),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, ids: &Vec<u32>) -> usize {
        let mut sorted = ids.clone();
        sorted.sort_unstable();
        sorted.dedup();
        sorted.len()
    }
}
