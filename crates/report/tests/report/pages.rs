//! Links, odd records, and text that must stay text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use triathlon_record::{Control, Notice, NoticeKind, Record};
use triathlon_report::{update_readme, write_site};

use crate::made_up::{CRITERION_PAGE, SWAPPED, record, row, steady, usual};
use crate::site::{Site, TOPICS, between, check_links};

/// The record with `change` applied to every part of its JSON, innermost first.
fn edited(record: &Record, change: &mut impl FnMut(&str, &mut Value)) -> Record {
    fn visit(key: &str, value: &mut Value, change: &mut impl FnMut(&str, &mut Value)) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(key, item, change)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| visit(key, field, change)),
            _ => {}
        }
        change(key, value);
    }
    let mut json = serde_json::to_value(record).unwrap();
    visit("", &mut json, change);
    serde_json::from_value(json).unwrap()
}

#[test]
fn every_link_works() {
    check_links(Site::of(&[usual()]).dir());
    check_links(Site::of(&[usual(), record(SWAPPED, SWAPPED), Record::default()]).dir());
}

#[test]
fn every_chart_of_a_problem_has_its_command() {
    let site = Site::of(&[usual()]);
    let page = TOPICS.map(|topic| site.read(&format!("race{topic}.html"))).concat();
    let figures: Vec<_> = between(&page, "<figure>", "</figure>").collect();
    assert!(figures.iter().all(|figure| figure.contains("Reproduce: <code>")));
    assert_eq!(figures.concat().matches("class=\"chart").count(), page.matches("class=\"chart").count());
}

#[test]
fn criterion_is_linked_only_where_its_page_is_in_the_site() {
    let site = Site::of(&[usual()]);
    site.omits("race", "Criterion’s pages");
    site.put(CRITERION_PAGE, "");
    write_site(&[usual()], site.dir()).unwrap();
    for page in ["race.workloads.html", "race.source.html"] {
        assert!(site.read(page).contains(&format!("href=\"{CRITERION_PAGE}\"")));
        site.omits(page, "one iteration");
        let mut batched = usual();
        row(&mut batched, "gallop").memory.as_mut().unwrap().cases = 256;
        write_site(&[batched], site.dir()).unwrap();
        site.says(page, "one iteration is 256 cases.");
        write_site(&[usual()], site.dir()).unwrap();
    }

    let mut record = usual();
    row(&mut record, "walk").criterion.as_mut().unwrap().page = Some(format!("../{CRITERION_PAGE}"));
    row(&mut record, "trot").criterion.as_mut().unwrap().page =
        site.dir().join(CRITERION_PAGE).to_str().map(String::from);
    write_site(&[record], &site.dir().join("inner")).unwrap();
    site.omits("inner/race", "Criterion’s pages");
}

#[test]
fn text_from_a_record_stays_text() {
    const ODD: &str = "=1+1 `</text></svg><img alt=\"x\" onerror='y'>&\u{1}|/../";
    let prefix = &mut |key: &str, value: &mut Value| match value {
        Value::String(text) if !["kind", "mark", "saves", "isolation"].contains(&key) => {
            text.insert_str(0, ODD)
        }
        _ => {}
    };
    let records = [edited(&usual(), prefix), edited(&record(SWAPPED, SWAPPED), prefix)];
    let site = Site::empty();
    write_site(&records, &site.dir().join("both")).unwrap();
    write_site(&records[..1], &site.dir().join("one")).unwrap();
    site.put("README.md", "<!-- headline --><!-- /headline -->");
    update_readme(&records[0], &site.dir().join("one"), &site.dir().join("README.md")).unwrap();
    check_links(site.dir());

    site.says("one/index.html", "&lt;img alt=&quot;x&quot;");
    let files_of_runs = 3 * (4 + TOPICS.len()) + 4;
    assert_eq!(site.files().len(), files_of_runs, "{:?}", site.files());
    for path in site.files() {
        let text = std::fs::read_to_string(&path).unwrap();
        match path.extension().and_then(|end| end.to_str()) {
            Some("html") => assert!(!text.contains("<img") && !text.contains("alt=\""), "{path:?}"),
            Some("svg") => assert!(!text.contains("<img") && !text.contains('\u{1}'), "{path:?}"),
            Some("csv") => assert!(text.contains("'=1+1") && !text.contains("\"=1+1"), "{path:?}"),
            Some("md") => {
                assert!(!text.replace("\\<", "").contains("<img") && text.contains("\\|"), "{text}")
            }
            _ => {}
        }
    }
}

#[test]
fn a_problem_can_not_take_the_name_of_another_file() {
    let mut record = usual();
    let problem = record.problems.remove(0);
    for name in ["index", "../up", "race", "race", "race.steps", ""] {
        record.problems.push(problem.clone());
        record.problems.last_mut().unwrap().name = name.into();
    }
    let site = Site::of(&[record]);
    site.says("index.html", "Which way is faster?");
    assert_eq!(site.files().len(), 6 * TOPICS.len() + 5);
    check_links(site.dir());
}

#[test]
fn a_quick_filtered_or_unfinished_run_says_so_on_every_page() {
    let mut record = usual();
    Site::of(&[record.clone()]).omits("index.html", "Details");
    (record.scope.quick, record.scope.finished, record.scope.filter) = (true, false, Some("flat".into()));
    record.notices.push(Notice {
        kind: NoticeKind::Skipped,
        message: "no valgrind".into(),
        next_step: "install it".into(),
    });
    record.problems[0].workloads[0].control =
        Some(Control { strategy: "trot".into(), samples_ns: steady(2400.0), ..Default::default() });
    record.derive();
    let site = Site::of(&[record]);
    for page in &[&TOPICS.map(|topic| format!("race{topic}.html"))[..], &["index.html".into()]].concat() {
        site.says(page, "did not finish")
            .says(page, "quick run")
            .says(page, "match flat")
            .says(page, "Noise")
            .says(page, "skipped");
    }
    site.says("index.html", "No valgrind. Install it.").says("race", "trot came out at 1.20×");
}

#[test]
fn a_record_with_nothing_measured_says_so() {
    Site::of(&[Record::default()]).says("index.html", "Nothing was measured");
    let mut record = usual();
    record.problems[0].workloads.clear();
    Site::of(&[record])
        .says("index.html", "Not measured.")
        .says("race", "The strategies")
        .omits("race", "The climb");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_record_with_any_parts_missing_renders(drops in prop::collection::vec(prop::bool::weighted(0.15), 97)) {
        let mut drops = drops.into_iter().cycle();
        let mut drop = || drops.next().unwrap();
        let optional = ["counts", "memory", "floor_ns", "step"];
        let record = edited(&usual(), &mut |key, value| match value {
            Value::Array(items) if items.iter().all(Value::is_object) => items.retain(|_| !drop()),
            Value::Object(_) if optional.contains(&key) && drop() => *value = Value::Null,
            _ => {}
        });
        let site = Site::of(&[record, usual()]);
        check_links(site.dir());
        for page in site.files().iter().filter(|path| path.extension().is_some_and(|end| end == "html")) {
            let text = site.text(page.to_str().unwrap());
            prop_assert!(["NaN", "inf×", " .", "is ."].iter().all(|fault| !text.contains(fault)), "{text}");
        }
    }

    #[test]
    fn figures_of_any_size_render(powers in prop::collection::vec(prop_oneof![-300..300, -3..9], 31)) {
        let mut powers = powers.into_iter().cycle();
        let record = edited(&usual(), &mut |_, value| {
            if value.is_f64() {
                *value = 10f64.powi(powers.next().unwrap()).into();
            }
        });
        check_links(Site::of(&[record]).dir());
    }
}
