//! The worker's side: read the request, do the task, write the reply.

use std::cell::LazyCell;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, to_value};
use triathlon_core::catalog::{AnyProblem, catch_panic};

use super::protocol::{
    self, CURRENT_JOB, Description, Excerpt, FOLDER, REPLY, REQUEST, Reply, Request, Task, TaskError,
};
use super::watchdog::Watchdog;
use crate::App;
use crate::timing::{LoadedInput, WrongWhileTimed, calibrate, first_call};

/// A request, with its problem looked up.
pub struct Assignment<'a> {
    pub problem: &'a dyn AnyProblem,
    pub input: Excerpt,
    pub task: Task,
    /// The folder in which the study stores its inputs.
    pub(super) inputs: PathBuf,
    /// The request's own folder. A task that is done in the study's process has none, and no time limit.
    pub(super) folder: Option<PathBuf>,
}

impl App {
    /// If this process was started as a worker, does its task and gives the code to exit with.
    /// A program that measures with workers must call this first thing in `main`.
    pub fn serve_as_worker(&self) -> Option<ExitCode> {
        self.serve_with(Assignment::perform)
    }

    /// The same, for a program that knows more tasks.
    pub(crate) fn serve_with(
        &self,
        perform: impl FnOnce(&Assignment<'static>) -> Result<Value>,
    ) -> Option<ExitCode> {
        let folder = PathBuf::from(env::var_os(FOLDER)?);
        let reply = reply_from(|| match protocol::read(&folder.join(REQUEST))? {
            Request::Describe => Ok(to_value(self.description())?),
            Request::Perform { problem, input, task } => perform(&Assignment {
                problem: self
                    .suite
                    .find(&problem)
                    .with_context(|| format!("no problem is named `{problem}`"))?,
                input,
                task: *task,
                inputs: folder.parent().context("a request's folder has a parent")?.into(),
                folder: Some(folder.clone()),
            }),
        });
        send(&folder, &reply)
    }

    fn description(&self) -> Description {
        let names = |problem: &&dyn AnyProblem| {
            (
                problem.about().name.into(),
                problem.strategies().iter().map(|listed| listed.idea.name.into()).collect(),
            )
        };
        Description { facts: self.facts(), strategies: self.suite.problems.iter().map(names).collect() }
    }
}

/// Writes the reply and ends the process. The task and its watchdog may both get here, and the first wins.
fn send(folder: &Path, reply: &Reply) -> ! {
    static SENDING: Mutex<()> = Mutex::new(());
    let _first = SENDING.lock();
    process::exit(protocol::write(&folder.join(REPLY), reply).is_err().into())
}

/// Sorts out the ways in which a task can fail.
pub(super) fn reply_from(task: impl FnOnce() -> Result<Value>) -> Reply {
    catch_panic(task).map_err(TaskError::Panic)?.map_err(|error| match error.is::<WrongWhileTimed>() {
        true => TaskError::WrongAnswer(error.to_string()),
        false => TaskError::Other(format!("{error:#}")),
    })
}

impl<'a> Assignment<'a> {
    pub fn load(&self, excerpt: &Excerpt) -> Result<LoadedInput<'a>> {
        excerpt.load(&self.inputs, self.problem)
    }

    /// Does any task that needs no bench target.
    pub fn perform(&self) -> Result<Value> {
        #[cfg(feature = "cli")]
        if let Task::Count { job, warm_up } = &self.task {
            return crate::study::instruments::counted_call::perform(self, job, warm_up);
        }
        let input = self.load(&self.input)?;
        // It starts a thread, which no timed task should have.
        let watchdog = LazyCell::new(|| {
            let folder = self.folder.clone()?;
            Some(Watchdog::new(move || send(&folder, &Err(TaskError::TooSlow { job: None }))))
        });
        let allow = |limit: Duration| watchdog.iter().for_each(|watchdog| watchdog.allow(limit));
        Ok(match &self.task {
            Task::Calibrate { job, least_step, enough_ns, limit } => {
                let runner = input.runner(job)?;
                limit.map(allow);
                to_value(calibrate(&runner, *least_step, *enough_ns)?)
            }
            Task::Check(check) => to_value(check.run(&input, |job, limit| {
                // If this fails, so will the reply.
                let _ = self.folder.as_ref().map(|folder| protocol::write(&folder.join(CURRENT_JOB), &job));
                allow(limit);
            })?),
            Task::Rounds(rounds) => to_value(rounds.run(&input)?),
            Task::FirstCall(job) => to_value(first_call(&input, job)?),
            Task::Criterion { .. } | Task::Count { .. } | Task::Memory(_) => {
                bail!("only a bench target can do this task")
            }
        }?)
    }
}
