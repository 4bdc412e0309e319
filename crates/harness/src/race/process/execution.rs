//! What a program did in one run.

use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use triathlon_record::race::mebibytes;

/// A program that prints more than this is stopped. As much of standard error is kept.
pub const OUTPUT_BYTES: usize = 1 << 20;

/// What the program did on one input.
#[derive(Clone, Debug)]
pub struct Execution {
    pub termination: Termination,
    pub output: String,
    pub errors: String,
    /// From just before the process starts until it has exited.
    pub time: Duration,
    /// The most resident bytes that it held.
    pub peak_memory: u64,
    /// The bytes of stack that it was allowed, where the system lets that be set.
    pub stack: Option<u64>,
}

/// How a run ended: by itself, or at one of the limits.
#[derive(Clone, Debug)]
pub enum Termination {
    Exited(Exit),
    Time(Duration),
    Memory(u64),
    Output,
}

/// An [`ExitStatus`] that can be sent from one process to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exit {
    pub code: Option<i32>,
    pub signal: Option<i32>,
    description: String,
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        let signal = cfg_select! {
            unix => std::os::unix::process::ExitStatusExt::signal(&status),
            _ => None,
        };
        Self { code: status.code(), signal, description: status.to_string() }
    }
}

impl Exit {
    pub fn is_success(&self) -> bool {
        self.code == Some(0)
    }
}

impl Execution {
    /// Whether it ended by itself, with exit code 0.
    pub fn succeeded(&self) -> bool {
        matches!(&self.termination, Termination::Exited(exit) if exit.is_success())
    }

    /// What went wrong in a run that did not pass, as a clause. It quotes nothing that the program printed.
    pub fn reason(&self) -> String {
        match &self.termination {
            Termination::Time(limit) => format!("it was still running after {} s", limit.as_secs_f64()),
            Termination::Memory(limit) => {
                format!(
                    "it held more than {} MiB of memory, reaching {}",
                    limit >> 20,
                    mebibytes(self.peak_memory)
                )
            }
            Termination::Output => format!("it printed more than {} MiB", OUTPUT_BYTES >> 20),
            Termination::Exited(exit) if !exit.is_success() => format!("it ended with {}", exit.description),
            Termination::Exited(_) if self.output.trim().is_empty() => "it printed nothing".into(),
            Termination::Exited(_) => "its output is not the answer".into(),
        }
    }
}
