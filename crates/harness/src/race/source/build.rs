//! Compiles a source file in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use triathlon_record::ProgramRecord;

use super::java::JavaNames;
use super::languages::{Language, Words};
use crate::failing_input::preview;
use crate::race::process::Program;
use crate::race::setup::Race;

/// Far beyond what any compiler needs for one file. It is there for one that hangs.
const COMPILE_TIME: Duration = Duration::from_secs(300);

/// A user's source file, which is only ever read.
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub language: Language,
}

impl SourceFile {
    /// Compiles a copy, and returns the program with what is known of it so far.
    pub fn build<'a>(&self, race: &Race<'a>) -> Result<(Program<'a>, ProgramRecord)> {
        let (file, [compile, run, version]) = self.fill_in();
        compile.first().into_iter().chain(run.first()).try_for_each(|tool| self.require(tool))?;
        // The scratch folder takes this one with it.
        let folder = tempfile::tempdir_in(race.supervisor.scratch())?.keep();
        fs::write(folder.join(&file), &self.text).context("can't copy the source to a temporary folder")?;
        let program = |words: &[String]| {
            let mut program = Program::new(race.supervisor, words);
            program.folder = Some(folder.clone());
            program
                .environment
                .extend(self.language.environment.iter().map(|(name, value)| (name.into(), value.into())));
            program
        };

        if !compile.is_empty() {
            (race.progress)(&format!("compiling: {}", shown(&compile)));
            let compiled = program(&compile).run("", COMPILE_TIME)?;
            // The lines of the copy are those of the user's file, so messages may as well name that.
            let messages =
                (compiled.output.clone() + &compiled.errors).replace(&file, &self.path.to_string_lossy());
            ensure!(
                compiled.succeeded(),
                "{} does not compile as {}: {}\n{}",
                self.path.display(),
                self.language.name,
                compiled.reason().replacen("it", "the compiler", 1),
                preview::head(&messages).trim_end(),
            );
        }
        let compiler = (!version.is_empty()).then(|| version_from(&program(&version))).flatten();
        let built_by = compiler.as_ref().map(|compiler| format!("  ({compiler})")).unwrap_or_default();
        (race.progress)(&format!("running: {}{built_by}", shown(&run)));
        let record = ProgramRecord {
            language: Some(self.language.name.clone()),
            compiler,
            compile_command: (!compile.is_empty()).then(|| published(&compile)),
            run_command: Some(published(&run)),
            source: Some(self.text.clone()),
            ..ProgramRecord::default()
        };
        Ok((program(&run), record))
    }

    /// The name of the copy, and the commands that compile it, run it and tell the version.
    fn fill_in(&self) -> (String, [Vec<String>; 3]) {
        let Language { file, compile, run, version, .. } = &self.language;
        let java = JavaNames::of(&self.text);
        let first = |command: &Words| command.0.first().cloned().unwrap_or_default();
        // In this order, because a value may hold the placeholders that follow it.
        let values = [
            ("{compiler}", first(compile)),
            ("{runner}", first(run)),
            ("{file}", file.clone()),
            ("{public_class}", java.public_class),
            ("{main_class}", java.main_class),
        ];
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (blank, value)| word.replace(blank, value))
        };
        (fill(file), [compile, run, version].map(|command| command.0.iter().map(fill).collect()))
    }

    /// Fails if a compiler or an interpreter is missing. A relative path is for the compiler to make.
    fn require(&self, tool: &str) -> Result<()> {
        let is_made = Path::new(tool).is_relative() && Path::new(tool).components().count() > 1;
        ensure!(
            is_made || which::which(tool).is_ok(),
            "{}: {} needs `{tool}`, which was not found; install it, or name another with --languages FILE",
            self.path.display(),
            self.language.name,
        );
        Ok(())
    }
}

/// The first line that has a number. A JVM may first list the options that it has picked up.
fn version_from(program: &Program) -> Option<String> {
    let run = program.run("", COMPILE_TIME).ok().filter(|run| run.succeeded())?;
    let mut lines = run.output.lines().chain(run.errors.lines());
    let line = lines.find(|line| line.contains(char::is_numeric) && !line.contains("_OPTIONS"))?;
    let words = line.trim_start_matches("info: ").split_whitespace().take(30);
    Some(words.map(without_path).collect::<Vec<_>>().join(" ").replace(char::is_control, "?"))
}

/// A command for people to read. `shell_words` would quote every word with a `+` or a `=`.
fn shown(words: &[impl AsRef<str>]) -> String {
    let quote =
        |word: &str| match word.chars().all(|letter| letter.is_alphanumeric() || "+-=_.,:/".contains(letter))
        {
            true if !word.is_empty() => word.to_owned(),
            _ => crate::shell::shell_words([word]),
        };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A command for the record. A path in a user's own row could name the user.
fn published(words: &[String]) -> String {
    let tool = Path::new(&words[0]);
    let name = tool.file_name().and_then(|name| name.to_str()).filter(|_| tool.is_absolute());
    let words = [name.unwrap_or(&words[0])].into_iter().chain(words[1..].iter().map(String::as_str));
    shown(&words.map(without_path).collect::<Vec<_>>())
}

fn without_path(word: &str) -> &str {
    if word.trim_start_matches("./").contains(['/', '\\']) { "PATH" } else { word }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_published_command_has_no_path() {
        let published = |command| published(&shlex::split(command).unwrap());
        assert_eq!(
            published("/home/me/g++ -I/home/me/include -std=gnu++20 'a b'"),
            "g++ PATH -std=gnu++20 'a b'"
        );
        assert_eq!(published("./Main"), "./Main");
    }
}
