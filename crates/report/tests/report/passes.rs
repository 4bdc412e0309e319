//! What the pages say of passes, first calls, and the limits of a verdict.

use triathlon_record::{Isolation, Notice, NoticeKind, Record};

use crate::made_up::{USUAL, changed, record, row, usual};
use crate::site::{RELEASED_JSON, Site, check_links};

#[test]
fn a_released_record_opens_whole_as_a_one_process_run() {
    let record = Record::from_json(RELEASED_JSON).unwrap();
    let site = Site::of(std::slice::from_ref(&record));
    check_links(site.dir());
    site.says("index.html", "all in one process")
        .says("index.html", "covers only what changes within one process");
    site.says("ddr", "All times were taken with one process and one code layout");
    site.says("ddr", ", for this build, in one process.");
    for title in [
        "Who wins where",
        "Workload by workload",
        "Parsing beside solving",
        "As the input changes",
        "Threads",
    ] {
        site.says("ddr", title);
    }
    site.omits("ddr", "first call").omits("ddr", "Range over").omits("ddr", "layouts");
}

#[test]
fn figures_have_only_the_digits_that_their_intervals_support() {
    let record = changed(|record| {
        row(record, "gallop").samples_ns = [[100.0; 3], [123.4; 3], [123.4; 3], [150.0; 3]].concat();
    });
    Site::of(&[record])
        .says("index.html", "gallop solves a case in 120 ns, 60× (50–80) faster than walk")
        .says("index.html", "With parsing that is 420 ns, or 8.5× the floor")
        .says("race", "8\u{a0}GB/s");
}

#[test]
fn the_first_call_stands_beside_the_warm_time() {
    let record = changed(|record| row(record, "trot").first_call.as_mut().unwrap().samples_ns.fill(50_000.0));
    Site::of(&[record])
        .says("race", "First call")
        .says("race", "2.00 µs → 50.0 µs")
        .says("race", "In a first call on flat, gallop leads, 4.76× (4.76–4.77) faster than walk.")
        .says("race", "The first call of walk is 5.00× (5.00–5.00) faster than that of trot.")
        .says("race", "In a first call, it is 5.00× (5.00–5.00) slower than walk.")
        .says("race", "hill4.00× faster2.50× faster")
        .says("race", "Once warm, gallop takes 400 ns for a single case, and 100 ns a case in a batch.");
}

#[test]
fn what_was_not_timed_is_not_mentioned() {
    let mut record = usual();
    let mut remove = |remove: fn(&mut triathlon_record::Row)| {
        record.problems[0]
            .workloads
            .iter_mut()
            .flat_map(|workload| &mut workload.strategies)
            .for_each(remove);
        Site::of(std::slice::from_ref(&record))
    };
    remove(|row| row.single_case = None).says("race", "first call").omits("race", "ingle case");
    remove(|row| row.first_call = None).omits("race", "irst call");
}

#[test]
fn a_first_call_that_ties_has_no_leader() {
    let record = changed(|record| row(record, "trot").first_call.as_mut().unwrap().samples_ns.fill(2100.0));
    Site::of(&[record])
        .says("race", "In a first call on flat, gallop shares the lead: it is not separated from trot.")
        .omits("race", "In a first call on flat, gallop leads");
}

#[test]
fn passes_are_called_layouts_only_if_they_were() {
    Site::of(&[usual()])
        .says("race", "Over the 12 layouts, the ratio between walk and trot spans 3.96–4.04 on flat")
        .says("race", "Range over layouts")
        .says("index.html", "12, each in fresh processes with a shuffled code layout")
        .says("index.html", "from one layout of the code in memory to another")
        .says("index.html", "on another day");
    Site::of(&[Record { isolation: Isolation::FreshProcesses, ..usual() }])
        .says("race", "Over the 12 passes")
        .says("race", "Range over passes")
        .omits("race", "layouts")
        .says("index.html", "does not cover the layout");
}

#[test]
fn a_lead_that_a_pass_reverses_says_so_wherever_it_is_stated() {
    const REVERSED: &str = "the lead is reversed in 1 of 12 passes.";
    Site::of(&[usual()]).omits("index.html", "the lead ").omits("race", "the lead is");
    let record = changed(|record| {
        row(record, "walk").samples_ns[5] = 50.0;
        record.problems[0].sweeps[0].curves[1].points[1].samples_ns[5] = 900.0;
    });
    Site::of(&[record])
        .says("index.html", &format!("On flat, {REVERSED}"))
        .omits("index.html", &format!("On hill, {REVERSED}"))
        .says("index.html", &format!("faster than walk, though {REVERSED}"))
        .says("race", &format!("For gallop against walk on flat, {REVERSED}"))
        .says("race", &format!("move at once. However, {REVERSED}"))
        .says(
            "race",
            &format!("(furlongs: 100), trot leads, 4.00× (4.00–4.00) faster than walk, though {REVERSED}"),
        )
        .says("race", &format!("between 1 and 100 furlongs. At 100, {REVERSED}"));
}

#[test]
fn verdicts_are_qualified_unless_the_layouts_were_shuffled() {
    Site::of(&[usual()]).omits("index.html", "this build").omits("race", "this build");
    let site = Site::of(&[Record { isolation: Isolation::FreshProcesses, ..usual() }]);
    for page in ["index.html", "race.html"] {
        site.says(page, "All times were taken with one code layout");
    }
    for verdict in [
        "every workload timed, by 4.00× (3.96–4.04)",
        "gallop leads on every workload timed",
        "(79.2–80.8) faster than walk",
        "a case, 20.0× (20.0–20.0) faster than trot",
        "On flat, trot is 4.00× (3.96–4.04) faster than walk",
        "than that of trot",
        "(furlongs: 1), walk leads, 4.00× (4.00–4.00) faster than trot",
        "trot overtakes walk between 1 and 100 furlongs",
        "show no gain at 1",
        "slower than 1",
        "faster than avx2",
        "on distinct cases",
    ] {
        site.says("race", &format!("{verdict}, for this build"));
    }
}

#[test]
fn the_headline_gives_the_range_over_workloads() {
    Site::of(&[record(USUAL, [4000.0, 2000.0, 100.0])])
        .says("index.html", "on every workload timed, by 2.00× (1.98–2.02) to 4.00× (3.96–4.04).");
}

#[test]
fn a_wrong_answer_has_a_banner_on_every_page() {
    let mut wrong = usual();
    let (message, next_step) = ("`canter` fell at the first fence".into(), "Fix it.".into());
    wrong.notices.push(Notice { kind: NoticeKind::Wrong, message, next_step });
    let site = Site::of(&[usual(), wrong]);
    for page in ["index.html", "run-2/index.html", "run-2/race.html", "run-2/race.sweeps.html"] {
        site.says(page, "Wrong answer in run 2. canter fell at the first fence.");
    }
    site.omits("run-1/index.html", "Wrong").omits("run-1/race", "Wrong").omits("index.html", "in run 1.");
}

#[test]
fn pages_name_their_own_program_and_a_judge_only_if_there_is_one() {
    let mut record = usual();
    record.problems[0].workloads[0].name = "it's flat".into();
    let (one, both) = (Site::of(&[record.clone()]), Site::of(&[usual(), usual()]));
    for page in [one.read("index.html"), one.read("race.html"), both.read("index.html")] {
        assert!(page.contains("· derby</title>") && !page.contains("triathlon"));
        assert!(!page.to_lowercase().contains("judge"));
    }
    one.says("race", "derby gen race --workload &quot;it's flat&quot; --seed 0 | derby solve race --trace");
    record.problems[0].judge_number = Some(7);
    Site::of(&[record]).says("race", "Online Judge 7").says("index.html", "1 judge problem");
}
