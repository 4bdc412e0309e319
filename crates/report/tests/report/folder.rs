//! The output folder may hold other people's files.

use std::fs;

use triathlon_record::Record;
use triathlon_report::{Error, write_site};

use crate::made_up::{SWAPPED, record, usual};
use crate::site::Site;

fn later() -> Record {
    Record { date: "2031-01-01T00:00:00Z".into(), ..record(SWAPPED, SWAPPED) }
}

#[test]
fn a_file_in_the_way_stops_everything() {
    for name in
        ["index.html", "race.html", "results.json", "results.csv", "headline.svg", ".triathlon-report"]
    {
        let site = Site::empty();
        site.put(name, "mine");
        assert!(
            matches!(write_site(&[usual()], site.dir()), Err(Error::NotOurs(path)) if path.ends_with(name))
        );
        assert_eq!((site.files().len(), site.read(name)), (1, "mine".into()));
    }
}

#[test]
fn a_report_replaces_its_own_files_and_no_others() {
    let site = Site::of(&[usual(), later(), usual()]);
    site.put("notes.txt", "mine");
    site.put("run-2/race.html", "edited");
    write_site(&[later()], site.dir()).unwrap();
    site.says("index.html", "walk is faster");
    assert_eq!([site.read("notes.txt"), site.read("run-2/race.html")], ["mine", "edited"]);
    assert!(!site.dir().join("run-1").exists() && !site.dir().join("run-2/index.html").exists());

    site.put("index.html", "edited");
    assert!(matches!(write_site(&[usual()], site.dir()), Err(Error::NotOurs(_))));
}

#[test]
fn a_record_in_the_folder_is_used_but_not_taken_over() {
    let (site, compact) = (Site::empty(), serde_json::to_string(&usual()).unwrap());
    site.put("results.json", &compact);
    write_site(&[usual()], site.dir()).unwrap();
    assert!(write_site(&[later()], site.dir()).is_err());
    assert_eq!(site.read("results.json"), compact);
}

#[test]
fn a_record_that_may_be_the_source_is_not_removed() {
    let site = Site::of(&[usual()]);
    write_site(&[usual(), later()], site.dir()).unwrap();
    assert_eq!(Record::load(site.dir()).unwrap(), usual());
    assert!(!site.dir().join("race.html").exists());
}

#[test]
fn a_copied_record_is_archived_before_it_is_replaced_or_removed() {
    for earlier in [vec![usual()], vec![later(), usual()]] {
        let site = Site::of(&earlier);
        write_site(&[later()], site.dir()).unwrap();
        assert_eq!(site.read("runs/2030-01-02T03-04-05Z/results.json"), usual().to_json());
    }
    let site = Site::of(&[usual()]);
    write_site(&[usual()], site.dir()).unwrap();
    assert!(!site.dir().join("runs").exists());
}

#[test]
fn a_copied_record_that_does_not_load_is_neither_replaced_nor_removed() {
    let newer = Record { version: 99, ..usual() };
    let site = Site::of(std::slice::from_ref(&newer));
    assert!(matches!(write_site(&[later()], site.dir()), Err(Error::Unloadable(_))));
    write_site(&[later(), later()], site.dir()).unwrap();
    assert_eq!(site.read("results.json"), newer.to_json());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    for (name, target) in [("index.html", "absent.html"), ("run-1", ""), (".triathlon-report", "absent")] {
        let (site, elsewhere) = (Site::empty(), Site::empty());
        std::os::unix::fs::symlink(elsewhere.dir().join(target), site.dir().join(name)).unwrap();
        assert!(matches!(write_site(&[usual(), later()], site.dir()), Err(Error::NotOurs(_))), "{name}");
        assert!(elsewhere.files().is_empty());
    }
}

#[test]
fn an_edited_list_reaches_nothing_outside_the_folder() {
    let outer = Site::of(&[usual()]);
    let list = outer.read(".triathlon-report").replace(" race.html", " ../race.html");
    outer.put("inner/.triathlon-report", &list);
    write_site(&[usual()], &outer.dir().join("inner")).unwrap();
    assert!(fs::exists(outer.dir().join("race.html")).unwrap());
}
