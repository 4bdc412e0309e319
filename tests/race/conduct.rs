//! Programs that behave badly as processes, and what a race shows and saves.

use std::fs;

use crate::{BRIEF, Track};

#[test]
fn verdicts_are_told_apart() {
    for (mistake, options, verdict, reason) in [
        ("hangs", &["--time-limit", "0.4"][..], "timeout", "still running after 0.2 s"),
        ("hangs-after-answering", &["--time-limit", "0.4"], "timeout", "still running"),
        ("floods-errors", &["--time-limit", "0.4"], "timeout", "still running"),
        ("floods", &[], "wrong", "more than 1 MiB"),
        ("never-reads", &[], "wrong", "not the answer"),
        ("prints-more", &[], "wrong", "not the answer"),
        ("exit-code", &[], "crash", "3"),
        ("aborts", &[], "crash", "it ended with"),
        ("hogs-memory", &["--memory-limit", "100"], "crash", "more than 100 MiB"),
    ] {
        let finding = Track::new().race("ddr", mistake, options);
        assert_eq!(finding["verdict"], verdict, "{mistake}");
        assert!(finding["reason"].as_str().unwrap().contains(reason), "{mistake}: {}", finding["reason"]);
        assert_eq!(finding["case"], "the very first case");
        assert!(
            finding["input"].as_str().unwrap().len() < 20 && finding["intermittent"] == false,
            "{finding}"
        );
        assert!(finding.to_string().len() < 20_000);
    }
}

#[test]
fn debugging_output_and_white_space_are_no_failure() {
    for mistake in ["chatters", "pads"] {
        assert_eq!(Track::new().race("ddr", mistake, BRIEF)["verdict"], "accepted");
    }
}

#[test]
fn a_missing_program_is_bad_usage() {
    let track = Track::new();
    fs::write(track.path().join("solution"), "").unwrap();
    let mut programs = vec![
        ("no-such-program", "no such program"),
        ("python3 solution.py", "there is no shell"),
        ("solution", "write `./solution`"),
        ("./solution", "interpreter"),
    ];
    #[cfg(unix)]
    {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(track.put("script", "print(1)").path().join("script"), executable).unwrap();
    }
    programs.extend(cfg!(unix).then_some(("./script", "interpreter")));
    for (program, advice) in programs {
        let output = track.triathlon(&["race", "ddr", "--", program]).output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
}

#[test]
fn a_failure_is_shown_without_control_characters() {
    let output = Track::new().command("ddr", "prints-escapes", &[]).output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(shown.contains("\n    1 0\n\nExpected:\n    2\n\nActual:\n    \\u{1b}[2J2\n"), "{shown}");
    assert!(shown.contains("triathlon solve ddr --trace < race-ddr-"), "{shown}");
}

#[test]
fn saving_overwrites_nothing() {
    let track = Track::new();
    let save = || track.path().join(track.race("ddr", "exit-code", &[])["file"].as_str().unwrap());
    let first = save();
    assert_eq!(save(), first);
    fs::write(&first, "mine").unwrap();
    assert_eq!(fs::read_to_string(save()).unwrap(), "1 0\n");
    assert_eq!(fs::read_to_string(&first).unwrap(), "mine");

    let unsaved = track.race("ddr", "exit-code", &["--save-in", first.to_str().unwrap()]);
    assert!(unsaved["file"].is_null() && unsaved["input"] == "1 0\n");
}

#[cfg(unix)]
#[test]
fn the_replay_command_survives_a_shell() {
    let (track, awkward) = (Track::new(), "it's $(touch oops) \"a\" *");
    let mut command = track.triathlon(&["race", "ddr", "--json", "--save-in", awkward]);
    let finding = crate::json(&command.args(["--", "echo", awkward]).output().unwrap());
    let mut shell = std::process::Command::new("sh");
    let replay =
        shell.current_dir(track.path()).args(["-c", finding["replay"].as_str().unwrap()]).output().unwrap();
    assert_eq!(replay.stdout, format!("{awkward}\n").as_bytes());
    assert!(!track.path().join("oops").exists());
}

#[cfg(target_os = "linux")]
mod descendants {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::path::Path;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn pids(track: &Track) -> Vec<String> {
        fs::read_to_string(track.path().join("pids")).unwrap_or_default().lines().map(Into::into).collect()
    }

    fn alive(pid: &String) -> bool {
        Path::new("/proc").join(pid).exists()
    }

    fn assert_all_gone(track: &Track) {
        let pids = pids(track);
        assert!(pids.len() >= 3 && !pids.iter().any(alive), "{pids:?}");
    }

    #[test]
    fn are_stopped_when_the_program_exits() {
        let track = Track::new();
        assert_eq!(track.race("ddr", "leaves-orphans", BRIEF)["verdict"], "accepted");
        assert_all_gone(&track);
    }

    #[test]
    fn are_stopped_at_a_timeout() {
        let track = Track::new();
        assert_eq!(track.race("ddr", "hangs-with-orphans", &["--time-limit", "4"])["verdict"], "timeout");
        assert_all_gone(&track);
    }

    const SIGNALS: [Signal; 4] = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];

    /// A race whose program is running and hangs. Of `SIGNALS`, exactly those given are ignored at
    /// its start, whichever the test runner ignores.
    fn hanging_race(track: &Track, ignored: &'static [Signal]) -> Child {
        unsafe extern "C" {
            /// Action 0 is the default one, and 1 ignores the signal.
            fn signal(number: i32, action: usize) -> usize;
        }
        let mut command = track.command("ddr", "hangs-with-orphans", &["--time-limit", "200"]);
        // SAFETY: `signal` is safe to call between fork and exec.
        unsafe {
            command.pre_exec(move || {
                for each in SIGNALS {
                    signal(each.as_raw(), ignored.contains(&each).into());
                }
                Ok(())
            });
        }
        let mut race = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while pids(track).len() < 3 && race.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        race
    }

    #[test]
    fn are_stopped_by_ctrl_c_and_other_signals() {
        for signal in SIGNALS {
            let track = Track::new();
            let race = hanging_race(&track, &[]);
            kill_process(Pid::from_child(&race), signal).unwrap();
            let output = race.wait_with_output().unwrap();
            assert_eq!((output.status.signal(), &output.stdout[..]), (Some(signal.as_raw()), &[][..]));
            assert_all_gone(&track);
        }
    }

    #[test]
    fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
        let track = Track::new();
        let mut race = hanging_race(&track, &[Signal::HUP, Signal::INT, Signal::QUIT]);
        // Pending signals are handled lowest first, so the last decides only if the others are ignored.
        for signal in SIGNALS {
            kill_process(Pid::from_child(&race), signal).unwrap();
        }
        assert_eq!(race.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
        assert_all_gone(&track);
    }

    #[test]
    fn a_child_from_before_the_race_is_spared() {
        let track = Track::new();
        let script = "sleep 60 >&- 2>&- & echo $! > pids; exec \"$0\" race ddr -- false";
        let mut shell = Command::new("sh");
        shell.current_dir(track.path()).args(["-c", script, env!("CARGO_BIN_EXE_triathlon")]);
        assert_eq!(shell.output().unwrap().status.code(), Some(1));
        let pid = &pids(&track)[0];
        let state = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
        assert!(!state.contains(") Z "), "{state}");
        kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    }
}
