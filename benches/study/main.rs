//! `cargo bench`: the whole study, with criterion, instruction counts and memory, to `reports/latest/`.

mod home;
mod options;
#[path = "../probe/mod.rs"]
mod probe;
mod probing;
mod runner;
mod sampling;

use std::io::{self, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::{env, fs, panic};

use anyhow::{Context, Result, anyhow, bail};
use triathlon::batch::Layout;
use triathlon::measure::{self, Input, Instrument, Plan, Study, Subject};
use triathlon::problem::Workload;
use triathlon::record::{Notice, Record, WorkloadRecord};
use triathlon::{PROBLEMS, report, vector};

use options::Options;
use probing::{Counting, Weighing};
use sampling::Sampling;

fn main() -> ExitCode {
    end_quietly_on_a_closed_pipe();
    let Err(error) = level().and_then(|level| vector::with_level(level, run)) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::from(if matches!(error.downcast_ref(), Some(measure::Error::Wrong { .. })) { 1 } else { 2 })
}

/// Criterion prints with `println!`, which panics when the reader has gone.
fn end_quietly_on_a_closed_pipe() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some(text) if text.starts_with("failed printing to") && text.contains("pipe") => process::exit(0),
        _ => usual(panic),
    }));
}

fn level() -> Result<vector::Level> {
    match env::var("TRIATHLON_VECTOR").ok().filter(|name| !name.is_empty()) {
        Some(name) => name.parse().map_err(|error| anyhow!("TRIATHLON_VECTOR is `{name}`: {error}")),
        None => Ok(vector::level()),
    }
}

fn run() -> Result<()> {
    let options = Options::parse()?;
    let plan = Plan::new(PROBLEMS, options.has("quick"), |benchmark| options.selects(benchmark));
    let benchmarks = plan.benchmarks();
    if options.has("bench") && benchmarks.is_empty() && !options.has("ignored") {
        let quick =
            if options.has("quick") { " among those of a quick run, which has no sweeps" } else { "" };
        let filter = options.value("FILTER").unwrap_or_default();
        bail!("no benchmark matches `{filter}`{quick}; `cargo bench -- --list` shows their names");
    }
    if options.has("list") {
        return Ok(benchmarks.iter().try_for_each(|name| writeln!(io::stdout(), "{name}: benchmark"))?);
    }
    if options.has("test") || options.has("ignored") || !options.has("bench") {
        return check_only(&plan);
    }
    let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("reports").join("latest");
    let mut sampling = Sampling::new(&plan, &options, &site)?;
    if options.value("profile-time").or(options.value("load-baseline")).is_none() {
        return study(&plan, &options, sampling, &site);
    }
    // These two ask for no new figures, so the report stays as it is.
    for heat in &plan.heats {
        let input = Input::workload(heat.problem, heat.workload);
        sampling.sample(heat, &Subject::new(heat.problem, &input)?, &mut WorkloadRecord::default());
    }
    Ok(())
}

/// What `cargo test` does with this target.
fn check_only(plan: &Plan) -> Result<()> {
    for heat in &plan.heats {
        let about = heat.problem.about();
        let text = heat.workload.generate(Workload::SEED, about.size.judge, about.counted_cases);
        Subject::new(heat.problem, &Input::text(heat.name(), text, Layout::Batch))?
            .check(&heat.contenders)?;
        writeln!(io::stdout(), "{} ... ok", heat.name())?;
    }
    Ok(())
}

fn study(plan: &Plan, options: &Options, mut sampling: Sampling, site: &Path) -> Result<()> {
    let lock = fs::File::create(Path::new(probe::SCRATCH).join("study.lock"))?;
    if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        bail!("another `cargo bench` is running here; the two would disturb each other");
    }
    report::claim(site)?;
    let mut notices = Vec::new();
    let mut skip = |notice: Notice| {
        eprintln!("{notice}");
        notices.push(notice);
    };
    let has_rows = !plan.heats.is_empty();
    let mut counting =
        has_rows.then(|| Counting::new(options.has("quick")).map_err(&mut skip).ok()).flatten();
    let mut weighing = has_rows.then(|| Weighing::new().map_err(&mut skip).ok()).flatten();
    sampling.home.forget().context("can't clear criterion's earlier results")?;

    let mut instruments: Vec<&mut dyn Instrument> = vec![&mut sampling];
    instruments.extend(counting.as_mut().map(|one| one as &mut dyn Instrument));
    instruments.extend(weighing.as_mut().map(|one| one as &mut dyn Instrument));
    let filter = options.value("FILTER").map(String::from);
    let study = Study { plan, command: options.command(), filter, instruments, notices };
    let mut index = None;
    let record = study.run(|record| {
        if index.is_none() {
            retire(site)?;
        }
        record.save(site)?;
        index = Some(report::write_site(std::slice::from_ref(record), site)?);
        Ok(())
    })?;
    let index = index.expect("a run saves its record");
    Ok(writeln!(io::stdout(), "\n{}\n{}", measure::summary(&record), index.display())?)
}

/// Once there is something new to show, the last finished record moves aside and criterion's pages go.
fn retire(site: &Path) -> io::Result<()> {
    if let Some(last) = Record::load(site).ok().filter(|last| last.scope.finished) {
        let previous = site.with_file_name("previous");
        fs::create_dir_all(&previous)?;
        last.save(&previous)?;
    }
    let pages = site.join(home::PAGES);
    if pages.exists() { fs::remove_dir_all(pages) } else { Ok(()) }
}
