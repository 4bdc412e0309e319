//! Finds a process's descendants in a list of all processes.

use std::collections::HashSet;

/// One process, as the system lists it.
pub struct ProcessEntry {
    pub id: u32,
    pub parent: Option<u32>,
    /// When it started, in any unit.
    pub started: u64,
}

/// The ids of the descendants of `root`, parents first, by breadth-first search.
///
/// On Windows a process keeps its parent's id after the parent exits, and that id may be given to
/// a new process. So a process that is older than its supposed parent is not its child. Start times
/// are coarse, so stale ids can still form a cycle, and no process is visited twice.
pub fn descendants(root: u32, processes: &[ProcessEntry]) -> Vec<u32> {
    let mut tree = Vec::from_iter(processes.iter().find(|process| process.id == root));
    let (mut visited, mut next) = (HashSet::from([root]), 0);
    while let Some(&parent) = tree.get(next) {
        tree.extend(processes.iter().filter(|child| {
            child.parent == Some(parent.id) && child.started >= parent.started && visited.insert(child.id)
        }));
        next += 1;
    }
    tree.iter().skip(1).map(|process| process.id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The descendants of process 1, given each process's id, parent and start time.
    fn below_first(processes: &[(u32, u32, u64)]) -> Vec<u32> {
        let entry = |&(id, parent, started)| ProcessEntry { id, parent: Some(parent), started };
        descendants(1, &processes.iter().map(entry).collect::<Vec<_>>())
    }

    #[test]
    fn descendants_come_parents_first() {
        assert_eq!(below_first(&[(4, 3, 12), (3, 2, 11), (2, 1, 10), (1, 0, 10), (5, 0, 11)]), [2, 3, 4]);
    }

    #[test]
    fn a_process_older_than_its_supposed_parent_is_left_alone_with_its_children() {
        assert_eq!(below_first(&[(1, 0, 10), (2, 1, 20), (3, 1, 5), (4, 3, 30), (5, 2, 15)]), [2]);
    }

    #[test]
    fn a_cycle_of_reused_ids_is_walked_once() {
        assert_eq!(below_first(&[(1, 3, 10), (2, 1, 10), (3, 2, 10)]), [2, 3]);
        assert!(below_first(&[(1, 1, 10)]).is_empty());
    }
}
