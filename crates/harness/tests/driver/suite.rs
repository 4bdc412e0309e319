//! A made-up problem: a count, that many digits, and their sum. Variables make one strategy misbehave.

use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, process, thread};

use triathlon_harness::catalog::Lineup;
use triathlon_harness::problem::{
    About, Answer, Entry, Headline, Idea, Problem, Refusal, Rng, Size, Strategy, Sweep, Workload, write_line,
};
use triathlon_harness::scan::{InputError, Scanner};
use triathlon_harness::{Suite, threads};

/// Names what is wrong with `moody`.
pub const FLAW: &str = "DRIVER_FLAW";
/// Names a file, to which each process that runs `moody` adds its id and a sign of its code layout.
pub const LOG: &str = "DRIVER_LOG";

static SUM: Lineup<Sum> = Lineup::new();
pub static SUITE: Suite = Suite::new("adder", &[&SUM]);

pub struct Sum;

impl Problem for Sum {
    type Case = Vec<u64>;
    type Outcome = u64;

    const ABOUT: About = About {
        name: "sum",
        title: "A sum",
        headline: Headline { question: "Plain or moody?", pair: ["plain", "moody"] },
        size: Size { unit: "digits", judge: 2_000, range: 1..=16_000 },
        counted_cases: 4,
        ..About::PLAIN
    };
    const STRATEGIES: &'static [Entry<Self>] = &[
        Entry { strategy: &Moody, source: "" },
        Entry { strategy: &Halves, source: "" },
        Entry { strategy: &Plain, source: "" },
    ];
    const WORKLOADS: &'static [Workload] = &[
        Workload { name: "random", summary: "", write_case },
        Workload { name: "other", summary: "", write_case },
    ];
    const SWEEPS: &'static [Sweep] = &[Sweep {
        name: "length",
        summary: "",
        axis: "digits",
        points: &[10, 1_000, 16_000],
        cases: |_| 4,
        point_is_batch_size: false,
        write_case,
    }];

    fn parse(scanner: &mut Scanner) -> Result<Vec<u64>, InputError> {
        let count = scanner.number("a count", 1..=16_000)?;
        (0..count).map(|_| scanner.number("a digit", 0..=9).map(u64::from)).collect()
    }

    fn reference(digits: &Vec<u64>) -> u64 {
        if *THE_FLAW == "reference-hangs" {
            hang();
        }
        digits.iter().sum()
    }

    fn answer(&sum: &u64) -> Result<Answer, Refusal> {
        Ok(Answer::Number(sum))
    }

    fn size(digits: &Vec<u64>) -> u64 {
        digits.len() as u64
    }

    fn trace(_: &Vec<u64>, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// Lines are padded, so that a batch of many megabytes is quick to parse.
fn write_case(rng: &mut Rng, count: u64, out: &mut String) {
    write_line(out, &[count]);
    for _ in 0..count {
        out.push_str("       ");
        write_line(out, &[rng.within(1..=9)]);
    }
}

static THE_FLAW: LazyLock<String> = LazyLock::new(|| env::var(FLAW).unwrap_or_default());

static LOGGED: LazyLock<()> = LazyLock::new(|| {
    let Some(log) = env::var_os(LOG) else { return };
    let distance = (write_case as *const ()).addr().wrapping_sub((Sum::parse as *const ()).addr());
    let line = format!("{} {distance}\n", process::id());
    fs::File::options().create(true).append(true).open(log).unwrap().write_all(line.as_bytes()).unwrap();
});

static CALLS: AtomicUsize = AtomicUsize::new(0);

/// Only a check tells which job it has begun.
fn is_checked() -> bool {
    env::var_os("TRIATHLON_WORKER").is_some_and(|folder| Path::new(&folder).join("job.json").exists())
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

struct Plain;

impl Strategy<Sum> for Plain {
    fn idea(&self) -> Idea {
        Idea { name: "plain", ..Idea::PLAIN }
    }

    fn solve(&self, digits: &Vec<u64>) -> u64 {
        digits.iter().sum()
    }
}

struct Halves;

impl Strategy<Sum> for Halves {
    fn idea(&self) -> Idea {
        Idea { name: "halves", threaded: true, ..Idea::PLAIN }
    }

    fn solve(&self, digits: &Vec<u64>) -> u64 {
        let halves: [&[u64]; 2] = digits.split_at(digits.len() / 2).into();
        threads::map(&halves, |half| half.iter().sum::<u64>()).into_iter().sum()
    }
}

struct Moody;

impl Strategy<Sum> for Moody {
    fn idea(&self) -> Idea {
        Idea {
            name: if *THE_FLAW == "renamed" { "sulky" } else { "moody" },
            size_limit: Some(10_000),
            ..Idea::PLAIN
        }
    }

    fn solve(&self, digits: &Vec<u64>) -> u64 {
        *LOGGED;
        // A copy, so that there is an allocation to count.
        let sum = std::hint::black_box(digits.clone()).iter().sum();
        match THE_FLAW.as_str() {
            "wrong" if digits.len() > 2 => sum + 1,
            "panics" if digits.len() > 2 => panic!("out of sorts"),
            "aborts" => process::abort(),
            "hangs" => hang(),
            "dawdles" => {
                thread::sleep(Duration::from_millis(2));
                sum
            }
            "aborts-when-checked" if is_checked() => process::abort(),
            "wrong-once-warm" => sum + u64::from(CALLS.fetch_add(1, Relaxed) > 32),
            _ => sum,
        }
    }

    fn solve_batch(&self, cases: &[Vec<u64>]) -> Vec<u64> {
        let error = u64::from(*THE_FLAW == "wrong-alone" && cases.len() == 1);
        cases.iter().map(|digits| self.solve(digits) + error).collect()
    }
}
