//! `versus`, on real commits. Compiling them would take minutes, so this program stands in for cargo, and a
//! "build" is this program again with the flaw that the source names. `.ci/run` tries the real cargo.

use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::{Value, json};
use triathlon_harness::record::Record;

use crate::suite::FLAW;
use crate::{Desk, run, tests};

tests! {
    a_slowdown_fails_and_the_repository_is_left_as_it_was,
    two_commits_are_compared_in_the_order_given,
    a_revision_that_cannot_be_compared_says_why,
    a_wrong_answer_names_its_side,
    settings_are_compared_with_the_first_and_drawn,
}

pub fn is_run_as_cargo() -> bool {
    env::args().nth(1).is_some_and(|verb| ["metadata", "build"].contains(&&*verb))
}

/// Cargo.toml holds the version of the protocol, and `flaw` or a feature names the flaw.
pub fn act_as_cargo() -> ExitCode {
    let (here, arguments) = (env::current_dir().unwrap(), env::args().collect::<Vec<_>>());
    let option =
        |name| arguments.iter().position(|word| word == name).map(|place| arguments[place + 1].clone());
    if arguments[1] == "metadata" {
        let protocol = fs::read_to_string("Cargo.toml").unwrap().parse::<u64>().ok();
        let package = json!({
            "name": env!("CARGO_PKG_NAME"), "source": null, "manifest_path": here.join("Cargo.toml"),
            "metadata": { "worker-protocol": protocol },
        });
        let target = here.join("target");
        println!(
            "{}",
            json!({ "packages": [package], "target_directory": target, "build_directory": target })
        );
        return ExitCode::SUCCESS;
    }
    let flaw = option("--features").unwrap_or_else(|| fs::read_to_string("flaw").unwrap());
    if flaw == "syntax" {
        eprintln!("error: expected `;`");
        return ExitCode::FAILURE;
    }
    let dir = std::path::PathBuf::from(env::var_os("CARGO_TARGET_DIR").unwrap());
    let (program, this) = (dir.join("program"), env::current_exe().unwrap());
    fs::create_dir_all(&dir).unwrap();
    fs::write(&program, format!("#!/bin/sh\n{FLAW}={flaw} exec {this:?}\n")).unwrap();
    run(Command::new("chmod").arg("+x").arg(&program), 0);
    println!("{}", json!({ "executable": program }));
    ExitCode::SUCCESS
}

fn git(desk: &Desk, arguments: &str) -> String {
    let settings = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
    let mut command = Command::new("git");
    command.current_dir(desk.path()).args(settings.split(' ')).args(arguments.split(' '));
    run(&mut command, 0).out
}

/// A commit for each flaw, in order.
fn repository(flaws: &[&str]) -> Desk {
    let desk = Desk::new();
    git(&desk, "init");
    desk.write(".gitignore", "target\nsite\n");
    for &flaw in flaws {
        desk.write("Cargo.toml", if flaw == "ancient" { "" } else { "1" });
        desk.write("flaw", flaw);
        git(&desk, "add .");
        git(&desk, "commit -m change");
    }
    desk
}

fn versus(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.program(&format!("versus --time 0.1 {arguments}"));
    command.env("CARGO", env::current_exe().unwrap());
    command
}

fn a_slowdown_fails_and_the_repository_is_left_as_it_was() {
    let desk = repository(&["none"]);
    desk.write("flaw", "stashed");
    git(&desk, "stash");
    desk.write("staged", "");
    git(&desk, "add staged");
    desk.write("flaw", "dawdles");
    let state = || {
        let files = walkdir::WalkDir::new(desk.path()).sort_by_file_name().into_iter();
        let files = files.filter_entry(|entry| entry.file_name() != "target").flatten();
        files.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok())).collect::<Vec<_>>()
    };
    let before = state();
    let printed = run(&mut versus(&desk, "HEAD --filter random/moody --json"), 1);
    assert!(state() == before);
    let json: Value = serde_json::from_str(&printed.out).unwrap();
    let row = &json["rows"][0];
    assert_eq!([&row["benchmark"], &row["verdict"]], ["sum/random/moody", "slower"]);
    assert!(["ratio_low", "ratio", "ratio_high"].map(|name| row[name].as_f64().unwrap()).is_sorted());
}

fn two_commits_are_compared_in_the_order_given() {
    let desk = repository(&["dawdles", "none", "syntax"]);
    let markdown =
        run(&mut versus(&desk, "HEAD~2 HEAD~1 --filter random/moody --markdown --out site"), 0).out;
    let (shown, _) = markdown.split_once("<details>").unwrap();
    assert!(shown.contains("0 slower, 1 faster") && shown.contains("| sum/random/moody |"), "{markdown}");
    let commits = git(&desk, "rev-parse --short=7 HEAD~2") + &git(&desk, "rev-parse --short=7 HEAD~1");
    let command = format!("adder versus {}--filter random/moody", commits.replace('\n', " "));
    assert_eq!(Record::load(&desk.path().join("site")).unwrap().scope.command, command);
    // The same folders now take the other commit each.
    run(&mut versus(&desk, "HEAD~1 HEAD~2 --filter random/moody"), 1);
}

fn a_revision_that_cannot_be_compared_says_why() {
    let desk = repository(&["ancient", "syntax", "renamed", "none"]);
    for (arguments, error) in [
        ("HEAD~3", "predates the worker protocol"),
        ("HEAD~2", "does not build"),
        ("HEAD~1 --filter random/moody", "has no strategy `moody` for sum"),
        ("nonesuch", "`nonesuch` names no commit"),
        ("HEAD --filter nonesuch", "no benchmark matches"),
    ] {
        let errors = run(&mut versus(&desk, arguments), 2).errors;
        assert!(errors.contains(error), "{errors}");
    }
    let printed = versus(&desk, "HEAD~1 --filter random/(plain|moody|sulky)").output().unwrap();
    let [out, errors] = [printed.stdout, printed.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(out.contains("sum/random/plain") && !out.contains("moody"), "{out}");
    assert!(
        errors.contains("no strategy `moody`") && errors.contains("the working tree has no strategy `sulky`")
    );
}

fn a_wrong_answer_names_its_side() {
    let desk = repository(&["none"]);
    desk.write("flaw", "wrong");
    let errors = run(&mut versus(&desk, "HEAD --filter random/moody"), 1).errors;
    assert!(errors.contains("in the working tree: on sum/random, ") && errors.contains("moody"), "{errors}");
}

fn settings_are_compared_with_the_first_and_drawn() {
    let desk = repository(&["none"]);
    let settings = "[[build]]\nname = 'usual'\n[[build]]\nname = 'idle'\nlabel = 'a nap'\nfeatures = ['dawdles']\n\
        [[build]]\nname = 'broken'\nfeatures = ['syntax']\n";
    desk.write("data/builds.toml", settings);
    let printed = run(&mut versus(&desk, "--builds idle --filter random/(plain|moody) --out site"), 0);
    assert!(printed.out.contains("From usual to a nap"), "{}", printed.out);
    assert!(desk.read("site/index.html").contains("Plain or moody?"));
    for (arguments, error) in [
        ("--builds", "broken does not build"),
        ("--builds x", "expected one of usual, idle"),
        ("--builds usual", "name another"),
    ] {
        assert!(run(&mut versus(&desk, arguments), 2).errors.contains(error));
    }
    desk.write("data/builds.toml", settings.replace("features", "feature"));
    assert!(run(&mut versus(&desk, "--builds"), 2).errors.contains("line 6"));
}
