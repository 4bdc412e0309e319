//! `cargo bench`: the whole study, with criterion, instruction counts and memory, to `reports/latest/`.

mod options;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use triathlon_core::vector::{self, Level};
use triathlon_record::Scope;
use triathlon_report::{Destination, RunFolders};

use self::options::Options;
use super::measuring::{claim, plan, publish, with_session};
use crate::App;
use crate::shell::shell_words;
use crate::strategy_files::Sources;
use crate::study::instruments::counted_call;
use crate::study::instruments::counts::InstructionCounts;
use crate::study::instruments::criterion::{self, CriterionTimes};
use crate::study::instruments::memory::{self, MemoryUse};
use crate::study::{Conditions, Effort, Instrument, Plan, Session, Study};
use crate::worker::{Assignment, Task};

/// Runs the study, or a worker's task. `iai_main` is the `main` that iai-callgrind's macro made.
pub fn main(app: &App, iai_main: fn()) -> ExitCode {
    app.serve_with(|assignment| perform(assignment, iai_main))
        .unwrap_or_else(|| super::exit_code(level().and_then(|level| vector::with_level(level, || run(app)))))
}

fn perform(assignment: &Assignment<'static>, iai_main: fn()) -> Result<Value> {
    match &assignment.task {
        Task::Criterion { group, benchmarks, warm_up_seconds } => {
            criterion::perform(assignment, group, benchmarks, *warm_up_seconds)
        }
        Task::Count { job, warm_up } => counted_call::iai::perform(assignment, job, warm_up, iai_main),
        Task::Memory(job) => memory::perform(assignment, job),
        _ => assignment.perform(),
    }
}

fn level() -> Result<Level> {
    match env::var("TRIATHLON_VECTOR").ok().filter(|name| !name.is_empty()) {
        Some(name) => name.parse().map_err(|error| anyhow!("TRIATHLON_VECTOR is `{name}`: {error}")),
        None => Ok(vector::level()),
    }
}

fn run(app: &App) -> Result<ExitCode> {
    let options = Options::from_arguments();
    // `cargo test -- --ignored` asks for ignored tests, and this target has none.
    if options.ignored {
        return Ok(ExitCode::SUCCESS);
    }
    let (quick, filter) = (options.quick, options.pattern());
    let plan = match plan(app, quick, filter.as_deref(), None) {
        // Under `cargo test`, a filter is meant for other targets.
        Err(_) if !options.bench => return Ok(ExitCode::SUCCESS),
        plan => plan?,
    };
    if options.list {
        plan.benchmarks().iter().try_for_each(|name| writeln!(io::stdout(), "{name}: benchmark"))?;
        return Ok(ExitCode::SUCCESS);
    }
    if options.test || !options.bench {
        return with_session(app, Effort::QUICK, |session| check_only(session, &plan));
    }

    let checkout = app.checkout().context("this program must be run by `cargo bench`")?;
    let reports = checkout.package_dir.join("reports");
    let site = reports.join("latest");
    let folders = RunFolders {
        site: site.clone(),
        runs: reports.join("runs"),
        previous: Some(reports.join("previous")),
    };
    let destination: Destination = claim(&plan, folders)?;
    let criterion =
        CriterionTimes::new(options.for_criterion(), &plan, app.suite.name, checkout.target_dir(), site)?;
    let arguments = options.scope_arguments();
    let words = ["cargo", "bench"].into_iter().chain(arguments.first().map(|_| "--")).chain(arguments);
    let scope = Scope {
        command: shell_words(words),
        quick,
        filter: filter.clone(),
        label: options.label.clone(),
        finished: false,
    };

    with_session(app, Effort::of_study(quick), |mut session| {
        if options.leaves_the_report_alone() {
            // A profiler looks up symbols after the run, when the program's second name is gone.
            session.workers.program = env::current_exe()?;
            let study = Study::prepare(app, session, &plan, scope)?;
            study.session.progress.stage(criterion.name(), 1);
            return study.workloads.iter().map(|workload| &workload.experiment).try_for_each(|experiment| {
                criterion.sample(&study.session, experiment)?.map_err(|failure| experiment.explain(failure))
            });
        }
        let (mut counts, mut memory) = (None, None);
        if !plan.workloads.is_empty() {
            memory = MemoryUse::new(&session, &checkout).map_err(|notice| session.note(Some(notice))).ok();
            counts = InstructionCounts::new(&session, checkout.package_dir.clone(), checkout.target_dir())
                .map_err(|notice| session.note(Some(notice)))
                .ok();
            if let Some(counts) = &mut counts {
                counts.first_workloads_only = quick && filter.is_none();
                counts.sources = Some(Sources::of(app.suite));
            }
        }
        let mut instruments: Vec<&dyn Instrument> = vec![&criterion];
        instruments.extend(counts.as_ref().map(|counts| counts as &dyn Instrument));
        instruments.extend(memory.as_ref().map(|memory| memory as &dyn Instrument));
        publish(Study::prepare(app, session, &plan, scope)?, &instruments, destination)
    })
}

/// What `cargo test` does with this target.
fn check_only(mut session: Session, plan: &Plan) -> Result<()> {
    for planned in &plan.workloads {
        let mut cases = planned.cases();
        cases.truncate(planned.problem.about().counted_cases);
        let input = session.store(planned.problem, cases)?;
        session
            .check(&input, &planned.contenders, Conditions::in_calls_of(input.cases.count()))
            .map_err(|error| planned.locate(error))?;
        let verdict = if session.any_has_failed(planned.problem) { "FAILED" } else { "ok" };
        let _ = session.progress.suspend(|| writeln!(io::stdout(), "{} ... {verdict}", input.cases.name));
    }
    Ok(())
}
