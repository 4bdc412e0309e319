//! What a reader must know of a run before trusting its figures.

use triathlon_record::{Isolation, NoticeKind, Record};

use super::files::is_learnable;
use super::{names, sentence};

/// Short warnings, for the top of a page.
pub fn caveats(record: &Record) -> Vec<String> {
    let workloads = record.problems.iter().flat_map(|problem| &problem.workloads);
    let mut controls = workloads.flat_map(|workload| &workload.control);
    let scope = &record.scope;
    let caveats = [
        (!scope.finished).then(|| "This run did not finish.".into()),
        scope.quick.then(|| "This is a quick run.".into()),
        scope.filter.as_ref().map(|filter| format!("Only benchmarks that match `{filter}` were run.")),
        (record.noise().next().is_some() || controls.any(|control| control.noisy))
            .then(|| "Noise may have disturbed some times.".into()),
        (record.notices.iter().any(|notice| notice.kind == NoticeKind::Skipped))
            .then(|| "Some measurements were skipped.".into()),
        learnable(record),
        isolation(record),
    ];
    caveats.into_iter().flatten().collect()
}

fn learnable(record: &Record) -> Option<String> {
    let workloads = record.problems.iter().flat_map(|problem| &problem.workloads);
    let small = names(workloads.filter(|workload| is_learnable(workload)).map(|workload| &*workload.name));
    (!small.is_empty())
        .then(|| format!("The branch predictor can learn {small}, so go by the first call there."))
}

/// Why the verdicts carry a qualifier, if they do.
fn isolation(record: &Record) -> Option<String> {
    let qualifier = record.isolation.qualifier()?;
    let shared = match record.isolation {
        Isolation::OneProcess => "one process and one code layout",
        _ => "one code layout",
    };
    Some(format!(
        "All times were taken with {shared}, and another can give other ratios, so each verdict holds {qualifier}."
    ))
}

/// The notices of wrong answers and panics, if there are any.
pub fn wrong_answers(record: &Record) -> Option<String> {
    let wrong = record.notices.iter().filter(|notice| notice.kind == NoticeKind::Wrong);
    let messages: Vec<_> = wrong.map(|notice| sentence(&notice.message)).collect();
    let (first, more) = messages.split_first()?;
    let more =
        if more.is_empty() { String::new() } else { format!(" This run has {} more like it.", more.len()) };
    Some(format!("{first}{more} Code that fails is not timed."))
}
