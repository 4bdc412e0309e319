//! How many distinct ids does a list hold? Three ways to count them.

pub mod strategies;

use std::collections::BTreeSet;
use std::io;

use triathlon_harness::Suite;
use triathlon_harness::catalog::Lineup;
use triathlon_harness::problem::{
    About, Answer, Entry, Headline, Problem, Refusal, Rng, Size, Sweep, Workload, write_line,
};
use triathlon_harness::scan::{InputError, Scanner};

static IDS: Lineup<Ids> = Lineup::new();
/// What `main` and the bench target hand to the harness.
pub static SUITE: Suite = Suite { sources: triathlon_harness::sources!(), ..Suite::new("distinct", &[&IDS]) };

pub const LARGEST_ID: u32 = 9_999_999;
const MOST_IDS: u32 = 1_000_000;

pub struct Ids;

impl Problem for Ids {
    type Case = Vec<u32>;
    type Outcome = usize;

    const ABOUT: About = About {
        name: "ids",
        title: "Counting distinct ids",
        summary: "A count, and then that many ids below ten million. The answer is how many are distinct.",
        headline: Headline { question: "Hash or sort?", pair: ["hash", "sort"] },
        size: Size { unit: "ids", judge: 20_000, range: 1..=MOST_IDS as u64 },
        ..About::PLAIN
    };
    const STRATEGIES: &'static [Entry<Self>] = strategies::ALL;
    const WORKLOADS: &'static [Workload] = &[
        Workload { name: "scattered", summary: "Nearly every id is new.", write_case: scattered },
        Workload {
            name: "repeated",
            summary: "A hundred ids come again and again.",
            write_case: |rng, count, out| write_ids(rng, count, 99, out),
        },
    ];
    const SWEEPS: &'static [Sweep] = &[Sweep {
        name: "length",
        summary: "Longer and longer lists of scattered ids.",
        axis: "ids",
        points: &[10, 100, 1_000, 10_000, 100_000],
        cases: |count| (200_000 / count as usize).clamp(4, 1_024),
        point_is_batch_size: false,
        write_case: scattered,
    }];

    fn parse(scanner: &mut Scanner) -> Result<Vec<u32>, InputError> {
        let count = scanner.number("a count", 1..=MOST_IDS)?;
        (0..count).map(|_| scanner.number("an id", 0..=LARGEST_ID)).collect()
    }

    fn reference(ids: &Vec<u32>) -> usize {
        BTreeSet::from_iter(ids).len()
    }

    fn answer(&count: &usize) -> Result<Answer, Refusal> {
        Ok(Answer::Number(count as u64))
    }

    fn size(ids: &Vec<u32>) -> u64 {
        ids.len() as u64
    }

    fn trace(ids: &Vec<u32>, out: &mut dyn io::Write) -> io::Result<()> {
        let mut seen = BTreeSet::new();
        ids.iter()
            .try_for_each(|id| writeln!(out, "{id} is {}", if seen.insert(id) { "new" } else { "known" }))
    }
}

fn scattered(rng: &mut Rng, count: u64, out: &mut String) {
    write_ids(rng, count, LARGEST_ID.into(), out);
}

fn write_ids(rng: &mut Rng, count: u64, largest: u64, out: &mut String) {
    write_line(out, &[count]);
    (0..count).for_each(|_| write_line(out, &[rng.within(0..=largest)]));
}
