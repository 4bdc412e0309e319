//! From callgrind's counts by address to a strategy's costliest lines and its hottest loop.
//!
//! ```text
//! callgrind's file -> costs and calls by address -> line tables -> costs by line
//!                                                -> machine code -> the hottest loop
//! ```

mod attribution;
mod callgrind;
mod hot_loop;
mod program;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use triathlon_record::{Callee, Cost, Profile, ProfileLine, SourceFile};

use self::attribution::{Charge, charge};
#[cfg(feature = "bench")]
pub use self::callgrind::EVENTS;
pub use self::callgrind::{CallGraph, NOT_FOUND, OPTIONS};
use self::program::{Place, Program};

/// So many lines are listed for their instructions, and up to so many more for each kind of miss.
const MOST_LINES: [usize; 3] = [8, 2, 2];
/// The share of each count that a line needs to be listed for it.
const LEAST_SHARES: [f64; 3] = [0.001, 0.1, 0.1];
/// A call is named if it ran this share of its line's instructions.
const NOTABLE_CALL: f64 = 0.1;

/// What a program lacks for a profile.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Missing {
    #[error("the suite does not hold the strategy's source")]
    Sources,
    #[error("the program has no line tables for the strategies")]
    LineTables,
}

impl Missing {
    pub fn next_step(self) -> &'static str {
        match self {
            Self::Sources => "Give the `Suite` the field `sources: triathlon_harness::sources!()`.",
            Self::LineTables => {
                "Build their package with `debug = \"line-tables-only\"`, and without `strip`."
            }
        }
    }
}

/// The profile of one call on so many cases. `files` are the strategy's, its own first.
pub fn profile(
    graph: &CallGraph,
    program: &Path,
    files: &[SourceFile],
    cases: usize,
) -> Result<Result<Profile, Missing>> {
    if files.is_empty() {
        return Ok(Err(Missing::Sources));
    }
    let bytes = fs::read(program).context("can't read the program's own file")?;
    let object = program.canonicalize()?;
    let program = Program::parse(&bytes).context("can't read the program's line tables")?;
    let functions: Vec<_> = graph.functions.iter().filter(|it| Path::new(&it.object) == object).collect();
    let places = program.places(&functions, files)?;
    if places.is_empty() {
        return Ok(Err(Missing::LineTables));
    }
    let (charges, outside) = charge(graph, |function, address| {
        places.get(&address).copied().filter(|_| Path::new(&function.object) == object)
    });

    let total = graph.total();
    let per_case = |count: f64| (count / cases as f64 * 1e4).round() / 1e4;
    let cost_per_case = |cost: Cost| Cost::from_fn(|kind| per_case(cost.counts()[kind]));
    let line = |(Place { file, line }, charge): &(Place, Charge)| {
        let text = files[*file].lines().find(|&(number, _)| number == u64::from(*line));
        let callee = charge.callees.iter().max_by(|one, other| one.1.total_cmp(other.1));
        let callee = callee.filter(|&(_, &count)| count > NOTABLE_CALL * charge.cost.instructions);
        ProfileLine {
            file: files[*file].path.clone(),
            line: *line,
            text: text.map_or("", |(_, text)| text.trim()).into(),
            cost: cost_per_case(charge.cost),
            callee: callee.map(|(name, &count)| Callee { name: name.clone(), instructions: per_case(count) }),
        }
    };
    let (listed, others) = costliest(charges.into_iter().collect(), total);
    let name_of = |address| {
        let Place { file, line } = places.get(&address)?;
        Some(format!("{}:{line}", files[*file].path.rsplit('/').next()?))
    };
    Ok(Ok(Profile {
        total: cost_per_case(total),
        lines: listed.iter().map(line).collect(),
        other_lines: cost_per_case(others),
        outside: cost_per_case(outside),
        hot_loop: hot_loop::hottest(&program, graph, &functions, name_of, per_case),
    }))
}

/// The lines to list, with the most instructions first, and the cost of the rest.
fn costliest(mut lines: Vec<(Place, Charge)>, total: Cost) -> (Vec<(Place, Charge)>, Cost) {
    let mut chosen = BTreeSet::new();
    for kind in (0..MOST_LINES.len()).rev() {
        let count = |(_, charge): &(Place, Charge)| charge.cost.counts()[kind];
        lines.sort_by(|one, other| count(other).total_cmp(&count(one)));
        let notable = lines.iter().filter(|line| count(line) > LEAST_SHARES[kind] * total.counts()[kind]);
        chosen.extend(notable.take(MOST_LINES[kind]).map(|&(place, _)| place));
    }
    let (listed, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(|(place, _)| chosen.contains(place));
    (listed, others.iter().map(|(_, charge)| charge.cost).sum())
}
