//! Saves the input on which a raced program failed, and gives the commands that use it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use triathlon_core::catalog::fingerprint;

use super::setup::Race;
use crate::failing_input::save_new;
use crate::shell::shell_words;

/// A saved input, with commands for a POSIX shell.
pub struct SavedFailure {
    pub file: PathBuf,
    /// Runs the raced program on it.
    pub command: String,
    /// Explains the right answer.
    pub trace: String,
}

impl SavedFailure {
    /// Saves the input on which `command` failed, replacing no file.
    pub fn save(race: &Race, command: &[OsString], input: &str) -> Result<Self> {
        let problem = race.problem.about().name;
        let stem = race.save_in.join(format!("race-{problem}-{:.8}", fingerprint(input)));
        let file = save_new(&stem, &[(".in", input)]).context("can't save the failing input")?;
        let path = shell_words([&file]);
        Ok(Self {
            command: format!("{} < {path}", shell_words(command)),
            trace: format!("{} < {path}", shell_words([race.app.suite.name, "solve", problem, "--trace"])),
            file,
        })
    }
}
