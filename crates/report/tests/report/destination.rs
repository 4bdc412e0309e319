//! A running study saves often, and no finished record is lost by it.

use std::fs;

use triathlon_record::Record;
use triathlon_report::{Destination, Error, RunFolders, write_site};

use crate::made_up::usual;
use crate::site::{RELEASED_CSV, RELEASED_JSON, Site};

fn claim(root: &Site, with_previous: bool) -> Result<Destination, Error> {
    let [site, runs, previous] = ["site", "runs", "previous"].map(|name| root.dir().join(name));
    Destination::claim(RunFolders { site, runs, previous: with_previous.then_some(previous) }, &["race"])
}

fn of_day(day: u32, finished: bool) -> Record {
    let mut record = Record { date: format!("2030-01-0{day}T03:04:05Z"), ..usual() };
    record.scope.finished = finished;
    record
}

/// Saves as a study does: first no figures, then some, then the record as it ends.
fn run(root: &Site, with_previous: bool, record: &Record) {
    let mut destination = claim(root, with_previous).unwrap();
    let mut partial = record.clone();
    partial.scope.finished = false;
    for state in [&Record { problems: Vec::new(), passes: Vec::new(), ..partial.clone() }, &partial, record] {
        assert_eq!(destination.save(state).unwrap(), root.dir().join("site/index.html"));
    }
}

fn load(root: &Site, folder: &str) -> Record {
    Record::load(&root.dir().join(folder)).unwrap()
}

fn kept(root: &Site) -> Vec<String> {
    let folders = fs::read_dir(root.dir().join("runs")).unwrap();
    let mut names: Vec<_> =
        folders.map(|folder| folder.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// What the released `cargo bench` leaves, without the pages.
fn released() -> Site {
    let root = Site::empty();
    let list = "# The files that triathlon wrote here, and may replace.\nmeasured results.csv\nmeasured results.json\n";
    root.put("site/.triathlon-report", list);
    root.put("site/results.json", RELEASED_JSON);
    root.put("site/results.csv", RELEASED_CSV);
    root
}

#[test]
fn latest_is_the_last_run_and_previous_the_last_finished_one_before_it() {
    let root = Site::empty();
    run(&root, true, &of_day(1, true));
    assert!(!root.dir().join("previous").exists());
    for (day, finished, previous) in [(2, true, 1), (3, false, 2), (4, false, 2), (5, true, 2), (6, true, 5)]
    {
        run(&root, true, &of_day(day, finished));
        assert_eq!(
            [load(&root, "site"), load(&root, "previous")],
            [of_day(day, finished), of_day(previous, true)]
        );
    }
    assert_eq!(kept(&root), [1, 2, 5, 6].map(|day| format!("2030-01-0{day}T03-04-05Z")));
    assert_eq!(root.read("runs/2030-01-01T03-04-05Z/results.csv"), of_day(1, true).to_csv());
}

#[test]
fn without_previous_only_a_finished_record_replaces_a_finished_one() {
    let root = Site::empty();
    run(&root, false, &of_day(1, false));
    root.says("site/index.html", "did not finish");
    run(&root, false, &of_day(2, true));
    let page = root.read("site/index.html");
    run(&root, false, &of_day(3, false));
    assert_eq!((load(&root, "site"), root.read("site/index.html")), (of_day(2, true), page));
    assert_eq!(load(&root, "runs/2030-01-03T03-04-05Z"), of_day(3, false));

    run(&root, false, &of_day(4, true));
    assert_eq!(
        [load(&root, "site"), load(&root, "runs/2030-01-04T03-04-05Z")],
        [of_day(4, true), of_day(4, true)]
    );
    assert_eq!(kept(&root).len(), 3);
}

#[test]
fn two_runs_in_one_second_are_both_kept() {
    for with_previous in [false, true] {
        let (root, mut other) = (Site::empty(), of_day(1, true));
        other.scope.quick = true;
        run(&root, with_previous, &of_day(1, true));
        run(&root, with_previous, &other);
        let records: Vec<_> = kept(&root).iter().map(|name| load(&root, &format!("runs/{name}"))).collect();
        assert_eq!(records, [of_day(1, true), other]);
    }
}

#[test]
fn records_of_the_released_version_are_kept_byte_for_byte() {
    let (root, older) = (released(), RELEASED_JSON.replacen("2027-01-02", "2026-01-02", 1) + "\n\n");
    root.put("previous/results.json", &older);
    root.put("previous/results.csv", RELEASED_CSV);
    run(&root, true, &of_day(1, false));
    let files = kept(&root)
        .into_iter()
        .map(|name| ["json", "csv"].map(|end| root.read(&format!("runs/{name}/results.{end}"))));
    let with_csv = |json: &str| [json.to_owned(), Record::from_json(json).unwrap().to_csv()];
    assert!(files.eq([with_csv(&older), with_csv(RELEASED_JSON)]));
    assert!(root.read("previous/results.json") == RELEASED_JSON);
}

#[test]
fn a_claim_changes_nothing() {
    let root = released();
    let before = root.contents();
    claim(&root, true).unwrap();
    assert!(root.contents() == before);
}

#[test]
fn a_file_in_the_way_is_found_before_the_run_begins() {
    let pages = ["site/index.html", "site/race.html", "site/race.sweeps.html", "site/headline.svg", "runs"];
    let records = ["site/results.json", "site/results.csv", "previous/results.json", "previous/results.csv"];
    for name in pages.into_iter().chain(records) {
        for root in [Site::empty(), released()] {
            root.put(name, "mine");
            let before = root.contents();
            let error = claim(&root, true).err().expect(name).to_string();
            assert!(error.contains("is in the way") && root.contents() == before, "{name}: {error}");
        }
    }
}

#[test]
fn a_report_spares_what_a_run_left_but_can_redraw_it() {
    let measured = Site::empty();
    run(&measured, false, &of_day(1, true));
    for root in [released(), measured] {
        let (site, record, json) =
            (root.dir().join("site"), load(&root, "site"), root.read("site/results.json"));
        write_site(std::slice::from_ref(&record), &site).unwrap();
        assert!(root.read("site/results.json") == json);
        let same_date = Record { date: record.date.clone(), problems: Vec::new(), ..usual() };
        assert!(matches!(write_site(&[same_date], &site), Err(Error::OtherRun(_))));
        write_site(&[usual(), usual()], &site).unwrap();
        assert!(root.read("site/results.json") == json && root.read("site/results.csv") == record.to_csv());

        root.put("site/results.csv", "edited");
        assert!(matches!(write_site(std::slice::from_ref(&record), &site), Err(Error::NotOurs(_))));
        root.put("site/results.json", r#"{"version": 99}"#);
        assert!(matches!(write_site(&[record], &site), Err(Error::Unloadable(_))));
        write_site(&[usual(), usual()], &site).unwrap();
        assert_eq!(
            [root.read("site/results.json"), root.read("site/results.csv")],
            [r#"{"version": 99}"#, "edited"]
        );
    }
}

#[test]
fn a_claimed_folder_is_refused_to_others_until_it_is_released() {
    let root = released();
    let mut first = claim(&root, true).unwrap();
    first.save(&of_day(1, false)).unwrap();
    assert!(matches!(claim(&root, false), Err(Error::InUse(_))));
    for folder in ["site", "previous"] {
        assert!(matches!(write_site(&[usual()], &root.dir().join(folder)), Err(Error::InUse(_))));
    }
    drop(first);
    assert!(claim(&root, true).is_ok());
}

#[test]
fn a_finished_record_is_kept_even_if_its_site_is_blocked() {
    let root = Site::empty();
    let mut destination = claim(&root, true).unwrap();
    destination.save(&of_day(1, false)).unwrap();
    root.put("site/results.csv", "edited");
    root.put("site/race.html", "edited");
    assert!(matches!(destination.save(&of_day(1, true)), Err(Error::NotOurs(_))));
    assert_eq!(load(&root, "runs/2030-01-01T03-04-05Z"), of_day(1, true));
    assert_eq!(root.read("site/results.csv"), "edited");
}

#[test]
fn the_drafts_of_a_killed_run_are_cleared_away() {
    let root = released();
    for draft in ["site/.triathlon-draft", "previous/.triathlon-draft", "runs/.triathlon-draft/results.json"]
    {
        root.put(draft, RELEASED_JSON);
    }
    run(&root, true, &of_day(1, true));
    assert_eq!(kept(&root).len(), 2);
    assert!(root.files().iter().all(|path| !path.to_string_lossy().contains("draft")));
}
