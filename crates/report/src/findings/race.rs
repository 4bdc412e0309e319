//! What a race shows: who leads, how far that is from `solve`, and who is out.

use triathlon_record::race::Standing;
use triathlon_record::verdict::{Gap, MIN_SAMPLES, NOT_SEPARATED, Verdict};
use triathlon_record::{Judgement, ProgramKind, ProgramRecord, RaceRecord, Record};

use super::names;

/// The sentences at the top of a race's page.
pub fn summary(race: &RaceRecord) -> Vec<String> {
    let (baseline, entered): (Vec<_>, Vec<_>) =
        race.ranking().into_iter().partition(|standing| standing.program.kind == ProgramKind::Baseline);
    let against_solve = entered.first().zip(baseline.first()).map(|(leader, solve)| {
        format!("`{}` is {} `{}`.", leader.program.name, gap(leader, solve).against(), solve.program.name)
    });
    let start_up = race.timing.as_ref().zip(entered.first());
    let start_up =
        start_up.filter(|(timing, leader)| timing.is_mostly_start_up(leader.row)).map(|(_, leader)| {
            format!(
                "Over half of the time of `{}` is start-up, so this says little about solving.",
                leader.program.name
            )
        });
    let failed = those(race, |program| program.verdict != Judgement::Accepted);
    let over = those(race, |program| {
        program.verdict == Judgement::Accepted
            && [program.is_within_time(), program.is_within_memory()].contains(&Some(false))
    });
    let sentences = [
        lead(&entered),
        against_solve,
        start_up,
        race.timing.is_none().then(|| "Nothing was timed.".into()),
        failed.map(|failed| format!("{failed} failed the checks.")),
        over.map(|over| {
            format!("{over} gave right answers, but went over a limit of the judge’s on this machine.")
        }),
    ];
    sentences.into_iter().flatten().collect()
}

/// Who is fastest, if there are two to compare. That takes a lead over every other.
fn lead(entered: &[Standing]) -> Option<String> {
    let [leader, rest @ ..] = entered else { return None };
    let (name, second) = (&leader.program.name, rest.first()?);
    let level = rest.iter().filter(|other| gap(leader, other).verdict != Verdict::Faster);
    Some(match &*names(level.map(|other| &*other.program.name)) {
        "" => format!(
            "`{name}` is the fastest of the {} entries that passed, {} `{}`.",
            entered.len(),
            gap(leader, second).against(),
            second.program.name,
        ),
        level => format!("No entry leads alone: `{name}` is {NOT_SEPARATED} from {level}."),
    })
}

fn gap(first: &Standing, second: &Standing) -> Gap {
    Gap::paired(&first.row.samples_ns, &second.row.samples_ns)
}

/// The names of the entries that pass a test, if any do.
fn those(race: &RaceRecord, test: impl Fn(&ProgramRecord) -> bool) -> Option<String> {
    let entries = race.programs.iter().filter(|program| program.kind != ProgramKind::Baseline);
    Some(names(entries.filter(|program| test(program)).map(|program| &*program.name)))
        .filter(|list| !list.is_empty())
}

/// What the brackets after a ratio hold.
pub fn intervals(record: &Record) -> String {
    match record.passes.len() {
        passes @ ..MIN_SAMPLES => {
            format!("With only {passes} passes, a ratio comes with its range, and nothing is called faster.")
        }
        _ => format!("A ratio comes with its 95% interval. {}", record.separation_rule()),
    }
}
