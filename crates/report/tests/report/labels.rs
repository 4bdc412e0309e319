//! What runs are called, on the page and in their downloads.

use triathlon_record::{FileRecord, Record};

use crate::made_up::usual;
use crate::site::{Site, between, without_tags};

fn labels(change: fn(&mut Record)) -> Vec<String> {
    let mut first = usual();
    first.build.profile = "release, opt-level=3, lto=false, codegen-units=1".into();
    first.build.features = vec!["cli".into()];
    let mut second = Record { date: "2030-01-02T09:00:00Z".into(), ..first.clone() };
    change(&mut second);
    let page = Site::of(&[first, second]).read("index.html");
    let list = between(&page, "<ol class=\"runs\">", "</ol>").next().unwrap().to_owned();
    between(&list, "</a>", "</li>").map(|label| without_tags(label).trim().into()).collect()
}

#[test]
fn runs_are_named_by_what_differs_and_by_nothing_else() {
    assert_eq!(
        labels(|it| it.build.profile = it.build.profile.replace("false", "fat")),
        ["no LTO", "fat LTO"]
    );
    assert_eq!(
        labels(|it| it.build.profile += ", target-cpu=native"),
        ["default target-cpu", "target-cpu=native"]
    );
    assert_eq!(labels(|it| it.build.features.push("mimalloc".into())), ["no mimalloc", "mimalloc"]);
    assert_eq!(
        labels(|it| it.build.commit = Some("9cc81ea000".into())),
        ["commit 0123456, 2 January", "commit 9cc81ea, 2 January"]
    );
    assert_eq!(labels(|it| it.date = "2030-03-04T00:00:00Z".into()), ["2 January", "4 March"]);
    assert_eq!(labels(|_| {}), ["03:04:05 UTC", "09:00:00 UTC"]);
}

#[test]
fn a_label_of_the_users_comes_first() {
    assert_eq!(labels(|it| it.scope.label = Some("on battery".into()))[1], "on battery");
}

#[test]
fn downloads_are_named_after_their_run_and_carry_its_identity_and_pairs() {
    let mut other = usual();
    other.machine.processor = "Oat Burner".into();
    let site = Site::of(&[usual(), other]);
    let page = site.read("index.html");
    let mut names: Vec<_> = between(&page, "download=\"", "\"").collect();
    assert_eq!(names[0], format!("derby-{}.json", usual().id()));
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), 4);

    let csv = site.read("run-1/results.csv");
    let pair =
        csv.lines().find(|line| line.starts_with("race,flat,pair,walk,") && line.contains(",trot,")).unwrap();
    assert!(
        pair.contains(",4.0,3.96,4.04,") && pair.contains(&format!(",trot,true,,{},", usual().id())),
        "{pair}"
    );
    assert!(
        site.read("run-1/headline.svg")
            .contains("Hay Burner 2 (2 threads, avx512), rustc 1.95.0, commit 0123456, 2030-01-02")
    );
}

#[test]
fn a_users_file_is_marked_only_if_it_can_be_learned() {
    let with_file = |learnable, cases| {
        let mut record = usual();
        record.problems[0].workloads[1].file =
            Some(FileRecord { cases, bytes: 1500, hash: "abc".into(), learnable });
        Site::of(&[record])
    };
    let everything = |site: &Site| {
        let pages = site.files().into_iter().filter(|path| path.extension().is_some_and(|end| end == "html"));
        pages.map(|page| site.text(page.to_str().unwrap())).collect::<String>()
    };
    let (small, large) = (everything(&with_file(true, 16)), everything(&with_file(false, 20)));
    assert!(small.contains("Go by the first call, which takes 2.10 µs for gallop (warm, 100 ns)"));
    assert!(!small.contains("only the first") && large.contains("took only the first 16."));
    assert!(!large.contains("by heart") && !large.contains("small input"));
}
