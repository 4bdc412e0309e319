//! The page of a comparison of builds, alone and in a study's site.

use triathlon_record::{Record, Side, VersusBenchmark, VersusKind, VersusRecord};

use crate::made_up::{steady, usual};
use crate::site::{Site, check_links};

/// The times of `walk` and of `trot`, in the default build and with LTO.
fn builds(walk: [f64; 2], trot: [f64; 2]) -> Record {
    let benchmark = |(name, times): (&str, [f64; 2])| VersusBenchmark {
        problem: "race".into(),
        workload: "flat".into(),
        name: name.into(),
        samples_ns: times.map(steady).into(),
        ..Default::default()
    };
    let mut record = usual();
    record.problems[0].workloads.clear();
    record.problems[0].sweeps.clear();
    record.versus = Some(VersusRecord {
        kind: VersusKind::Builds,
        sides: ["the default", "<LTO>"]
            .map(|label| Side { label: label.into(), ..Default::default() })
            .into(),
        benchmarks: [("walk", walk), ("trot", trot)].map(benchmark).into(),
    });
    record
}

#[test]
fn the_winner_is_said_to_hold_only_if_it_wins_in_every_build() {
    let page = |walk| Site::of(&[builds(walk, [100.0; 2])]);
    page([200.0, 150.0])
        .says("index.html", "The winner holds. In every build, trot is faster on flat, by 1.50× to 2.00×.");
    page([200.0, 50.0])
        .says("index.html", "The winner changes. On flat, trot is faster with the default (2.00×); walk is faster with &lt;LTO&gt; (2.00×).")
        .omits("index.html", "In every build");
    page([200.0, 100.0])
        .says("index.html", "not every build shows one. On flat, trot is faster with the default (2.00×); the two are not separated with")
        .omits("index.html", "The winner holds");
    page([100.0; 2]).says("index.html", "Too close to call in every build.").omits("index.html", "is faster");
}

#[test]
fn gains_and_losses_are_named_only_where_there_are_any() {
    Site::of(&[builds([200.0, 100.0], [100.0, 110.0])])
        .says(
            "index.html",
            "1 of 2 benchmarks is faster. The greatest gain is that of walk on race flat, at 2.00×",
        )
        .says("index.html", "The greatest loss is that of trot on race flat, at 1.10×");
    Site::of(&[builds([200.0, 100.0], [100.0; 2])])
        .says("index.html", "None is shown to be slower.")
        .omits("index.html", "greatest loss");
    Site::of(&[builds([200.0; 2], [100.0; 2])])
        .says("index.html", "No benchmark is shown to change.")
        .omits("index.html", "greatest");
}

#[test]
fn beside_a_study_it_is_a_linked_page_and_no_second_run() {
    let compared = builds([200.0; 2], [100.0; 2]);
    let site = Site::of(&[usual(), compared.clone()]);
    site.omits("index.html", "side by side")
        .says("builds/index.html", "Does the answer hold under other builds?");
    assert!(site.read("race.html").contains("href=\"builds/index.html\""));
    assert_eq!(Record::load(&site.dir().join("builds")).unwrap(), compared);
    check_links(site.dir());
    check_links(Site::of(&[compared.clone(), compared.clone()]).dir());
    check_links(Site::of(&[usual(), compared, usual()]).dir());
}

#[test]
fn two_revisions_get_their_tally() {
    let mut record = builds([200.0, 100.0], [100.0; 2]);
    record.versus.as_mut().unwrap().kind = VersusKind::Revisions;
    Site::of(&[record])
        .says("index.html", "0 slower, 1 faster and 1 unchanged.")
        .omits("index.html", "winner");
}
