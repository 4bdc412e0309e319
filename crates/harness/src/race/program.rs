//! One run of a program on one input, within limits.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::capture::Capture;
use super::family::Family;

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
    /// What stops it.
    pub family: Family,
}

/// What a run did.
#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    /// From just before the process starts until it has exited.
    pub time: Duration,
}

/// How a run ended: by itself, or at one of the limits.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Exited(ExitStatus),
    Time(Duration),
    Memory(u64),
    Output,
}

impl Program {
    /// Runs it once. Nothing that it started is left afterwards.
    pub fn run(&self, input: &str, time_limit: Duration) -> Result<Run> {
        // A file, as at the judge: the program may map it, or never read it.
        let stdin = input_file(input).context("can't write the input to a temporary file")?;
        let (ended, ends) = mpsc::channel();
        let flooded = ended.clone();
        let (output, stdout) = Capture::open(OUTPUT_BYTES, OUTPUT_BYTES as u64, move || {
            let _ = flooded.send(Some(End::Output));
        })?;
        let (errors, stderr) = Capture::open(ERROR_BYTES, u64::MAX, || {})?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(stdout).stderr(stderr);

        let (status, time, (stopped, ends)) = thread::scope(|scope| {
            let watchdog = scope.spawn(move || (self.watch(&ends, time_limit), ends));
            let start = Instant::now();
            let status = self.family.spawn(&mut command).and_then(|mut child| child.wait());
            let time = start.elapsed();
            let _ = ended.send(None);
            (status, time, watchdog.join().expect("the watchdog doesn't panic"))
        });
        self.family.clear();
        // The command holds this process's ends of the pipes.
        drop(command);
        let status = status.map_err(|error| self.explain(&error))?;
        let (output, errors) = (output.finish(), errors.finish());
        let end = stopped.or_else(|| ends.try_iter().flatten().next()).unwrap_or(End::Exited(status));
        Ok(Run { end, output, errors, time })
    }

    /// Waits for the run to end, or stops it and says at which limit.
    fn watch(&self, ends: &Receiver<Option<End>>, time_limit: Duration) -> Option<End> {
        const TICK: Duration = Duration::from_millis(200);
        // Time is counted in ticks, so that a laptop's sleep or a Ctrl-Z is no timeout.
        let (mut left, mut processor) = (time_limit, Duration::ZERO);
        let end = loop {
            let tick = TICK.min(left);
            if let Ok(end) = ends.recv_timeout(tick) {
                break end?;
            }
            let usage = self.family.usage();
            let used = usage.processor.saturating_sub(std::mem::replace(&mut processor, usage.processor));
            // On a busy machine, waiting for a core is forgiven, up to half of the time.
            left = left.saturating_sub(if usage.runnable { used.clamp(TICK / 2, TICK) } else { tick });
            if usage.memory > self.memory_limit {
                break End::Memory(self.memory_limit);
            } else if left.is_zero() {
                break End::Time(time_limit);
            }
        };
        // Until the run ends, since a very short limit can pass before the program has started.
        loop {
            self.family.kill();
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
