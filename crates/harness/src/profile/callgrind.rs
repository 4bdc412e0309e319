//! Reads callgrind's output file, as the "Callgrind Format Specification" in valgrind's manual has it.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use triathlon_record::Cost;

/// What callgrind must be told, beyond iai-callgrind's own settings, for its file to be read here.
pub const OPTIONS: [&str; 3] = ["--branch-sim=yes", "--dump-instr=yes", "--dump-line=no"];
pub const NOT_FOUND: &str = "callgrind did not find the counted function";
/// The events that add up to each count of a [`Cost`].
pub const EVENTS: [&[&str]; 3] = [&["Ir"], &["Bcm", "Bim"], &["D1mr", "D1mw"]];

#[derive(Default)]
pub struct CallGraph {
    pub functions: Vec<Function>,
}

#[derive(Default)]
pub struct Function {
    /// The path of the program or shared library that it is in.
    pub object: String,
    pub name: String,
    /// Each instruction's own cost, by its address in that file.
    pub costs: BTreeMap<u64, Cost>,
    pub calls: Vec<Call>,
}

pub struct Call {
    pub address: u64,
    /// Its place among the graph's functions.
    pub callee: usize,
    /// All that ran until the callee returned.
    pub inclusive: Cost,
}

impl CallGraph {
    /// Reads the text of one file, or of several in a row. Names and positions must not be compressed.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut graph, mut known) = (Self::default(), HashMap::new());
        let mut place_of = |graph: &mut Self, object: &str, name: &str| {
            // Callgrind tells the depths of a recursion apart, as `name'2`.
            let is_depth = |suffix: &str| suffix.parse::<u32>().is_ok();
            let name = name.rsplit_once('\'').filter(|(_, end)| is_depth(end)).map_or(name, |(name, _)| name);
            *known.entry((object.to_owned(), name.to_owned())).or_insert_with(|| {
                graph.functions.push(Function {
                    object: object.into(),
                    name: name.into(),
                    ..Function::default()
                });
                graph.functions.len() - 1
            })
        };
        let (mut events, mut object, mut function) = (Vec::new(), "", None);
        let (mut callee_object, mut callee, mut is_call) = (None, None, false);
        for line in text.lines() {
            if let Some(names) = line.strip_prefix("events:") {
                events = names.split_whitespace().collect();
            } else if let Some(figures) = line.strip_prefix("0x") {
                let (address, cost) = read_cost(figures, &events).context("can't read callgrind's counts")?;
                let function: &mut Function =
                    &mut graph.functions[function.context("callgrind's counts name no function")?];
                match callee.filter(|_| std::mem::take(&mut is_call)) {
                    Some(callee) => function.calls.push(Call { address, callee, inclusive: cost }),
                    None => *function.costs.entry(address).or_default() += cost,
                }
            } else {
                match line.split_once('=') {
                    Some(("ob", path)) => object = path,
                    Some(("fn", name)) => function = Some(place_of(&mut graph, object, name)),
                    Some(("cob", path)) => callee_object = Some(path),
                    Some(("cfn", name)) => {
                        callee = Some(place_of(&mut graph, callee_object.take().unwrap_or(object), name));
                    }
                    Some(("calls", _)) => is_call = true,
                    _ => {}
                }
            }
        }
        ensure!(graph.total().instructions > 0.0, NOT_FOUND);
        Ok(graph)
    }

    pub fn total(&self) -> Cost {
        self.functions.iter().flat_map(|function| function.costs.values().copied()).sum()
    }
}

impl Function {
    /// Its name without its module or type. A function without a symbol has only an address for a name.
    pub fn short_name(&self) -> &str {
        // Rust's names hold generic arguments, and the C library's may end in a version.
        let is_plain = |part: &&str| part.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let parts = self.name.split('@').next().unwrap_or_default().rsplit("::");
        let name =
            parts.filter_map(|part| part.split('<').next()).filter(|part| !part.is_empty()).find(is_plain);
        name.filter(|name| !name.starts_with("0x")).map_or("a library", |name| name.trim_start_matches('_'))
    }
}

/// An address and then a figure for each event. Zeros at the end are left out.
fn read_cost(line: &str, events: &[&str]) -> Option<(u64, Cost)> {
    let mut words = line.split_whitespace();
    let address = u64::from_str_radix(words.next()?, 16).ok()?;
    let figures: Vec<f64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let count = |kind: usize| {
        let of_kind = events.iter().zip(&figures).filter(|(event, _)| EVENTS[kind].contains(event));
        of_kind.fold(0.0, |sum, (_, figure)| sum + figure)
    };
    Some((address, Cost::from_fn(count)))
}
