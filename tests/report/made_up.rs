//! A made-up record, whose figures the tests choose.

use triathlon::measure::stats::{LAYOUT_FLOOR, separated};
use triathlon::problem::{Count, Illustration, Mark, Panel, Series};
use triathlon::record::*;

pub const STRATEGIES: [&str; 3] = ["walk", "trot", "gallop"];
pub const BECAUSE: [&str; 2] = ["two legs move at once", "all four leave the ground"];
pub const CRITERION_PAGE: &str = "criterion/race_flat/walk/report/index.html";

/// Nanoseconds for each of [`STRATEGIES`].
pub type Times = [f64; 3];
pub const USUAL: Times = [8000.0, 2000.0, 100.0];
pub const SWAPPED: Times = [2000.0, 8000.0, 100.0];

pub fn estimate(value: f64) -> Estimate {
    Estimate { value, low: value * 0.99, high: value * 1.01 }
}

pub fn usual() -> Record {
    record(USUAL, USUAL)
}

/// One problem, `race`, with these times on its workloads `flat` and `hill`.
pub fn record(flat: Times, hill: Times) -> Record {
    let strategy = |index: usize| StrategyRecord {
        name: STRATEGIES[index].into(),
        summary: "a gait".into(),
        step: index.checked_sub(1).map(|from| StepRecord {
            from: STRATEGIES[from].into(),
            change: "Change gait".into(),
            saves: Some(Count::Instructions),
            because: Some(BECAUSE[from].into()),
        }),
        usual: index == 0,
        source: "// A gait.\nfn go() -> Vec<u8> { vec![1] }\n".into(),
        ..Default::default()
    };
    let series =
        vec![Series::new("left", Mark::Line, [(0, 1), (1, 0)]), Series::new("right", Mark::Dots, [(1, 1)])];
    let problem = ProblemRecord {
        name: "race".into(),
        title: "A Day at the Races".into(),
        question: "Walk or trot?".into(),
        headline_pair: ["walk".into(), "trot".into()],
        illustration: Some(Illustration {
            caption: "Hooves".into(),
            x_label: "step".into(),
            panels: vec![Panel { y_label: "hoof".into(), y_names: vec!["down".into(), "up".into()], series }],
        }),
        strategies: (0..3).map(strategy).collect(),
        workloads: vec![workload("flat", flat), workload("hill", hill)],
        sweeps: [SweepKind::Strategies, SweepKind::ThreadCount, SweepKind::ThreadPayoff].map(sweep).into(),
        ..Default::default()
    };
    Record {
        version: VERSION,
        date: "2030-01-02T03:04:05Z".into(),
        scope: Scope { command: "cargo bench".into(), finished: true, ..Default::default() },
        machine: Machine {
            processor: "Hay Burner 2".into(),
            threads: 2,
            vector_level: "avx512".into(),
            ..Default::default()
        },
        build: Build {
            compiler: "rustc 1.95.0 (abc)".into(),
            commit: Some("0123456789abcdef".into()),
            ..Default::default()
        },
        layout_floor: LAYOUT_FLOOR,
        notices: Vec::new(),
        problems: vec![problem],
    }
}

/// `gallop` is vector code. It is counted a level down, where it takes three times as long.
fn workload(name: &str, times: Times) -> WorkloadRecord {
    let best = times.into_iter().fold(f64::MAX, f64::min);
    let row = |name: &str, time: f64| Row {
        name: name.into(),
        vector_level: (name == "gallop").then(|| "avx512".into()),
        threads: 1,
        time_ns: estimate(time),
        ratio: estimate(time / best),
        counts: Some(Counts {
            vector_level: (name == "gallop").then(|| "avx2".into()),
            instructions: time * 7.0,
            ..Default::default()
        }),
        memory: Some(Memory { cases: 1, peak_heap_bytes: 4096, ..Default::default() }),
        criterion: Some(CriterionTime {
            time_ns: estimate(time),
            page: Some(CRITERION_PAGE.into()),
            ..Default::default()
        }),
    };
    let mut strategies: Vec<_> =
        STRATEGIES.into_iter().zip(times).map(|(name, time)| row(name, time)).collect();
    strategies.sort_by(|a, b| a.time_ns.value.total_cmp(&b.time_ns.value));
    let pair = |(faster, slower): (usize, usize)| {
        let (faster, slower) = (&strategies[faster], &strategies[slower]);
        let ratio = estimate(slower.time_ns.value / faster.time_ns.value);
        Pair { faster: faster.name.clone(), slower: slower.name.clone(), ratio, separated: separated(ratio) }
    };
    let (replayed_ns, rotated_ns) = (estimate(times[0] / 5.0), estimate(times[0]));
    WorkloadRecord {
        name: name.into(),
        command: format!("triathlon rank race --workload {name}"),
        cases: 16,
        bytes: 16_000,
        pairs: [(0, 1), (0, 2), (1, 2)].map(pair).into(),
        parsers: vec![Row { ratio: estimate(1.0), ..row("scanner", 300.0) }],
        strategy_levels: vec![Row {
            vector_level: Some("avx2".into()),
            counts: None,
            ..row("gallop", times[2] * 3.0)
        }],
        floor_ns: Some(estimate(50.0)),
        replays: vec![Replay {
            strategy: "walk".into(),
            replayed_ns,
            rotated_ns,
            ratio: estimate(5.0),
            separated: true,
        }],
        strategies,
        ..Default::default()
    }
}

fn sweep(kind: SweepKind) -> SweepRecord {
    let curve = |name: &str, times: [f64; 2]| Curve {
        name: name.into(),
        points: [1, 100]
            .into_iter()
            .zip(times)
            .map(|(x, time)| Point { x, time_ns: estimate(time) })
            .collect(),
    };
    SweepRecord {
        kind,
        axis: "furlongs".into(),
        command: "cargo bench -- race/sweep".into(),
        curves: vec![curve("walk", [10.0, 400.0]), curve("trot", [40.0, 100.0])],
        crossovers: vec![Crossover {
            x: 10.0,
            between: (1, 100),
            below: "walk".into(),
            above: "trot".into(),
        }],
        ..Default::default()
    }
}

/// The row of a strategy on the first workload.
pub fn row<'a>(record: &'a mut Record, name: &str) -> &'a mut Row {
    record.problems[0].workloads[0].strategies.iter_mut().find(|row| row.name == name).unwrap()
}
