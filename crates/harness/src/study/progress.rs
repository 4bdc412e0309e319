//! Progress on standard error: one changing line on a terminal, and a line now and then in a log.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const TERMINAL_INTERVAL: Duration = Duration::from_millis(250);
const FIRST_LOG_INTERVAL: Duration = Duration::from_secs(2);
const LONGEST_LOG_INTERVAL: Duration = Duration::from_secs(20);

/// A thread of its own shows the state, so even one long step is not a silent wait.
pub struct Progress {
    bar: ProgressBar,
    state: Arc<Mutex<State>>,
    /// Dropping it ends that thread.
    _running: Sender<()>,
}

struct State {
    stage: String,
    since: Instant,
    steps: usize,
    begun: usize,
    step: String,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::new(1).with_style(style);
        let state = Arc::new(Mutex::new(State::new("starting", 0)));
        let (running, stopped) = mpsc::channel();
        let (shown, shared) = (bar.clone(), state.clone());
        thread::spawn(move || {
            let mut interval = if shown.is_hidden() { FIRST_LOG_INTERVAL } else { TERMINAL_INTERVAL };
            while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                let state = lock(&shared);
                if shown.is_hidden() {
                    // A log that has gone away is no reason to lose the run.
                    let _ = writeln!(io::stderr(), "{}", state.line());
                    interval = interval.mul_f64(1.15).min(LONGEST_LOG_INTERVAL);
                } else if !shown.is_finished() {
                    shown.update(|bar| bar.set_len(state.steps.max(1) as u64));
                    shown.set_position(state.begun.saturating_sub(1) as u64);
                    shown.set_message(state.line());
                }
            }
        });
        Self { bar, state, _running: running }
    }

    /// Begins a stage of so many steps.
    pub fn stage(&self, name: impl Into<String>, steps: usize) {
        *lock(&self.state) = State::new(name, steps);
    }

    /// Begins the stage's next step.
    pub fn step(&self, what: impl Into<String>) {
        lock(&self.state).begun += 1;
        self.detail(what);
    }

    /// Says what the step is doing now.
    pub fn detail(&self, what: impl Into<String>) {
        lock(&self.state).step = what.into();
    }

    /// Clears the terminal's line while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _not_drawing = lock(&self.state);
        self.bar.finish_and_clear();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("nothing panics while it holds the state")
}

impl State {
    fn new(stage: impl Into<String>, steps: usize) -> Self {
        Self { stage: stage.into(), since: Instant::now(), steps, begun: 0, step: String::new() }
    }

    fn line(&self) -> String {
        let Self { stage, steps, begun, step, .. } = self;
        let done = begun.saturating_sub(1);
        let count = if *steps > 1 { format!(" {begun}/{steps}") } else { String::new() };
        let left =
            (done > 1).then(|| self.since.elapsed().as_secs_f64() * (steps - done) as f64 / *begun as f64);
        let left = match left.map(|seconds| seconds.ceil() as u64) {
            None => String::new(),
            Some(seconds @ ..100) => format!(", about {seconds} s left"),
            Some(seconds) => format!(", about {} min left", (seconds + 30) / 60),
        };
        format!("[{stage}{count}{left}] {step}").trim_end().into()
    }
}
