//! A made-up problem for tests, without `Trials`, whose strategies fail in different ways.
//!
//! A case is a count and then that many numbers, and its answer is their sum. A batch may end with
//! a closing `0`, which looks like a case without numbers.

use std::io;

use triathlon_core::Suite;
use triathlon_core::catalog::Lineup;
use triathlon_core::problem::{
    About, Answer, Entry, Idea, Problem, Refusal, Size, Strategy, Workload, write_line,
};
use triathlon_core::scan::{InputError, Scanner};

use crate::App;

pub static SUM: Lineup<Sum> = Lineup::new();
pub static SUITE: Suite = Suite::new("adder", &[&SUM]);
pub static APP: App = crate::app!(SUITE);

pub struct Sum;

impl Problem for Sum {
    type Case = Vec<u64>;
    type Outcome = u64;

    const ABOUT: About =
        About { name: "sum", size: Size { unit: "numbers", judge: 100, range: 1..=1000 }, ..About::PLAIN };
    const STRATEGIES: &'static [Entry<Self>] = &[
        Entry { strategy: &Flawed("right"), source: "" },
        Entry { strategy: &Flawed("short"), source: "" },
        Entry { strategy: &Flawed("fourth lane"), source: "" },
        Entry { strategy: &Flawed("stops-at-200"), source: "" },
        Entry { strategy: &Flawed("stops-at-2"), source: "" },
        Entry { strategy: &Flawed("panics-at-9"), source: "" },
    ];
    const WORKLOADS: &'static [Workload] = &[Workload {
        name: "random",
        summary: "",
        write_case: |rng, size, out| {
            write_line(
                out,
                &[size].into_iter().chain((0..size).map(|_| rng.within(1..=9))).collect::<Vec<_>>(),
            );
        },
    }];

    fn parse(scanner: &mut Scanner) -> Result<Vec<u64>, InputError> {
        let count = scanner.number("a count", 0..=1000)?;
        (0..count).map(|_| scanner.number("a number", 1..=9).map(u64::from)).collect()
    }

    fn reference(numbers: &Vec<u64>) -> u64 {
        numbers.iter().sum()
    }

    fn answer(&sum: &u64) -> Result<Answer, Refusal> {
        Ok(Answer::Number(sum))
    }

    fn size(numbers: &Vec<u64>) -> u64 {
        numbers.len() as u64
    }

    fn trace(numbers: &Vec<u64>, out: &mut dyn io::Write) -> io::Result<()> {
        writeln!(out, "adding {numbers:?}")
    }

    fn strip_closing_mark(batch: &str) -> &str {
        batch.trim_end().strip_suffix("\n0").unwrap_or(batch)
    }
}

/// A strategy whose name says what is wrong with it.
struct Flawed(&'static str);

impl Strategy<Sum> for Flawed {
    fn idea(&self) -> Idea {
        Idea { name: self.0, size_limit: (self.0 == "short").then_some(2), ..Idea::PLAIN }
    }

    fn solve(&self, numbers: &Vec<u64>) -> u64 {
        let added = match self.0 {
            "stops-at-200" => 200,
            "stops-at-2" => 2,
            "panics-at-9" if numbers.len() >= 9 => panic!("no room"),
            // Shorter inputs fail in another way, which shrinking must not slip into.
            "panics-at-9" => 1,
            _ => usize::MAX,
        };
        numbers.iter().take(added).sum()
    }

    fn solve_batch(&self, cases: &[Vec<u64>]) -> Vec<u64> {
        let error = |place| u64::from(self.0 == "fourth lane" && place % 4 == 3);
        cases.iter().enumerate().map(|(place, case)| self.solve(case) + error(place)).collect()
    }
}
