//! The commit and the hash of a package's source.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

/// What the measured code is made from, apart from each crate's tests.
const SOURCES: [&str; 4] = ["Cargo.lock", "Cargo.toml", "crates", "src"];

#[derive(Default)]
pub struct Revision {
    pub commit: Option<String>,
    /// Whether the source differs from that commit.
    pub modified: bool,
    /// Files that change when the commit does.
    pub watched: Vec<String>,
}

pub fn revision(package_dir: &Path) -> Revision {
    packaged(package_dir).or_else(|| checked_out(package_dir)).unwrap_or_default()
}

/// `cargo package` leaves the commit in a file.
fn packaged(package_dir: &Path) -> Option<Revision> {
    let info: Value =
        serde_json::from_slice(&fs::read(package_dir.join(".cargo_vcs_info.json")).ok()?).ok()?;
    let commit = info["git"]["sha1"].as_str().map(String::from);
    Some(Revision { commit, modified: info["git"]["dirty"] == true, watched: Vec::new() })
}

fn checked_out(package_dir: &Path) -> Option<Revision> {
    let git = |arguments: &[&str]| {
        crate::output(Command::new("git").current_dir(package_dir).arg("--no-optional-locks").args(arguments))
    };
    // A repository that merely surrounds the package is some other project's.
    git(&["ls-files", "--error-unmatch", "Cargo.toml"])?;
    let changes =
        git(&[&["status", "--porcelain", "--"][..], &SOURCES, &[":(exclude)crates/*/tests/*"]].concat())?;
    let git_file = |name| Some(package_dir.join(git(&["rev-parse", "--git-path", name])?));
    let watched = ["HEAD", "logs/HEAD"].into_iter().filter_map(git_file).filter(|file| file.is_file());
    Some(Revision {
        commit: Some(git(&["rev-parse", "HEAD"])?),
        modified: !changes.is_empty(),
        watched: watched.filter_map(|file| file.into_os_string().into_string().ok()).collect(),
    })
}

/// XXH3 of the source's text, whatever its line ends.
pub fn hash(package_dir: &Path) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3Default::new();
    let is_source = |entry: &DirEntry| !(entry.depth() == 2 && entry.file_name() == "tests");
    let walk =
        |name| WalkDir::new(package_dir.join(name)).sort_by_file_name().into_iter().filter_entry(is_source);
    let files = SOURCES.into_iter().flat_map(walk).flatten().filter(|entry| entry.file_type().is_file());
    for text in files.filter_map(|file| fs::read_to_string(file.path()).ok()) {
        hash.update(text.replace("\r\n", "\n").as_bytes());
    }
    format!("{:016x}", hash.digest())
}
