//! The README shows what the reference run measured.
#![cfg(feature = "report")]

use std::fs;
use std::path::Path;

use triathlon::record::Record;
use triathlon::report::{update_readme, write_site};

const REDRAW: &str = "cargo run --release -- report reports/reference reports/reference/builds --out reports/reference --readme README.md";

#[test]
fn the_readme_and_its_chart_match_the_reference_record() {
    let (project, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let record = Record::load(&project.join("reports/reference")).unwrap();
    let (site, readme) = (copy.path().join("reports/reference"), copy.path().join("README.md"));
    fs::copy(project.join("README.md"), &readme).unwrap();
    write_site(std::slice::from_ref(&record), &site).unwrap();
    update_readme(&record, &site, &readme).unwrap();

    for file in ["README.md", "reports/reference/headline.svg", "reports/reference/results.csv"] {
        let [committed, fresh] =
            [project, copy.path()].map(|root| fs::read_to_string(root.join(file)).unwrap());
        assert!(
            committed.lines().eq(fresh.lines()),
            "{file} has drifted from the reference record. Run: {REDRAW}"
        );
    }
}

#[test]
fn the_reference_run_has_no_notice_of_noise() {
    let record = Record::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("reports/reference")).unwrap();
    assert_eq!(record.noise().next(), None);
}

#[test]
fn the_reference_site_is_under_five_megabytes() {
    let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("reports/reference");
    let files = [site.join("builds"), site].into_iter().flat_map(|dir| fs::read_dir(dir).unwrap());
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 5_000_000, "{bytes} bytes");
}
