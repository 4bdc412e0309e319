//! Charges every counted instruction to a line of the strategy, once.
//!
//! An instruction without such a line is library code that was not inlined. Its cost moves up the call
//! graph until it reaches a call that has one. A function's callers share that cost in proportion to what
//! their calls cost, as in gprof.

use std::collections::BTreeMap;
use std::mem;

use triathlon_record::Cost;

use super::callgrind::{Call, CallGraph, Function};

/// Functions that call each other pass an ever smaller rest round, so the climb has to be cut off.
const MOST_CLIMBS: usize = 200;

/// What one line is charged.
#[derive(Default)]
pub struct Charge {
    pub cost: Cost,
    /// The instructions among those that ran in each function that the line called.
    pub callees: BTreeMap<String, f64>,
}

/// The charge of each line, and the cost that no line led to.
pub fn charge<Line: Ord>(
    graph: &CallGraph,
    line_at: impl Fn(&Function, u64) -> Option<Line>,
) -> (BTreeMap<Line, Charge>, Cost) {
    let functions = &graph.functions;
    let mut charges: BTreeMap<Line, Charge> = BTreeMap::new();
    let mut uncharged = vec![Cost::default(); functions.len()];
    let mut callers: Vec<Vec<(usize, &Call)>> = vec![Vec::new(); functions.len()];
    for (place, function) in functions.iter().enumerate() {
        for (&address, &cost) in &function.costs {
            match line_at(function, address) {
                Some(line) => charges.entry(line).or_default().cost += cost,
                None => uncharged[place] += cost,
            }
        }
        for call in function.calls.iter().filter(|call| call.callee != place) {
            callers[call.callee].push((place, call));
        }
    }
    for callee in (0..MOST_CLIMBS).flat_map(|_| 0..functions.len()) {
        if uncharged[callee] == Cost::default() {
            continue;
        }
        let all_calls = callers[callee].iter().map(|(_, call)| call.inclusive).sum::<Cost>();
        if all_calls.instructions == 0.0 {
            continue;
        }
        let cost = mem::take(&mut uncharged[callee]);
        for &(caller, call) in &callers[callee] {
            let part = Cost::from_fn(|kind| {
                let by = if all_calls.counts()[kind] > 0.0 { kind } else { 0 };
                cost.counts()[kind] * call.inclusive.counts()[by] / all_calls.counts()[by]
            });
            let Some(line) = line_at(&functions[caller], call.address) else {
                uncharged[caller] += part;
                continue;
            };
            let charge = charges.entry(line).or_default();
            charge.cost += part;
            *charge.callees.entry(functions[callee].short_name().into()).or_default() += part.instructions;
        }
    }
    (charges, uncharged.into_iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The harness calls `solve`, whose lines 0x10 and 0x11 allocate. Line 0x12 sorts, which calls back 0x13.
    const FILE: &str = "events: Ir D1mr D1mw Bcm Bim\nob=/program\n\
        fn=harness\n0x1 5\ncfn=solve\ncalls=1 0x10\n0x1 193 3 1 2\n\
        fn=solve\n0x10 1\ncob=/libc\ncfn=malloc\ncalls=3 0x10\n0x10 30 3 1\n\
        0x11 1\ncfn=alloc::grow<T>\ncalls=1 0x20\n0x11 14\n0x12 1\ncfn=sort\ncalls=1 0x30\n0x12 146 0 0 2\n\
        fn=alloc::grow<T>\n0x20 4\ncob=/libc\ncfn=malloc\ncalls=1 0x10\n0x20 10\n\
        fn=sort\n0x30 6\ncfn=sort'2\ncalls=1 0x30\n0x30 140 0 0 2\n\
        fn=sort'2\n0x30 40 0 0 1 1\ncfn=key\ncalls=9 0x13\n0x31 100\nfn=key\n0x13 100\n\
        ob=/libc\nfn=malloc\n0x10 40 3 1\n";

    #[test]
    fn library_calls_go_to_the_lines_that_made_them_and_nothing_counts_twice() {
        let graph = CallGraph::parse(FILE).unwrap();
        let (charges, outside) = charge(&graph, |function, address| {
            (function.object == "/program" && (0x10..0x20).contains(&address)).then_some(address)
        });
        let counts: Vec<_> = charges.values().map(|charge| charge.cost.counts()).collect();
        assert_eq!(counts, [[31.0, 0.0, 4.0], [15.0, 0.0, 0.0], [47.0, 2.0, 0.0], [100.0, 0.0, 0.0]]);
        assert_eq!((outside.instructions, graph.total().instructions), (5.0, 198.0));
        assert_eq!(charges[&0x11].callees, [("grow".into(), 14.0)].into());
    }
}
