//! The standard library's hash set, as it comes.

use std::collections::HashSet;

use triathlon_harness::problem::{Idea, Strategy};

use crate::Ids;

pub struct Hash;

impl Strategy<Ids> for Hash {
    fn idea(&self) -> Idea {
        Idea { name: "hash", summary: "a hash set of the ids", usual: true, ..Idea::PLAIN }
    }

    fn solve(&self, ids: &Vec<u32>) -> usize {
        HashSet::<&u32>::from_iter(ids).len()
    }
}
