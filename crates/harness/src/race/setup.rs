//! What is raced, and with which settings.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use triathlon_core::catalog::{AnyProblem, Listed};

use super::process::Supervisor;
use super::source::SourceFile;
use crate::App;

/// What the user may choose.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The seed of the generated cases and the workloads.
    pub seed: u64,
    /// The time allowed for one run on a large input.
    pub time_limit: Duration,
    /// The resident bytes allowed for one run.
    pub memory_limit: u64,
    /// The time spent on generated cases, beyond those that every program gets.
    pub search_time: Duration,
    /// The time that timing aims to take, if programs that pass are timed.
    pub timing_time: Option<Duration>,
}

/// The conditions that all programs of a race share.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub app: &'a App,
    pub problem: &'a dyn AnyProblem,
    pub settings: Settings,
    pub supervisor: &'a Supervisor,
    /// Where failing inputs go.
    pub save_in: &'a Path,
    /// Called with a line of text as each stage begins.
    pub progress: &'a dyn Fn(&str),
}

/// A program, as it is entered.
pub enum Entry {
    /// With the options of `race` that say how it is built.
    Source(Box<SourceFile>, Vec<OsString>),
    Command(Vec<OsString>),
    Strategy(Listed),
    /// Plain `solve`, which the others are timed against.
    Baseline,
}

impl Entry {
    /// A name for each entry, without a path and unlike the others.
    pub fn names(entries: &[Self], suite_name: &str) -> Vec<String> {
        entries.iter().fold(Vec::new(), |mut names, entry| {
            let name = format!("{:.200}", entry.name(suite_name).replace(char::is_control, "?"));
            let numbered = (2..).map(|copy| format!("{name} ({copy})"));
            let free = [name.clone()].into_iter().chain(numbered).find(|name| !names.contains(name));
            names.extend(free);
            names
        })
    }

    fn name(&self, suite_name: &str) -> String {
        let file_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match self {
            Self::Source(source, _) => file_name(&source.path),
            // An argument that is no file could hold anything, a path too.
            Self::Command(words) => {
                let files = words[1..].iter().filter(|word| Path::new(word).is_file());
                words[..1]
                    .iter()
                    .chain(files)
                    .map(|word| file_name(word.as_ref()))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            Self::Strategy(listed) => listed.idea.name.into(),
            Self::Baseline => format!("{suite_name} solve"),
        }
    }
}
