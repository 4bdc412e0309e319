//! One run of a program on one input, within limits.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::capture::Capture;
use super::execution::{Execution, OUTPUT_BYTES, Termination};
use super::launcher::{self, NotStarted, Report};
use super::stack;
use super::supervisor::Supervisor;

/// A command, run without a shell.
#[derive(Clone)]
pub struct Program<'a> {
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    /// Its working folder, if not the user's.
    pub folder: Option<PathBuf>,
    /// Variables that it gets besides the user's.
    pub environment: Vec<(OsString, OsString)>,
    /// The most resident memory that it and its children may hold, in bytes.
    pub memory_limit: u64,
    /// The stack that is asked for, in bytes.
    pub stack: u64,
    supervisor: &'a Supervisor,
}

impl<'a> Program<'a> {
    /// A program with the judge's stack, and no limit on memory.
    pub fn new(supervisor: &'a Supervisor, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: command.into_iter().map(Into::into).collect(),
            folder: None,
            environment: Vec::new(),
            memory_limit: u64::MAX,
            stack: stack::JUDGE_BYTES,
            supervisor,
        }
    }

    /// Runs it once. Nothing that it started is left afterwards.
    pub fn run(&self, input: &str, time_limit: Duration) -> Result<Execution> {
        // Unlike a pipe, a file can be memory-mapped, and nothing blocks if the program never reads it.
        let stdin = input_file(input).context("can't write the input to a temporary file")?;
        let (ended, ends) = mpsc::channel();
        let flooded = ended.clone();
        let (output, stdout) = Capture::open(OUTPUT_BYTES, OUTPUT_BYTES as u64, move || {
            let _ = flooded.send(Some(Termination::Output));
        })?;
        let (errors, stderr) = Capture::open(OUTPUT_BYTES, u64::MAX, || {})?;
        let mut command = launcher::command(self.supervisor, self);
        command.stdin(stdin).stdout(stdout).stderr(stderr);

        let mut sampled_peak = 0;
        let (status, time, (stopped, ends)) = thread::scope(|scope| {
            let peak = &mut sampled_peak;
            let watchdog = scope.spawn(move || (self.watch(&ends, time_limit, peak), ends));
            let start = Instant::now();
            let status = self.supervisor.spawn(&mut command).and_then(|mut child| child.wait());
            let time = start.elapsed();
            let _ = ended.send(None);
            (status, time, watchdog.join().expect("the watchdog doesn't panic"))
        });
        self.supervisor.clean_up();
        // `command` still holds the pipes' write ends, and the readers finish only when those close.
        drop(command);
        let status = status.context("can't start this program again, to launch another")?;
        let report = match launcher::take_report(self.supervisor) {
            Some(report) => report.map_err(|error| self.explain(&error))?,
            // The launcher was killed together with the program.
            None => Report { exit: status.into(), time, peak_memory: 0, stack: None },
        };
        let (output, errors) = (output.finish(), stack::without_java_note(errors.finish()));
        let peak_memory = report.peak_memory.max(sampled_peak);
        let termination = (stopped.or_else(|| ends.try_iter().flatten().next()))
            .or((peak_memory > self.memory_limit).then_some(Termination::Memory(self.memory_limit)))
            .unwrap_or(Termination::Exited(report.exit));
        Ok(Execution { termination, output, errors, time: report.time, peak_memory, stack: report.stack })
    }

    /// The watchdog: waits for the run to end, or kills it and returns the limit that it reached.
    /// On `ends`, `None` means that the program has exited, and `Some` that it passed a limit.
    /// `peak` is raised to the most memory that all its processes were seen to hold together.
    fn watch(
        &self,
        ends: &Receiver<Option<Termination>>,
        time_limit: Duration,
        peak: &mut u64,
    ) -> Option<Termination> {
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
            *peak = usage.memory.max(*peak);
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

    fn explain(&self, error: &NotStarted) -> anyhow::Error {
        let name = self.command[0].to_string_lossy();
        let exists = std::path::Path::new(&self.command[0]).is_file();
        let advice = match error {
            NotStarted::Missing if exists && !name.contains('/') => {
                format!("no such program on PATH; for the file in this folder, write `./{name}`")
            }
            NotStarted::Missing if exists => "the interpreter that it names was not found".into(),
            NotStarted::Missing if name.contains(' ') => {
                "no such program; there is no shell, so give each word as an argument of its own".into()
            }
            NotStarted::Missing => "no such program".into(),
            NotStarted::Refused(error) if exists => {
                format!("{error}; give a compiled program, or put a script's interpreter before it")
            }
            NotStarted::Refused(error) => error.clone(),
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
