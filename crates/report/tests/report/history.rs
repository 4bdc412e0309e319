//! The history: its steps, its breaks, and how it is carried forward.

use triathlon_record::Record;
use triathlon_record::history::{History, RunSummary};
use triathlon_report as report;

use crate::made_up::{USUAL, record, row};
use crate::site::{RELEASED_JSON, Site, check_links};

/// A run of its own commit on each day, with `trot`'s time on `flat` and its instructions there.
fn runs(trots: &[(f64, f64)]) -> Vec<Record> {
    let run = |(day, &(time, instructions)): (usize, &(f64, f64))| {
        let mut record = record([USUAL[0], time, USUAL[2]], USUAL);
        record.date = format!("2030-01-{:02}T00:00:00Z", day + 1);
        record.build.commit = Some(format!("c0ffee{day}"));
        row(&mut record, "trot").counts.as_mut().unwrap().instructions = instructions;
        record
    };
    trots.iter().enumerate().map(run).collect()
}

fn history(records: &[Record]) -> History {
    History::new(records.iter().filter_map(RunSummary::of))
}

fn site(records: &[Record]) -> Site {
    let site = Site::empty();
    report::Site { records: &[], history: Some(&history(records)) }.write(site.dir()).unwrap();
    site
}

const LOW: (f64, f64) = (2000.0, 100.0);
const SLOWER: (f64, f64) = (2400.0, 100.0);

#[test]
fn a_step_in_instructions_is_marked_with_its_commit_and_vouches_for_the_ratio() {
    site(&runs(&[LOW, (2400.0, 110.0)]))
        .says("index.html", "The figures take 2 steps.")
        .says("index.html", "race/flat/trotinstructions+10.0%commit c0ffee1, 2030-01-02commit c0ffee0")
        .says("index.html", "race/flat/trotratio+20.0%");
    site(&runs(&[LOW, (2000.0, 101.0)])).says("index.html", "No figure takes a step.");
}

#[test]
fn a_ratio_by_itself_steps_only_if_it_stays_and_the_source_changed() {
    site(&runs(&[LOW, LOW, LOW, SLOWER, SLOWER, SLOWER]))
        .says("index.html", "The figures take 1 step.")
        .says("index.html", "ratio+20.0%commit c0ffee3");
    site(&runs(&[LOW, LOW, LOW, SLOWER, LOW, LOW])).says("index.html", "No figure takes a step.");
    let mut same_source = runs(&[LOW, LOW, SLOWER, SLOWER]);
    same_source.iter_mut().for_each(|record| record.build.commit = None);
    site(&same_source).says("index.html", "No figure takes a step.");
}

#[test]
fn a_line_breaks_and_takes_no_step_where_machine_compiler_or_input_changed() {
    type Change = fn(&mut Record);
    let changes: [(Change, &str); 3] = [
        (|record| record.machine.processor = "Oat Burner".into(), "the machine is Oat Burner"),
        (|record| record.build.compiler = "rustc 2".into(), "the compiler is rustc 2"),
        (|record| record.problems[0].workloads[0].input_hash = "new".into(), "race/flat has another input"),
    ];
    for (change, cause) in changes {
        let mut records = runs(&[LOW, LOW, (4000.0, 200.0), LOW]);
        change(&mut records[2]);
        let history = history(&records);
        let timeline = history.timeline();
        let trot = timeline
            .tracks
            .iter()
            .find(|track| (track.workload, track.name) == ("race/flat", "trot"))
            .unwrap();
        assert_eq!(trot.instructions.iter().map(Vec::len).collect::<Vec<_>>(), [2, 1, 1]);
        site(&records).says("index.html", "No figure takes a step.").says("index.html", cause);
    }
    site(&runs(&[LOW; 3])).omits("index.html", "Where lines break");
}

#[test]
fn two_machines_that_run_every_commit_get_a_line_each() {
    let (here, mut there) = (runs(&[LOW; 3]), runs(&[(4000.0, 200.0); 3]));
    there.iter_mut().for_each(|record| record.machine.processor = "Oat Burner".into());
    let records = [here, there].concat();
    let history = history(&records);
    let timeline = history.timeline();
    assert_eq!(timeline.places.len(), 3);
    assert!(timeline.tracks.iter().all(|track| track.instructions.iter().map(Vec::len).eq([3, 3])));
    site(&records).says("index.html", "No figure takes a step.").omits("index.html", "Where lines break");
}

#[test]
fn a_sites_history_is_read_again_with_new_and_released_records() {
    let mut records = runs(&[LOW; 4]);
    records[3].scope.finished = false;
    let kept = Site::empty();
    kept.put("history.json", &site(&records[..2]).read("history.json"));
    for (folder, record) in ["a", "b", "c"].into_iter().zip(&records[1..]) {
        kept.put(&format!("{folder}/results.json"), &record.to_json());
    }
    kept.put("released/results.json", RELEASED_JSON);
    kept.put("cut/results.json", "{");
    let (loaded, faults) = History::load(kept.dir()).unwrap();
    assert_eq!(loaded.runs()[1..], *history(&records[..3]).runs());
    assert!(loaded.runs()[0].workloads[0].rows.iter().any(|row| row.1.is_some()));
    assert!(matches!(&faults[..], [fault] if fault.path.ends_with("cut/results.json")));

    let site = Site::empty();
    report::Site { records: &records[..1], history: Some(&loaded) }.write(site.dir()).unwrap();
    assert!(site.read("index.html").contains("href=\"history.html\""));
    check_links(site.dir());
}

#[test]
fn a_study_links_the_history_from_its_second_run_on() {
    let root = Site::empty();
    let has_link = |record: &Record| {
        let folders =
            report::RunFolders { site: root.dir().into(), runs: root.dir().join("runs"), previous: None };
        report::Destination::claim(folders, &["race"]).unwrap().save(record).unwrap();
        root.read("index.html").contains("href=\"history.html\"")
    };
    assert_eq!(runs(&[LOW; 2]).iter().map(has_link).collect::<Vec<_>>(), [false, true]);
    root.says("history.html", "2 runs, 2030-01-01 to 2030-01-02.");
}
