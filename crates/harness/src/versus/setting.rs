//! Named build settings, as `data/builds.toml` lists them.

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// The name on the command line, and of its folder.
    pub name: String,
    /// What a page calls it, as a phrase that can follow "with".
    label: Option<String>,
    /// Values for cargo's `--config`.
    #[serde(default)]
    config: Vec<String>,
    #[serde(default)]
    rustflags: Vec<String>,
    #[serde(default)]
    features: Vec<String>,
}

impl Setting {
    /// Reads the text of a file of settings. There are at least two.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Settings {
            build: Vec<Setting>,
        }
        let settings = toml::from_str::<Settings>(text)?.build;
        ensure!((2..=32).contains(&settings.len()), "expected from 2 to 32 of [[build]]");
        for (place, Setting { name, .. }) in settings.iter().enumerate() {
            let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
            ensure!(
                (1..=40).contains(&name.len()) && name.chars().all(is_plain),
                "expected a name of up to 40 letters, digits, - and _, found `{}`",
                name.escape_debug()
            );
            let is_repeat = settings[..place].iter().any(|other| other.name.eq_ignore_ascii_case(name));
            ensure!(!is_repeat, "two builds are named `{name}`");
        }
        Ok(settings)
    }

    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.name)
    }

    /// Whether dependencies are compiled as they are without it.
    pub(super) fn keeps_dependencies(&self) -> bool {
        self.config.is_empty() && self.rustflags.is_empty()
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.keeps_dependencies() && self.features.is_empty()
    }

    pub(super) fn apply(&self, cargo: &mut Command) {
        cargo.args(self.config.iter().flat_map(|value| ["--config", value]));
        cargo.args(self.features.iter().flat_map(|feature| ["--features", feature]));
        if !self.rustflags.is_empty() {
            // Cargo takes flags from one source only, and this variable comes before all others.
            let users = env::var("RUSTFLAGS").unwrap_or_default();
            let flags: Vec<_> =
                users.split_whitespace().chain(self.rustflags.iter().map(String::as_str)).collect();
            cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\u{1f}"));
        }
    }
}
