//! A made-up record, whose figures the tests choose.

use triathlon::record::*;

pub const STRATEGIES: [&str; 3] = ["walk", "trot", "gallop"];
pub const BECAUSE: [&str; 2] = ["two legs move at once", "all four leave the ground"];
pub const CRITERION_PAGE: &str = "criterion/race_flat/walk/report/index.html";

/// Nanoseconds for each of [`STRATEGIES`].
pub type Times = [f64; 3];
pub const USUAL: Times = [8000.0, 2000.0, 100.0];
pub const SWAPPED: Times = [2000.0, 8000.0, 100.0];

const PASSES: usize = 12;

/// The same time in every pass.
pub fn steady(time: f64) -> Vec<f64> {
    vec![time; PASSES]
}

/// Samples whose interval is 1% either way.
fn wavering(time: f64) -> Vec<f64> {
    [0.99, 1.0, 1.0, 1.01].repeat(PASSES / 4).into_iter().map(|factor| factor * time).collect()
}

/// A record in which other programs held the processor during one pass.
pub fn noisy() -> Record {
    let mut record = usual();
    record.passes[0].waiting_share = 0.5;
    record.derive();
    record
}

/// The usual record, with its figures worked out again after a change.
pub fn changed(change: impl FnOnce(&mut Record)) -> Record {
    let mut record = usual();
    change(&mut record);
    record.derive();
    record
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
            ..Default::default()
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
    let mut record = Record {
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
            program: Some("derby".into()),
            compiler: "rustc 1.95.0 (abc)".into(),
            commit: Some("0123456789abcdef".into()),
            ..Default::default()
        },
        isolation: Isolation::ShuffledLayouts,
        passes: vec![Pass::default(); PASSES],
        problems: vec![problem],
        ..Default::default()
    };
    record.derive();
    record
}

/// Only the warm time of `walk` varies from pass to pass. A first call takes 2 µs more than a warm one.
/// `gallop` is vector code. It is counted a level down, where it takes three times as long.
fn workload(name: &str, times: Times) -> WorkloadRecord {
    let row = |name: &str, time: f64| Row {
        name: name.into(),
        vector_level: (name == "gallop").then(|| "avx512".into()),
        threads: 1,
        samples_ns: if name == "walk" { wavering(time) } else { steady(time) },
        counts: Some(Counts {
            vector_level: (name == "gallop").then(|| "avx2".into()),
            instructions: time * 7.0,
            ..Default::default()
        }),
        memory: Some(Memory { cases: 1, peak_heap_bytes: 4096, ..Default::default() }),
        criterion: Some(CriterionTime {
            time_ns: stats::median(wavering(time)),
            page: Some(CRITERION_PAGE.into()),
            ..Default::default()
        }),
        ..Default::default()
    };
    let timing = |time| Some(Timing { samples_ns: steady(time), ..Default::default() });
    let strategy = |(name, time): (&str, f64)| Row {
        single_case: timing(time + 300.0),
        first_call: timing(time + 2000.0),
        ..row(name, time)
    };
    WorkloadRecord {
        name: name.into(),
        command: format!("derby rank race --workload {name}"),
        cases: 16,
        bytes: 16_000,
        strategies: STRATEGIES.into_iter().zip(times).map(strategy).collect(),
        parsers: vec![row("scanner", 300.0)],
        strategy_levels: vec![Row {
            vector_level: Some("avx2".into()),
            counts: None,
            ..row("gallop", times[2] * 3.0)
        }],
        floor_samples_ns: steady(50.0),
        replays: vec![Replay {
            strategy: "walk".into(),
            samples_ns: steady(times[0] / 5.0),
            ..Default::default()
        }],
        ..Default::default()
    }
}

fn sweep(kind: SweepKind) -> SweepRecord {
    let curve = |name: &str, times: [f64; 2]| Curve {
        name: name.into(),
        points: [1, 100]
            .into_iter()
            .zip(times)
            .map(|(x, time)| Point { x, samples_ns: steady(time), ..Default::default() })
            .collect(),
    };
    SweepRecord {
        kind,
        axis: "furlongs".into(),
        command: "cargo bench -- race/sweep".into(),
        curves: vec![curve("walk", [10.0, 400.0]), curve("trot", [40.0, 100.0])],
        ..Default::default()
    }
}

/// The row of a strategy on the first workload.
pub fn row<'a>(record: &'a mut Record, name: &str) -> &'a mut Row {
    record.problems[0].workloads[0].strategies.iter_mut().find(|row| row.name == name).unwrap()
}
