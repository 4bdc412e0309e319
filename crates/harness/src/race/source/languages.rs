//! The table of languages: the built-in rows, with a user's changes on top.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Table;

const BUILT_IN: &str = include_str!("languages.toml");

/// Every language that a source file may be in, the user's rows first.
pub struct Languages(Vec<Language>);

/// One row of the table. Its commands may hold the placeholders that [`super::build`] fills in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    extensions: Vec<String>,
    /// The name that the source is copied to.
    pub file: String,
    #[serde(default)]
    pub compile: Words,
    pub run: Words,
    /// Prints the version of the compiler or the interpreter.
    #[serde(default)]
    pub version: Words,
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
    #[serde(default)]
    pub time: Allowance,
    #[serde(default)]
    pub memory: Allowance,
}

/// A command, split as a POSIX shell would. An empty one is skipped.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Words(pub Vec<String>);

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(command: String) -> Result<Self, Self::Error> {
        let words = shlex::split(&command).filter(|_| !command.contains('\0'));
        words.map(Self).ok_or("a command has an unclosed quote or a NUL")
    }
}

/// How far the judge raised a limit for a language.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    times: f64,
    plus: f64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { times: 1.0, plus: 0.0 }
    }
}

impl Allowance {
    /// The raised limit, in seconds or MiB.
    pub fn apply(self, limit: f64) -> f64 {
        limit * self.times + self.plus
    }
}

impl Languages {
    /// The built-in table, changed by the TOML text of a user's.
    pub fn with_changes(changes: &str) -> Result<Self> {
        let mut built_in: BTreeMap<String, Table> =
            toml::from_str(BUILT_IN).expect("a test reads this table");
        let mut rows = Vec::new();
        for (key, fields) in toml::from_str::<BTreeMap<String, Table>>(changes)? {
            let mut row = built_in.remove(&key).unwrap_or_default();
            row.extend(fields);
            rows.push((key, row));
        }
        let read = |(key, row): (String, Table)| {
            Language::read(row).with_context(|| format!("in the table [{}]", key.escape_debug()))
        };
        rows.into_iter().chain(built_in).map(read).collect::<Result<_>>().map(Self)
    }

    /// The language of a file, by its extension. Case counts only where it tells two apart: `.c` and `.C`.
    pub fn of(&self, path: &Path) -> Result<&Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let find =
            |extension: &str| self.0.iter().find(|row| row.extensions.iter().any(|its| its == extension));
        find(&extension).or_else(|| find(&extension.to_lowercase())).ok_or_else(|| {
            let known: Vec<_> = self.0.iter().flat_map(|row| row.extensions.first()).map(|its| format!(".{its}")).collect();
            anyhow!(
                "{}: expected a source file ending in one of {}; to run a program as it is, put `--` before it",
                path.display(),
                known.join(" "),
            )
        })
    }
}

impl Language {
    fn read(row: Table) -> Result<Self> {
        let mut language: Self =
            row.try_into().map_err(|error| anyhow!(error.to_string().trim().replace('\n', " ")))?;
        ensure!(!language.run.0.is_empty(), "`run` is empty");
        let file = Path::new(&language.file);
        ensure!(file.file_name() == Some(file.as_os_str()), "`file` must be a name, without a folder");
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').into();
        }
        Ok(language)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_extension() {
        let languages = Languages::with_changes("").unwrap();
        let names = ["a.c", "a.C", "A.CPP", "a.b.rs", "댄스.py", "a.java", "a.kt", "a.js", "a.go"]
            .map(|file| &*languages.of(file.as_ref()).unwrap().name);
        assert_eq!(names, ["C", "C++", "C++", "Rust", "Python", "Java", "Kotlin", "JavaScript", "Go"]);
        assert!(languages.of("a.out".as_ref()).unwrap_err().to_string().contains("put `--` before it"));
    }

    #[test]
    fn a_change_keeps_the_other_fields_and_a_new_row_wins_its_extension() {
        let changes = "[python]\nrun = \"'py py' {file}\"\n\
            [tiny]\nname = 'Tiny C'\nextensions = ['.c']\nfile = 'a.c'\nrun = 'tcc -run a.c'";
        let languages = Languages::with_changes(changes).unwrap();
        let python = languages.of("a.py".as_ref()).unwrap();
        assert_eq!(python.run.0, ["py py", "{file}"]);
        assert_eq!([python.time.apply(2.0), python.memory.apply(128.0)], [8.0, 288.0]);
        assert_eq!(languages.of("a.c".as_ref()).unwrap().name, "Tiny C");
    }

    #[test]
    fn a_faulty_change_is_named() {
        for (changes, cause) in [
            ("[cpp]\ncompiler = 'clang++'", "in the table [cpp]: unknown field `compiler`"),
            ("[pyton]\nrun = 'pypy3 {file}'", "in the table [pyton]: missing field `name`"),
            ("[c]\nrun = ''", "`run` is empty"),
            ("[c]\nrun = '\"a'", "unclosed quote"),
            ("[c]\nfile = '../a.c'", "without a folder"),
            ("[c]\nrun = ./Main", "line 2"),
        ] {
            let message = format!("{:#}", Languages::with_changes(changes).err().unwrap());
            assert!(message.contains(cause), "{message}");
        }
    }
}
