//! The worker's side: read the request, do the task, write the reply.

use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::Mutex;
use std::{env, thread};

use anyhow::{Context, Result, bail};
use serde_json::{Value, to_value};
use triathlon_core::catalog::{AnyProblem, catch_panic};

use super::protocol::{self, Excerpt, FOLDER, Failure, REPLY, REQUEST, Reply, Request, Task};
use crate::App;
use crate::timing::{LoadedInput, WrongWhileTimed, calibrate, first_call};

/// A request, with its problem looked up.
pub struct Assignment<'a> {
    pub problem: &'a dyn AnyProblem,
    pub input: Excerpt,
    pub task: Task,
    /// The folder in which the study stores its inputs.
    pub(super) inputs: PathBuf,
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
        let reply = reply_from(|| {
            let assignment = self.assignment(&folder)?;
            if let Task::Calibrate { limit: Some(limit), .. } = assignment.task {
                let folder = folder.clone();
                // A call can't be interrupted, so the whole process gives up.
                thread::spawn(move || {
                    thread::sleep(limit);
                    send(&folder, &Err(Failure::TooSlow))
                });
            }
            perform(&assignment)
        });
        send(&folder, &reply)
    }

    fn assignment(&self, folder: &Path) -> Result<Assignment<'static>> {
        let Request { problem, input, task } = protocol::read(&folder.join(REQUEST))?;
        let problem =
            self.suite.find(&problem).with_context(|| format!("no problem is named `{problem}`"))?;
        Ok(Assignment {
            problem,
            input,
            task,
            inputs: folder.parent().context("a request has a parent")?.into(),
        })
    }
}

/// Writes the reply and ends the process. Of the task and its time limit, only the first to get here does.
fn send(folder: &Path, reply: &Reply) -> ! {
    static SENDING: Mutex<()> = Mutex::new(());
    let _first = SENDING.lock();
    process::exit(protocol::write(&folder.join(REPLY), reply).is_err().into())
}

/// Sorts out the ways in which a task can fail.
pub(super) fn reply_from(task: impl FnOnce() -> Result<Value>) -> Reply {
    catch_panic(task).map_err(Failure::Panic)?.map_err(|error| match error.is::<WrongWhileTimed>() {
        true => Failure::WrongAnswer(error.to_string()),
        false => Failure::Other(format!("{error:#}")),
    })
}

impl<'a> Assignment<'a> {
    pub fn load(&self, excerpt: &Excerpt) -> Result<LoadedInput<'a>> {
        excerpt.load(&self.inputs, self.problem)
    }

    /// Does any task that needs only a clock.
    pub fn perform(&self) -> Result<Value> {
        let input = self.load(&self.input)?;
        Ok(match &self.task {
            Task::Calibrate { job, least_step, enough_ns, .. } => {
                to_value(calibrate(&input.runner(job)?, *least_step, *enough_ns)?)
            }
            Task::Rounds(rounds) => to_value(rounds.run(&input)?),
            Task::FirstCall(job) => to_value(first_call(&input, job)?),
            Task::Criterion { .. } | Task::Count { .. } | Task::Memory(_) => {
                bail!("only a bench target can do this task")
            }
        }?)
    }
}
