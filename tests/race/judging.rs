//! What a race makes of memory, of the empty song, and of a failure that it has met.

use serde_json::json;

use crate::{BRIEF, Track};

#[test]
fn failing_only_on_the_empty_song_earns_a_note() {
    for (mistake, what) in
        [("first-arrow-assumed", "it ended with"), ("empty-song-is-unreached", "not the answer")]
    {
        let finding = Track::new().race("ddr", mistake, BRIEF);
        assert_eq!(finding["verdict"], "accepted");
        let note = finding["notes"][0].as_str().unwrap();
        assert!(note.contains("the empty song") && note.contains(what), "{note}");
    }
    assert_eq!(Track::new().race("ddr", "none", BRIEF)["notes"], json!([]));
}

#[test]
fn a_fault_is_not_shrunk_into_the_empty_song() {
    assert_eq!(Track::new().race("ddr", "second-arrow-assumed", BRIEF)["input"], "1 0\n");
}

#[test]
fn a_brief_spike_of_memory_is_caught() {
    let finding = Track::new().race("marble", "spikes", &["--memory-limit", "8"]);
    assert_eq!([&finding["verdict"], &finding["passed"]], [&json!("crash"), &json!(0)]);
    assert!((100..110).contains(&(finding["peak_memory_bytes"].as_u64().unwrap() >> 20)), "{finding}");
}

/// The race itself holds far more than 4 MiB by the time that it has made fireball's largest cases.
#[cfg(target_os = "linux")]
#[test]
fn the_peak_is_the_programs_own() {
    let finding = Track::new().race("fireball", "none", &[BRIEF, &["--memory-limit", "4"]].concat());
    assert_eq!(finding["verdict"], "accepted", "{finding}");
    assert!(finding["peak_memory_bytes"].as_u64().unwrap() > 1 << 20);
    assert_eq!(finding["judge"]["memory_bytes"], 512 << 20);
    assert_eq!(finding["judge"]["time_ns"], 1_000_000_000);
    assert_eq!(finding["judge"]["within_memory"], true);
}

#[test]
fn unknown_limits_are_not_spoken_of() {
    let output = Track::new().command("marble", "none", BRIEF).output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(shown.contains("Peak memory") && !shown.contains("judge"), "{shown}");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_intermittent() {
    let finding = Track::new().race("ddr", "fails-on-every-third-run", BRIEF);
    assert_eq!([&finding["verdict"], &finding["intermittent"]], [&json!("crash"), &json!(true)]);
    assert!(finding["reason"].as_str().unwrap().contains("intermittent"), "{finding}");
}

#[test]
fn only_a_later_failure_names_its_case() {
    let shown = |mistake| {
        let output = Track::new().command("fireball", mistake, BRIEF).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let (first, later) = (shown("exit-code"), shown("mass-quartered"));
    assert!(first.contains("the very first case") && !first.contains("case `"), "{first}");
    assert!(later.contains("the built-in case `") && !later.contains("very first"), "{later}");
}

#[test]
fn a_stray_pointer_is_no_stack_overflow() {
    let finding = Track::new().race("ddr", "dereferences-null", BRIEF);
    assert_eq!(finding["verdict"], "crash");
    assert!(!finding["reason"].as_str().unwrap().contains("overflow"), "{finding}");
}
