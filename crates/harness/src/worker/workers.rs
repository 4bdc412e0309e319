//! The study's side: store inputs, make layouts, and ask workers.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempPath;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::threads;
use triathlon_record::{Isolation, Notice};

use super::protocol::{self, CURRENT_JOB, Excerpt, FOLDER, REPLY, REQUEST, Reply, Request, Task, TaskError};
use super::relink::Relinker;
use super::scratch::ScratchDir;
use super::serve::{Assignment, reply_from};
use crate::App;
use crate::app::Checkout;

/// How much is kept of what a worker wrote to standard error.
const ERROR_BYTES: u64 = 4096;

/// The workers of one run.
pub struct Workers {
    /// Otherwise tasks are done in this process.
    are_processes: bool,
    /// Where the program can be linked again.
    checkout: Option<Checkout>,
    /// The program as it was built.
    pub program: PathBuf,
    built: Option<SystemTime>,
    scratch: ScratchDir,
    files: AtomicUsize,
}

/// The program that the workers of one pass run.
pub struct CodeLayout {
    pub seed: u32,
    pub program: PathBuf,
    /// Removes a relinked program once its pass is over.
    _relinked: Option<TempPath>,
}

impl Workers {
    /// Workers that are fresh processes of this program.
    pub fn new(app: &App) -> Result<Self> {
        // Otherwise every worker would start workers of its own.
        ensure!(env::var_os(FOLDER).is_none(), "the program must call `App::serve_as_worker` first");
        let checkout = app.checkout();
        // Relinked programs go beside the build, since a system's temporary folder may forbid running them.
        let scratch = checkout.as_ref().and_then(|checkout| ScratchDir::new(&checkout.profile_dir).ok());
        Ok(Self { are_processes: true, checkout, ..Self::with(own_file()?, scratch)? })
    }

    /// Workers of another build of the program, from the package in `package_dir`. Their files go in `scratch_dir`.
    #[cfg(feature = "cli")]
    pub fn of_other_build(
        program: PathBuf,
        package_dir: &Path,
        scratch_dir: &Path,
    ) -> Result<(Self, super::Description)> {
        let workers = Self::with(program, Some(ScratchDir::new(scratch_dir)?))?;
        let (reply, _) =
            workers.exchange::<super::Description>(&workers.program, &Request::Describe, |_, _| {})?;
        let description = reply.map_err(|failure| anyhow::anyhow!(failure.with_last_words()))?;
        let checkout = Checkout::find(&description.facts, &workers.program, Some(package_dir));
        Ok((Self { are_processes: true, checkout, ..workers }, description))
    }

    /// For a program that can't act as a worker.
    pub fn in_this_process() -> Result<Self> {
        Self::with(own_file()?, None)
    }

    fn with(program: PathBuf, beside_build: Option<ScratchDir>) -> Result<Self> {
        // A second name keeps the program's file if cargo replaces it during the run. On Windows, a
        // running program can't be replaced.
        let second_name = beside_build.as_ref().map(|scratch| scratch.path().join("program"));
        let program =
            second_name.filter(|name| cfg!(unix) && fs::hard_link(&program, name).is_ok()).unwrap_or(program);
        let scratch = beside_build.map_or_else(|| ScratchDir::new(&env::temp_dir()), Ok);
        Ok(Self {
            are_processes: false,
            checkout: None,
            built: modified(&program),
            program,
            scratch: scratch.context("can't make a temporary folder")?,
            files: AtomicUsize::new(0),
        })
    }

    /// Whether each task gets a fresh process.
    pub fn are_processes(&self) -> bool {
        self.are_processes
    }

    /// Stores a text for workers to read. `bounds` are where each case begins, and the last one ends.
    pub fn store(&self, text: &str, bounds: &[usize]) -> Result<Excerpt> {
        let file = self.new_name("input");
        fs::write(self.scratch.path().join(&file), text).context("can't write to the temporary folder")?;
        Ok(Excerpt { file, bounds: bounds.into() })
    }

    #[cfg(feature = "bench")]
    pub fn text(&self, excerpt: &Excerpt) -> Result<String> {
        excerpt.text(self.scratch.path())
    }

    /// A layout for each pass, on new seeds. The notice says why they could not be shuffled.
    ///
    /// All are linked at once, so that the user may edit and build while the passes run.
    pub fn layouts(&self, count: usize) -> (Vec<CodeLayout>, Isolation, Option<Notice>) {
        // The linker takes 0 for "any seed" and -1 for "reverse".
        let seeds: Vec<u32> =
            (0..count).map(|pass| (RandomState::new().hash_one(pass) >> 34) as u32 + 1).collect();
        let unshuffled = || {
            seeds
                .iter()
                .map(|&seed| CodeLayout { seed, program: self.program.clone(), _relinked: None })
                .collect()
        };
        if !self.are_processes {
            return (unshuffled(), Isolation::OneProcess, None);
        }
        match self.relink(&seeds) {
            Ok(layouts) => (layouts, Isolation::ShuffledLayouts, None),
            Err(reason) => {
                let notice = Notice::skipped(
                    format!(
                        "The code layout was not shuffled, so verdicts hold for this build only: {reason}."
                    ),
                    "On Linux, `cargo bench` and `cargo run --release` in a checkout shuffle it.",
                );
                (unshuffled(), Isolation::FreshProcesses, Some(notice))
            }
        }
    }

    fn relink(&self, seeds: &[u32]) -> Result<Vec<CodeLayout>> {
        let checkout = self.checkout.as_ref().context("the program is not being run from its checkout")?;
        let relinker = Relinker::new(checkout)?;
        let link = |&seed: &u32| {
            let program = self.scratch.path().join(self.new_name("layout"));
            relinker.link(seed, &program)?;
            Ok(CodeLayout { seed, _relinked: Some(TempPath::try_from_path(&program)?), program })
        };
        threads::with_count(threads::available(), || threads::map(seeds, link)).into_iter().collect()
    }

    /// Has a fresh process of `program` do a task.
    pub fn ask<R: DeserializeOwned>(
        &self,
        program: &Path,
        problem: &dyn AnyProblem,
        input: Excerpt,
        task: Task,
    ) -> Result<Result<R, TaskError>> {
        if self.are_processes() {
            let quiet = |command: &mut Command, _: &Path| _ = command.stdout(Stdio::null());
            return Ok(self.ask_with(program, problem, input, task, quiet)?.0);
        }
        let assignment =
            Assignment { problem, input, task, inputs: self.scratch.path().into(), folder: None };
        typed(reply_from(|| assignment.perform()))
    }

    /// The same, where `prepare` adds to the command, given the request's folder. Also returns what
    /// the worker printed.
    pub fn ask_with<R: DeserializeOwned>(
        &self,
        program: &Path,
        problem: &dyn AnyProblem,
        input: Excerpt,
        task: Task,
        prepare: impl FnOnce(&mut Command, &Path),
    ) -> Result<(Result<R, TaskError>, Vec<u8>)> {
        let request = Request::Perform { problem: problem.about().name.into(), input, task: Box::new(task) };
        self.exchange(program, &request, prepare)
    }

    fn exchange<R: DeserializeOwned>(
        &self,
        program: &Path,
        request: &Request,
        prepare: impl FnOnce(&mut Command, &Path),
    ) -> Result<(Result<R, TaskError>, Vec<u8>)> {
        let folder = self.scratch.path().join(self.new_name("request"));
        ensure!(modified(&self.program) == self.built, "the program was replaced while it ran; run it again");
        (fs::create_dir(&folder).map_err(anyhow::Error::from))
            .and_then(|()| protocol::write(&folder.join(REQUEST), request))
            .context("can't write to the temporary folder")?;
        // A file, since a strategy may print without end.
        let errors = tempfile::tempfile_in(&folder).context("can't write to the temporary folder")?;
        let mut command = Command::new(program);
        prepare(command.env(FOLDER, &folder).stderr(errors.try_clone()?), &folder);
        let output = command.output().context("can't start a worker process")?;
        let job = protocol::read(&folder.join(CURRENT_JOB)).ok();
        let reply = match protocol::read(&folder.join(REPLY)).ok().filter(|_| output.status.success()) {
            Some(Err(TaskError::TooSlow { .. })) => Err(TaskError::TooSlow { job }),
            Some(reply) => reply,
            None => {
                Err(TaskError::Crash { status: output.status.to_string(), errors: last_errors(errors)?, job })
            }
        };
        // Whatever is left goes with the run's folder.
        let _ = fs::remove_dir_all(folder);
        Ok((typed(reply)?, output.stdout))
    }

    /// Names have one length, since the length of a path can change a count of instructions.
    fn new_name(&self, kind: &str) -> String {
        format!("{kind}-{:06}", self.files.fetch_add(1, Relaxed))
    }
}

fn own_file() -> Result<PathBuf> {
    env::current_exe().context("can't find this program's own file")
}

fn last_errors(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ERROR_BYTES)))?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}

fn typed<R: DeserializeOwned>(reply: Reply) -> Result<Result<R, TaskError>> {
    match reply {
        Ok(value) => Ok(Ok(serde_json::from_value(value).context("can't read a worker's reply")?)),
        Err(failure) => Ok(Err(failure)),
    }
}
