//! Saves a failing input, and spells the commands that use it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Race;
use triathlon_core::catalog::fingerprint;

/// A saved input, with commands for a POSIX shell.
pub struct Replay {
    pub file: PathBuf,
    /// Runs the raced program on it.
    pub command: String,
    /// Explains the right answer.
    pub trace: String,
}

impl Replay {
    /// Saves the input in `folder`, under a name that is free or already holds this very text.
    pub fn save(race: &Race, input: &str, folder: &Path) -> Result<Self> {
        let problem = race.problem.about().name;
        let file = save(folder, &format!("race-{problem}-{:.8}", fingerprint(input)), input)
            .context("can't save the failing input")?;
        let words: Vec<_> = race.program.command.iter().map(|word| quote(word)).collect();
        let path = quote(file.as_os_str());
        Ok(Self {
            command: format!("{} < {path}", words.join(" ")),
            trace: format!("triathlon solve {problem} --trace < {path}"),
            file,
        })
    }
}

fn save(folder: &Path, stem: &str, input: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (mut path, mut copy) = (folder.join(format!("{stem}.in")), 1);
    loop {
        match File::create_new(&path) {
            Ok(mut file) => return file.write_all(input.as_bytes()).map(|()| path),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if path.is_file() && fs::read(&path).is_ok_and(|old| old == input.as_bytes()) => {
                return Ok(path);
            }
            Err(_) => copy += 1,
        }
        path = folder.join(format!("{stem}-{copy}.in"));
    }
}

fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    shlex::try_quote(&word).expect("arguments and paths hold no NUL").into_owned()
}
