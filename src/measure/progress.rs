//! Progress and time left on standard error: a bar on a terminal, plain lines in a log.

use std::io::{self, Write};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Steps are weighed by the seconds that they are expected to take.
pub(super) struct Progress {
    bar: ProgressBar,
    start: Instant,
    done: f64,
    total: f64,
}

impl Progress {
    pub fn new(total: f64) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, start: Instant::now(), done: 0.0, total }
    }

    /// Shows a step while it runs. The bar is drawn only between steps, so it disturbs no timing,
    /// and it makes way for a step that `prints`.
    pub fn step<R>(&mut self, what: &str, seconds: f64, prints: bool, work: impl FnOnce() -> R) -> R {
        let percent = (100.0 * self.done / self.total) as u64;
        let line = format!("[{percent:>2}%, about {} left] {what}", self.time_left());
        self.done += seconds;
        if self.bar.is_hidden() || prints {
            return self.bar.suspend(|| {
                // A log that has gone away is no reason to lose the run.
                let _ = writeln!(io::stderr(), "{line}");
                work()
            });
        }
        self.bar.set_position(percent);
        self.bar.set_message(line);
        self.bar.force_draw();
        work()
    }

    /// The expectations are scaled by how the run has gone, more so the further it has got.
    fn time_left(&self) -> String {
        let prior = self.total / 5.0;
        let pace = (self.start.elapsed().as_secs_f64() + prior) / (self.done + prior);
        match ((self.total - self.done) * pace).ceil() as u64 {
            seconds @ ..100 => format!("{seconds} s"),
            seconds => format!("{} min", (seconds + 30) / 60),
        }
    }
}
