//! A race's page and record, on made-up times.

use triathlon::record::{
    Isolation, Judgement, Pass, ProgramKind, ProgramRecord, RaceRecord, RaceTiming, Record, Row, VERSION,
    WorkloadRecord,
};

use crate::made_up::usual;
use crate::site::{Site, check_links};

const PAGE: &str = "index.html";

/// Programs with these times in milliseconds, on two workloads, beside a `solve` that takes 2.
fn race(times: &[(&str, f64)], passes: usize) -> Record {
    let times = [times, &[("solve", 2.0)]].concat();
    let input = |name: &str, time: &dyn Fn(f64) -> f64| {
        // Equal times take turns to win.
        let row = |(place, &(name, millis)): (usize, &(&str, f64))| Row {
            name: name.into(),
            samples_ns: (0..passes)
                .map(|pass| time(millis) * (1e6 + 1e3 * ((pass + place) % 2) as f64))
                .collect(),
            ..Row::default()
        };
        WorkloadRecord {
            name: name.into(),
            strategies: times.iter().enumerate().map(row).collect(),
            ..Default::default()
        }
    };
    let program = |&(name, _): &(&str, f64)| ProgramRecord {
        name: name.into(),
        kind: if name == "solve" { ProgramKind::Baseline } else { ProgramKind::Source },
        slowest_ns: 50_000_000,
        peak_memory_bytes: 3 << 20,
        ..ProgramRecord::default()
    };
    let timing = RaceTiming {
        start_up: input("start-up", &|_| 0.5),
        workloads: vec![input("flat", &|millis| millis / 2.0), input("hill", &|millis| millis * 2.0)],
        ..RaceTiming::default()
    };
    let programs = times.iter().map(program).collect();
    let mut record = Record {
        version: VERSION,
        isolation: Isolation::FreshProcesses,
        passes: vec![Pass::default(); passes],
        race: Some(RaceRecord {
            problem: "derby".into(),
            programs,
            timing: Some(timing),
            ..RaceRecord::default()
        }),
        ..Record::default()
    };
    record.derive();
    record
}

fn two() -> Record {
    race(&[("b.py", 40.0), ("a.c", 10.0)], 12)
}

fn changed(change: impl FnOnce(&mut RaceRecord)) -> Record {
    let mut record = two();
    change(record.race.as_mut().unwrap());
    record
}

#[test]
fn a_leader_is_named_only_where_it_is_separated_from_all() {
    Site::of(&[two()])
        .says(PAGE, "a.c is the fastest of the 2 entries that passed, 4.00× (3.99–4.01) faster than b.py.")
        .says(PAGE, "a.c is 5.00× (4.99–5.01) slower than solve.")
        .says(PAGE, "10.0 ms")
        .omits(PAGE, "leads alone")
        .omits(PAGE, "is not separated from")
        .omits(PAGE, "little about solving")
        .omits(PAGE, "failed")
        .omits(PAGE, "udge’s")
        .omits(PAGE, "Nothing was timed");
    Site::of(&[race(&[("a.c", 10.0), ("b.c", 10.0), ("c.py", 40.0)], 12)])
        .says(PAGE, "No entry leads alone: a.c is not separated from b.c.")
        .omits(PAGE, "is the fastest");
    Site::of(&[race(&[("a.c", 0.8)], 12)]).says(PAGE, "little about solving").omits(PAGE, "is the fastest");
    Site::of(&[race(&[("a.c", 10.0)], 3)])
        .says(PAGE, "With only 3 passes")
        .omits(PAGE, "slower than")
        .omits(PAGE, "95%");
}

#[test]
fn failures_and_the_judges_limits_are_told() {
    let site = Site::of(&[changed(|race| {
        (race.programs[0].judge_memory_bytes, race.programs[1].judge_memory_bytes) =
            (Some(2 << 20), Some(3 << 20));
        let reason = Some("it printed nothing".into());
        race.programs.push(ProgramRecord {
            name: "c.go".into(),
            verdict: Judgement::Wrong,
            reason,
            ..Default::default()
        });
    })]);
    site.says(PAGE, "c.go failed the checks. b.py gave right answers, but went over a limit")
        .says(PAGE, "Wrong answer on case 1: it printed nothing.")
        .says(PAGE, "Peak memory 3.00 MiB, over the judge's 2 MiB.")
        .says(PAGE, "Peak memory 3.00 MiB, within the judge's 3 MiB.");
    Site::of(&[changed(|race| race.timing = None)])
        .says(PAGE, "Nothing was timed.")
        .omits(PAGE, "took turns");
}

#[test]
fn names_and_sources_stay_text() {
    const NAME: &str = "=1+1<img src=x>.c";
    for language in ["C", "Python"] {
        let mut record = race(&[(NAME, 10.0)], 12);
        let program = &mut record.race.as_mut().unwrap().programs[0];
        program.source =
            Some("#include <stdio.h>\n</code></pre><script>alert('\\한\0')</script> /* r#\"".into());
        (program.language, program.compiler) = (Some(language.into()), Some("<img src=y>".into()));
        let site = Site::of(&[record]);
        site.says(PAGE, "#include &lt;stdio.h&gt;\n&lt;/code&gt;&lt;/pre&gt;&lt;script&gt;alert(");
        assert!(!site.read(PAGE).contains("<img"));
        assert!(site.read("results.csv").contains(&format!("derby,flat,race,'{NAME},")));
        assert!(!site.read("results.csv").contains(",="));
    }
}

#[test]
fn it_joins_a_studys_site() {
    let site = Site::of(&[usual(), two()]);
    site.says("race/index.html", "a.c is the fastest").says(PAGE, "Which way is faster?");
    assert!(site.read(PAGE).contains("href=\"race/index.html\""));
    check_links(site.dir());
}

#[test]
fn its_record_is_worked_out_again_and_checked_on_loading() {
    let load = |record: Record| Record::from_json(&record.to_json());
    fn timing(race: &mut RaceRecord) -> &mut RaceTiming {
        race.timing.as_mut().unwrap()
    }
    assert_eq!(load(changed(|race| timing(race).overall.strategies.clear())).unwrap(), two());
    for damaged in [
        changed(|race| timing(race).workloads[0].strategies[0].samples_ns[3] = 0.0),
        changed(|race| timing(race).start_up.strategies[0].samples_ns.clear()),
        changed(|race| drop(timing(race).workloads[1].strategies.pop())),
        changed(|race| timing(race).workloads.clear()),
        changed(|race| race.programs[0].verdict = Judgement::Crash),
        changed(|race| race.programs[0].name = "a.c".into()),
        changed(|race| race.programs[0].name = "a".repeat(2000)),
        Record { passes: Vec::new(), ..two() },
    ] {
        assert!(load(damaged).is_err());
    }
}

#[test]
fn a_busy_machine_gets_the_studys_notice() {
    let mut record = two();
    Site::of(&[record.clone()]).omits(PAGE, "Noise.");
    record.passes[0].waiting_share = 0.5;
    record.derive();
    Site::of(&[record]).says(PAGE, "In 1 of 12 passes, other programs held the processor");
}
