//! The compiler's command line for this program, and the build settings that it shows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Code generation options that say where files go, and not what code is made.
const BOOKKEEPING: [&str; 5] = ["metadata", "extra-filename", "embed-bitcode", "strip", "split-debuginfo"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Invocation {
    pub compiler: PathBuf,
    pub arguments: Vec<String>,
    /// The variables that cargo set for the crate.
    pub variables: BTreeMap<String, String>,
    /// The working folder, which is the root of the workspace.
    pub directory: PathBuf,
}

impl Invocation {
    /// The values of an option, whether it is written `--name value`, `--name=value` or `-Nvalue`.
    pub fn options<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.iter().enumerate().filter_map(move |(place, word)| match word.strip_prefix(name)? {
            "" => self.arguments.get(place + 1).map(String::as_str),
            joined if name.starts_with("--") => joined.strip_prefix('='),
            joined => Some(joined),
        })
    }

    pub fn option<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.options(name).last()
    }

    /// The cargo features that the crate was compiled with.
    pub fn features(&self) -> Vec<String> {
        let names = self.options("--cfg").filter_map(|setting| setting.strip_prefix("feature="));
        names.map(|name| name.trim_matches('"').into()).collect()
    }

    /// The folder of the cargo profile, such as `target/release`.
    pub fn profile_dir(&self) -> Option<&Path> {
        Path::new(self.option("--out-dir")?).parent()
    }

    /// `release, opt-level=3, lto=false, codegen-units=1`, and any other option that can change the code.
    pub fn profile(&self) -> String {
        // Cargo puts a very long command line in a file, which is gone by now.
        let is_whole = !self.arguments.iter().any(|word| word.starts_with('@'));
        let Some(name) = self.profile_dir().and_then(Path::file_name).filter(|_| is_whole) else {
            return "unknown".into();
        };
        // These start as the compiler's own defaults. Of an option that is given twice, the last holds.
        let mut main = [("opt-level", Some("0")), ("lto", Some("false")), ("codegen-units", None)];
        let mut others = Vec::new();
        for option in self.options("-C").chain(self.options("--codegen")) {
            let (key, value) = option.split_once('=').unwrap_or((option, "true"));
            let key = key.replace('_', "-");
            if let Some((_, setting)) = main.iter_mut().find(|(known, _)| *known == key) {
                *setting = Some(value);
            } else if !BOOKKEEPING.contains(&&*key) {
                // A path could name the user.
                others.push(format!("{key}={}", if value.contains(['/', '\\']) { "(path)" } else { value }));
            }
        }
        let unstable =
            self.options("-Z").map(|option| format!("-Z{}", option.split(['/', '\\']).next().unwrap_or("")));
        let main = main.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        let parts =
            [name.to_string_lossy().into_owned()].into_iter().chain(main).chain(others).chain(unstable);
        parts.collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile(arguments: &str) -> String {
        Invocation { arguments: arguments.split(' ').map(String::from).collect(), ..Invocation::default() }
            .profile()
    }

    #[test]
    fn the_profile_is_what_the_compiler_was_given() {
        let cargo = "--out-dir /home/me/target/release/deps -C opt-level=3 -C codegen-units=1 -C metadata=1f";
        let with = |more: &str| profile(&format!("{cargo} {more}"));
        assert_eq!(with("-C embed-bitcode=no"), "release, opt-level=3, lto=false, codegen-units=1");
        assert_eq!(with("-C lto=fat"), "release, opt-level=3, lto=fat, codegen-units=1");
        assert_eq!(with("-C lto -Copt-level=2"), "release, opt-level=2, lto=true, codegen-units=1");
        assert_eq!(
            with("-Ctarget-cpu=native --codegen=linker=/home/me/cc"),
            "release, opt-level=3, lto=false, codegen-units=1, target-cpu=native, linker=(path)"
        );
    }

    #[test]
    fn without_the_whole_command_line_it_is_unknown() {
        assert_eq!(profile("@/tmp/arguments"), "unknown");
    }
}
