//! Builds the sides of a comparison, under `target/versus/`.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use triathlon_record::Build;

use super::cargo::{Folders, Package};
use super::revision::Repository;
use super::{Setting, seed};
use crate::App;
use crate::app::BuildFacts;
use crate::worker::{Description, PROTOCOL, Workers};

const PROFILE: &str = "release";

/// A side that is ready to be measured.
pub struct BuiltSide {
    pub label: String,
    pub build: Build,
    pub description: Description,
    pub workers: Workers,
}

/// The user's checkout. No other comparison builds there while this lives.
pub struct Builder<'a> {
    app: &'a App,
    facts: BuildFacts,
    working: Package,
    /// `target/versus`.
    dir: PathBuf,
    _lock: File,
}

/// A commit's files, under `target/versus/`.
struct Exported {
    label: String,
    commit: String,
    package: Package,
    source_dir: PathBuf,
}

impl<'a> Builder<'a> {
    /// The checkout is the one around the current folder, or else the one that the program lies in.
    pub fn new(app: &'a App) -> Result<Self> {
        let here = env::current_dir()?;
        let in_a_package = here.ancestors().any(|dir| dir.join("Cargo.toml").is_file()).then_some(here);
        let places = in_a_package.into_iter().chain(app.checkout().map(|checkout| checkout.package_dir));
        let facts = app.facts();
        let find = |dir: PathBuf| Package::find(&dir, facts.variable("CARGO_PKG_NAME"), facts.host(), true);
        let mut found = places.filter_map(|dir| find(dir).transpose());
        let working =
            found.next().with_context(|| format!("run this in a checkout of {}", app.suite.name))??;
        let dir = working.target_dir.join("versus");
        fs::create_dir_all(&dir).with_context(|| dir.display().to_string())?;
        let lock = File::create(dir.join("lock"))?;
        ensure!(
            lock.try_lock().is_ok(),
            "another comparison is running in this checkout; wait until it ends"
        );
        Ok(Self { app, facts, working, dir, _lock: lock })
    }

    pub fn package(&self) -> &Path {
        &self.working.dir
    }

    /// The old and the new side. Without a `new` revision, that is the working tree.
    pub fn revisions(&self, old: &str, new: Option<&str>) -> Result<Vec<BuiltSide>> {
        let repository = Repository::around(&self.working.dir)?;
        // Whatever can be refused without compiling is refused first.
        let old = self.export(&repository, old, "old")?;
        let new = new.map(|new| self.export(&repository, new, "new")).transpose()?;
        // The working tree comes first, since the other side reuses what it compiles.
        let new = match new {
            Some(new) => self.build_revision(&repository, new)?,
            None => self.build_working_tree("the working tree")?,
        };
        Ok(vec![self.build_revision(&repository, old)?, new])
    }

    /// The working tree under each setting.
    pub fn settings(&self, settings: &[Setting]) -> Result<Vec<BuiltSide>> {
        let build = |setting: &Setting| {
            if setting.changes_nothing() {
                return self.build_working_tree(setting.label());
            }
            let dir = self.dir.join(format!("build-{}", setting.name));
            if setting.keeps_dependencies() {
                self.seed(&dir, || Ok(()))?;
            }
            self.build(setting.label(), &self.working, setting, Folders { target: &dir, build: &dir })
        };
        settings.iter().map(build).collect()
    }

    fn export(&self, repository: &Repository, revision: &str, folder: &str) -> Result<Exported> {
        let commit = repository.commit(revision)?;
        let (label, dir) = (format!("commit {commit:.7}"), self.dir.join(folder));
        let source_dir = dir.join("source");
        repository.export(&commit, &source_dir, &dir.join("index"))?;
        let package_dir = source_dir.join(self.working.dir.canonicalize()?.strip_prefix(&repository.root)?);
        let lacks_package = || format!("{label} has no package `{}`", self.working.name);
        // Without this check, cargo would look further up, and find the working tree.
        ensure!(package_dir.join("Cargo.toml").is_file(), lacks_package());
        let package = Package::find(&package_dir, &self.working.name, self.facts.host(), false);
        let package =
            package.with_context(|| format!("{label} does not build"))?.with_context(lacks_package)?;
        self.check_protocol(&label, &package)?;
        Ok(Exported { label, commit, package, source_dir })
    }

    fn check_protocol(&self, label: &str, package: &Package) -> Result<()> {
        let program = self.app.suite.name;
        match package.protocol {
            Some(PROTOCOL) => Ok(()),
            Some(later) if later > PROTOCOL => {
                bail!(
                    "{label} has a later worker protocol than this program; run `versus` from its own build"
                )
            }
            _ => bail!(
                "{label} predates the worker protocol that `versus` needs; \
                run `cargo bench` on each side, and set their counts against each other with `{program} compare`"
            ),
        }
    }

    /// This shares the user's own build folder. Its programs go elsewhere, since this may be one of them.
    fn build_working_tree(&self, label: &str) -> Result<BuiltSide> {
        self.check_protocol(label, &self.working)?;
        let (setting, programs) = (Setting::default(), self.dir.join("working"));
        self.build(
            label,
            &self.working,
            &setting,
            Folders { target: &programs, build: &self.working.build_dir },
        )
    }

    fn build_revision(&self, repository: &Repository, exported: Exported) -> Result<BuiltSide> {
        let (setting, dir) = (Setting::default(), exported.source_dir.with_file_name("target"));
        self.seed(&dir, || seed::align_dates(&exported.source_dir, &repository.root))?;
        let mut side =
            self.build(&exported.label, &exported.package, &setting, Folders { target: &dir, build: &dir })?;
        (side.build.commit, side.build.modified) = (Some(exported.commit), false);
        Ok(side)
    }

    fn seed(&self, dir: &Path, prepare: impl FnOnce() -> Result<()>) -> Result<()> {
        seed::copy_profile(&self.working.build_dir.join(PROFILE), &dir.join(PROFILE), prepare)
            .with_context(|| format!("can't copy the compiled dependencies to {}", dir.display()))
    }

    fn build(
        &self,
        label: &str,
        package: &Package,
        setting: &Setting,
        folders: Folders,
    ) -> Result<BuiltSide> {
        let _ = writeln!(io::stderr(), "[building] {label}");
        let program = package.build(self.facts.variable("CARGO_BIN_NAME"), setting, folders);
        let program = program.with_context(|| format!("{label} does not build"))?;
        let (workers, description) = Workers::of_other_build(program, &package.dir, &self.dir)
            .with_context(|| format!("{label} does not run"))?;
        Ok(BuiltSide {
            label: label.into(),
            build: description.facts.build(self.app.suite.name),
            description,
            workers,
        })
    }
}
