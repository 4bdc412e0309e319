//! Sets how the program is linked, and tells the record how it was built and from what source.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// What the measured code is made from.
const SOURCES: [&str; 3] = ["Cargo.lock", "Cargo.toml", "src"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The built-in cases are embedded, and a new file must be noticed too.
    println!("cargo::rerun-if-changed=data/cases");
    // Relocating the report's tables at every start would take as long as solving a judge's input.
    if variable("TARGET").ends_with("-linux-gnu")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // So would loading GCC's unwinder as a shared library.
        let unwinder =
            output("cc", &["-print-file-name=libgcc_eh.a"]).filter(|path| Path::new(path).is_absolute());
        if let Some(unwinder) = unwinder.filter(|_| variable("HOST") == variable("TARGET")) {
            println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{unwinder},--no-whole-archive");
        }
    }
    if env::var_os("CARGO_FEATURE_MEASURE").is_none() {
        return;
    }
    let (commit, modified) = checkout().or_else(packaged).unwrap_or_default();
    let facts = [
        ("COMPILER", output(&variable("RUSTC"), &["--version"]).unwrap_or_default()),
        ("TARGET", variable("TARGET")),
        ("PROFILE", profile()),
        ("COMMIT", commit),
        ("MODIFIED", modified.to_string()),
        ("SOURCE_HASH", source_hash()),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=TRIATHLON_{name}={value}");
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A checkout further up the tree would be some other project's.
fn checkout() -> Option<(String, bool)> {
    let git = |arguments: &[&str]| Path::new(".git").exists().then(|| output("git", arguments)).flatten();
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"])?;
    // Records come from release builds, so only those are worth rebuilding for a new commit.
    if variable("PROFILE") == "release" && Path::new(&log).exists() {
        println!("cargo::rerun-if-changed={log}");
    }
    let changes = git(&[&["--no-optional-locks", "status", "--porcelain", "--"][..], &SOURCES].concat())?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}

/// `cargo package` leaves the commit in a file.
fn packaged() -> Option<(String, bool)> {
    let info = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some((
        info.split('"').skip_while(|&word| word != "sha1").nth(2)?.into(),
        info.contains("\"dirty\": true"),
    ))
}

/// Cargo shows a build script neither LTO nor codegen units, so they come from where it reads them.
fn profile() -> String {
    let (name, manifest) = (variable("PROFILE"), fs::read_to_string("Cargo.toml").unwrap_or_default());
    let mut parts = vec![name.clone(), format!("opt-level={}", variable("OPT_LEVEL"))];
    for key in ["lto", "codegen-units"].into_iter().filter(|_| name == "release") {
        let overridden = format!("CARGO_PROFILE_RELEASE_{}", key.to_uppercase().replace('-', "_"));
        let section = manifest.lines().skip_while(|line| *line != "[profile.release]").skip(1);
        let mut settings =
            section.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once(" = "));
        let stated =
            settings.find(|(known, _)| *known == key).map(|(_, value)| value.trim_matches('"').to_owned());
        parts.extend(env::var(overridden).ok().or(stated).map(|value| format!("{key}={value}")));
    }
    // A flag with a path in it could name the user.
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    let flags: Vec<_> =
        flags.split('\x1f').map(|flag| if flag.contains(['/', '\\']) { "(path)" } else { flag }).collect();
    parts.extend(Some(flags.join(" ")).filter(|flags| !flags.is_empty()));
    parts.join(", ")
}

fn source_hash() -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
    let mut pending: Vec<PathBuf> = SOURCES.iter().map(PathBuf::from).filter(|path| path.exists()).collect();
    pending.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    while let Some(path) = pending.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            pending.extend(entries.flatten().map(|entry| entry.path()));
            pending.sort();
        } else if let Ok(text) = fs::read_to_string(&path) {
            hash.update(text.replace("\r\n", "\n").as_bytes());
        }
    }
    format!("{:016x}", hash.digest())
}
