//! One run of a program on one input, within limits.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::capture::Capture;
use super::supervisor::Supervisor;

/// A program that prints more than this is stopped.
pub const OUTPUT_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept. The rest is thrown away, however long.
const ERROR_BYTES: usize = 4096;

/// A command, run without a shell.
pub struct Program {
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    /// The most resident memory that it and its children may hold, in bytes.
    pub memory_limit: u64,
    /// Starts it, and kills it with its descendants.
    pub supervisor: Supervisor,
}

/// What the program did on one input.
#[derive(Clone, Debug)]
pub struct Execution {
    pub termination: Termination,
    pub output: String,
    pub errors: String,
    /// From just before the process starts until it has exited.
    pub time: Duration,
}

/// How a run ended: by itself, or at one of the limits.
#[derive(Clone, Copy, Debug)]
pub enum Termination {
    Exited(ExitStatus),
    Time(Duration),
    Memory(u64),
    Output,
}

impl Program {
    /// Runs it once. Nothing that it started is left afterwards.
    pub fn run(&self, input: &str, time_limit: Duration) -> Result<Execution> {
        // Unlike a pipe, a file can be memory-mapped, and nothing blocks if the program never reads it.
        let stdin = input_file(input).context("can't write the input to a temporary file")?;
        let (ended, ends) = mpsc::channel();
        let flooded = ended.clone();
        let (output, stdout) = Capture::open(OUTPUT_BYTES, OUTPUT_BYTES as u64, move || {
            let _ = flooded.send(Some(Termination::Output));
        })?;
        let (errors, stderr) = Capture::open(ERROR_BYTES, u64::MAX, || {})?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(stdout).stderr(stderr);

        let (status, time, (stopped, ends)) = thread::scope(|scope| {
            let watchdog = scope.spawn(move || (self.watch(&ends, time_limit), ends));
            let start = Instant::now();
            let status = self.supervisor.spawn(&mut command).and_then(|mut child| child.wait());
            let time = start.elapsed();
            let _ = ended.send(None);
            (status, time, watchdog.join().expect("the watchdog doesn't panic"))
        });
        self.supervisor.clean_up();
        // `command` still holds the pipes' write ends, and the readers finish only when those close.
        drop(command);
        let status = status.map_err(|error| self.explain(&error))?;
        let (output, errors) = (output.finish(), errors.finish());
        let termination =
            stopped.or_else(|| ends.try_iter().flatten().next()).unwrap_or(Termination::Exited(status));
        Ok(Execution { termination, output, errors, time })
    }

    /// The watchdog: waits for the run to end, or kills it and returns the limit that it reached.
    /// On `ends`, `None` means that the program has exited, and `Some` that it passed a limit.
    fn watch(&self, ends: &Receiver<Option<Termination>>, time_limit: Duration) -> Option<Termination> {
        const TICK: Duration = Duration::from_millis(200);
        // Counting ticks, not reading the clock, keeps a laptop's sleep or a Ctrl-Z from causing a timeout.
        let (mut left, mut processor) = (time_limit, Duration::ZERO);
        let end = loop {
            let tick = TICK.min(left);
            if let Ok(end) = ends.recv_timeout(tick) {
                break end?;
            }
            let usage = self.supervisor.usage();
            let used = usage.processor.saturating_sub(std::mem::replace(&mut processor, usage.processor));
            // A program that may be waiting for a core is charged only the processor time that it got,
            // but at least half a tick, so a busy machine at most doubles the limit.
            left = left.saturating_sub(if usage.runnable { used.clamp(TICK / 2, TICK) } else { tick });
            if usage.memory > self.memory_limit {
                break Termination::Memory(self.memory_limit);
            } else if left.is_zero() {
                break Termination::Time(time_limit);
            }
        };
        // The kill is repeated, because a very short limit can pass before the program has started.
        loop {
            self.supervisor.kill();
            if matches!(ends.recv_timeout(TICK), Ok(None) | Err(RecvTimeoutError::Disconnected)) {
                return Some(end);
            }
        }
    }

    fn explain(&self, error: &io::Error) -> anyhow::Error {
        let name = self.command[0].to_string_lossy();
        let exists = std::path::Path::new(&self.command[0]).is_file();
        let advice = match error.kind() {
            io::ErrorKind::NotFound if exists && !name.contains('/') => {
                format!("no such program on PATH; for the file in this folder, write `./{name}`")
            }
            io::ErrorKind::NotFound if exists => "the interpreter that it names was not found".into(),
            io::ErrorKind::NotFound if name.contains(' ') => {
                "no such program; there is no shell, so give each word as an argument of its own".into()
            }
            io::ErrorKind::NotFound => "no such program".into(),
            _ if exists => {
                format!("{error}; give a compiled program, or put a script's interpreter before it")
            }
            _ => error.to_string(),
        };
        anyhow!("can't run `{name}`: {advice}")
    }
}

fn input_file(input: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
