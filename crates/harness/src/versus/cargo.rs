//! Asking cargo about a package, and having it build one.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::Setting;

/// The package of the running program, in some revision.
pub struct Package {
    pub name: String,
    /// The folder of its Cargo.toml.
    pub dir: PathBuf,
    pub target_dir: PathBuf,
    /// Where cargo keeps what it compiles on the way. That is `target_dir`, unless it is set apart.
    pub build_dir: PathBuf,
    /// The version of the worker protocol that its harness declares.
    pub protocol: Option<u64>,
    /// Whether its Cargo.lock is the user's own, and so must not be written to.
    is_locked: bool,
}

/// Where a build puts its program, and what it compiles on the way.
#[derive(Clone, Copy)]
pub struct Folders<'a> {
    pub target: &'a Path,
    pub build: &'a Path,
}

impl Package {
    /// The package of this name in the workspace around `dir`, if there is one.
    pub fn find(dir: &Path, name: &str, host: &str, is_locked: bool) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Workspace {
            packages: Vec<Member>,
            target_directory: PathBuf,
            build_directory: PathBuf,
        }
        #[derive(Deserialize)]
        struct Member {
            name: String,
            source: Option<String>,
            manifest_path: PathBuf,
            metadata: Value,
        }
        let arguments = ["metadata", "--format-version=1", "--filter-platform", host];
        let Workspace { packages, target_directory, build_directory } =
            serde_json::from_slice(&printed(cargo(dir, &arguments, is_locked))?)?;
        let harness = packages.iter().find(|package| package.name == env!("CARGO_PKG_NAME"));
        let protocol = harness.and_then(|harness| harness.metadata["worker-protocol"].as_u64());
        let package = packages.into_iter().find(|package| package.name == name && package.source.is_none());
        Ok(package.map(|Member { name, manifest_path, .. }| Self {
            name,
            dir: manifest_path.parent().expect("a manifest is in a folder").into(),
            target_dir: target_directory,
            build_dir: build_directory,
            protocol,
            is_locked,
        }))
    }

    /// Builds a program with the release profile, as the study's is built, and returns its path.
    pub fn build(&self, program: &str, setting: &Setting, folders: Folders) -> Result<PathBuf> {
        #[derive(Deserialize)]
        struct Artifact {
            executable: PathBuf,
        }
        let arguments = ["build", "--release", "--message-format=json-render-diagnostics"];
        let mut command = cargo(&self.dir, &arguments, self.is_locked);
        command.args(["--package", &self.name, "--bin", program]);
        command.env("CARGO_TARGET_DIR", folders.target).env("CARGO_BUILD_BUILD_DIR", folders.build);
        setting.apply(&mut command);
        let messages = printed(command)?;
        let artifact =
            messages.split(|&byte| byte == b'\n').find_map(|line| serde_json::from_slice(line).ok());
        artifact.map(|Artifact { executable }| executable).context("cargo made no program")
    }
}

fn cargo(dir: &Path, arguments: &[&str], is_locked: bool) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(dir).args(arguments).args(is_locked.then_some("--locked"));
    command
}

/// Cargo's progress and the compiler's errors go straight to the user.
fn printed(mut command: Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().context("can't run cargo")?;
    ensure!(output.status.success(), "cargo failed, and says why above");
    Ok(output.stdout)
}
