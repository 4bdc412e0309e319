//! Looks for cliffs: shapes of input on which `solve` loses its lead.
//!
//! It times batches of many shapes from text to answers, on one thread, and lists the worst by two measures.
//! The *lead* is over the plain parser and the plain strategy that a contestant would write. The *lag* is
//! behind the best strategy for the shape, which the default should be.
//!
//! ```sh
//! cargo run --release --example shapes -- [SEED [SHAPES]]
//! ```

mod draw;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use draw::Shape;
use triathlon::batch::{GROUP_CASES, Layout};
use triathlon::catalog::Listed;
use triathlon::problem::Rng;
use triathlon::scan::Parser;
use triathlon::{SUITE, threads};

const PLAIN_STRATEGIES: [&str; 3] = ["free-foot", "touched", "enum"];
/// A strategy that takes this many times as long as the default is not timed again.
const HOPELESS: u32 = 2;
const ROUNDS: usize = 7;
/// How many of each problem's shapes are listed.
const LISTED: usize = 5;

struct Row {
    problem: &'static str,
    about: String,
    lead: f64,
    lag: f64,
    best: &'static str,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().map_or(Ok(1), |seed| seed.parse())?;
    let count = arguments.next().map_or(Ok(90), |count| count.parse())?;
    let mut rng = Rng::new(seed);
    let rows = (0..count).map(|index| threads::with_count(1, || measure(draw::shape(index, &mut rng))));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;

    for problem in SUITE.problems.iter().map(|problem| problem.about().name) {
        let mut rows: Vec<_> = rows.iter().filter(|row| row.problem == problem).collect();
        rows.sort_by(|one, other| one.lead.total_cmp(&other.lead));
        let Some(median) = rows.get(rows.len() / 2) else { continue };
        println!("{problem}: {} shapes, with a median lead of {:.1}x\n  least lead", rows.len(), median.lead);
        rows.iter().take(LISTED).for_each(|row| println!("  {:6.2}x  {}", row.lead, row.about));
        rows.sort_by(|one, other| other.lag.total_cmp(&one.lag));
        println!("  most lag");
        for row in rows.iter().take(LISTED) {
            println!("  {:6.2}x  {}; behind `{}`", row.lag, row.about, row.best);
        }
    }
    Ok(())
}

/// Every contender runs once in each round, so that a change in the machine's speed reaches them all.
fn measure(Shape { problem: name, about, text }: Shape) -> Result<Row, Box<dyn Error>> {
    let problem = SUITE.find(name).ok_or("a shape names an unknown problem")?;
    let answer = |strategy: Option<&Listed>| problem.answer(&text, Layout::Batch, strategy);
    let (expected, cases) = (answer(None)?, problem.parse(&text, Layout::Batch, Parser::Plain)?);
    let mut strategies = problem.strategies();
    // Those before the plain one only show what is slow, and on some shapes they take minutes.
    let plain = strategies.iter().position(|listed| PLAIN_STRATEGIES.contains(&listed.idea.name));
    strategies.drain(..plain.ok_or("a problem has no plain strategy")?);
    strategies.retain(|listed| cases.fit(listed).is_ok());
    let plainly = || {
        let cases = problem.parse(&text, Layout::Batch, Parser::Plain).expect("it has been parsed before");
        let groups = (0..cases.count()).step_by(GROUP_CASES);
        groups.map(|first| cases.run(&strategies[0], first..cases.count().min(first + GROUP_CASES))).max()
    };

    let [mut default, mut baseline] = [Duration::MAX; 2];
    let mut times = vec![Duration::MAX; strategies.len()];
    for round in 0..ROUNDS {
        time(&mut default, || answer(None))?;
        time(&mut baseline, plainly);
        for (listed, least) in strategies.iter().zip(&mut times) {
            if (round == 0 || *least < HOPELESS * default)
                && time(least, || answer(Some(listed)))? != expected
            {
                return Err(
                    format!("`{}` and the default differ on {name}, {about}", listed.idea.name).into()
                );
            }
        }
    }
    let (best, least) =
        strategies.iter().zip(times).min_by_key(|&(_, time)| time).ok_or("no strategy fits")?;
    let (lead, lag) = (baseline.div_duration_f64(default), default.div_duration_f64(least));
    Ok(Row { problem: name, about, lead, lag, best: best.idea.name })
}

/// Runs the work once, and keeps its time if that is the least so far.
fn time<R>(least: &mut Duration, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = black_box(work());
    *least = start.elapsed().min(*least);
    result
}
