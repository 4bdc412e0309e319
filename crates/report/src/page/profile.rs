//! Profiles: the lines that cost a strategy most and its hottest loop, alone or beside another's.

use maud::{Markup, html};
use triathlon_record::{Cost, ProblemRecord, Profile, Row, WorkloadRecord};

use super::highlight::highlight;
use super::parts::{keyed, prose, reproduce, scrolling};
use super::run_pages::RunPages;
use crate::findings::row;
use crate::units;

/// Two profiles side by side, under their timed ratio. It is empty unless one workload has both.
pub fn pair(run: &RunPages, problem: &ProblemRecord, first: &str, second: &str) -> Markup {
    let Some((workload, sides)) = problem
        .workloads
        .iter()
        .find_map(|workload| Some((workload, [profiled(workload, first)?, profiled(workload, second)?])))
    else {
        return html! {};
    };
    let verdict = workload.gap(second, first).map(|gap| {
        let verdict = format!(
            "These profiles are from `{}`, where `{second}` is {} `{first}`",
            workload.name,
            gap.against()
        );
        format!("{}.", run.record.isolation.qualify(&verdict))
    });
    html! {
        div.profiles {
            @if let Some(verdict) = verdict { p { (prose(&verdict)) } }
            div.sides {
                @for (row, profile) in sides {
                    div {
                        h4 { (keyed(run.palette.pen(&row.name), &row.name)) " " small { (units::time(row.time_ns)) } }
                        (lines(row, profile))
                        (hot_loop(profile))
                    }
                }
            }
            (caption(run, problem, workload, &[first, second]))
        }
    }
}

/// One strategy's costliest lines, folded. It is empty without a profile.
pub fn costliest_lines(run: &RunPages, problem: &ProblemRecord, strategy: &str) -> Markup {
    let found = problem.workloads.iter().find_map(|workload| Some((workload, profiled(workload, strategy)?)));
    html! {
        @if let Some((workload, (row, profile))) = found {
            details {
                summary { "Costliest lines on " code { (workload.name) } }
                (lines(row, profile))
                (caption(run, problem, workload, &[strategy]))
            }
        }
    }
}

fn profiled<'a>(workload: &'a WorkloadRecord, strategy: &str) -> Option<(&'a Row, &'a Profile)> {
    let row = row(&workload.strategies, strategy)?;
    Some((row, row.profile.as_ref()?))
}

fn lines(row: &Row, profile: &Profile) -> Markup {
    let shares = |cost: Cost| html! { @for share in profile.shares(cost) { td { (share) } } };
    let table = html! {
        table.profile {
            thead { tr { th scope="col" { "line" } @for name in Cost::NAMES { th scope="col" { (name) } } } }
            tbody {
                tr { th scope="row" { "per case" } @for count in profile.total.counts() { td { (units::count(count)) } } }
                @for line in &profile.lines {
                    @let percent = 100.0 * line.cost.instructions / profile.total.instructions;
                    tr {
                        th scope="row" {
                            (short_place(&line.place())) " "
                            span.line style=(format!("--share:{percent:.0}%")) {
                                code { (highlight(&line.text)) }
                                @if let Some(note) = profile.callee_note(line) { " " small { (note) } }
                            }
                        }
                        (shares(line.cost))
                    }
                }
                @for (name, cost) in profile.remainders() { tr { th scope="row" { (name) } (shares(cost)) } }
            }
        }
    };
    html! {
        (scrolling(&format!("The costliest lines of {}", row.name), table))
        @if let Some(conditions) = conditions(row) { p.caption { (prose(&conditions)) } }
    }
}

/// A place without its first folder, which all the lines of a problem have in common.
fn short_place(place: &str) -> &str {
    place.split_once('/').map_or(place, |(_, rest)| rest)
}

/// Says how the counted call differed from the timed ones, if it did.
fn conditions(row: &Row) -> Option<String> {
    let counted_level = row.counts.as_ref().and_then(|counts| counts.vector_level.as_ref());
    let level = (counted_level.zip(row.vector_level.as_ref()).filter(|(counted, timed)| counted != timed))
        .map(|(counted, timed)| format!("Counted at `{counted}`, but timed at `{timed}`."));
    let threads = (row.threads > 1).then(|| format!("Counted on one thread, but timed on {}.", row.threads));
    level.into_iter().chain(threads).reduce(|level, threads| format!("{level} {threads}"))
}

fn hot_loop(profile: &Profile) -> Markup {
    html! {
        @if let Some(hot_loop) = &profile.hot_loop {
            details {
                summary { (profile.loop_title(hot_loop)) }
                pre.assembly tabindex="0" { (hot_loop.listing().join("\n")) }
                p.caption { "Each instruction follows the number of times that it ran per case." }
            }
        }
    }
}

fn caption(
    run: &RunPages,
    problem: &ProblemRecord,
    workload: &WorkloadRecord,
    strategies: &[&str],
) -> Markup {
    let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    let command = format!(
        "{} profile {} --workload {} --strategy {}",
        quoted(run.record.program()),
        quoted(&problem.name),
        quoted(&workload.name),
        Vec::from_iter(strategies.iter().copied().map(quoted)).join(",")
    );
    html! {
        p.caption {
            "Shares of counts, not of time. Misses are simulated, and a line includes the library code that it calls. "
            (reproduce(&command))
        }
    }
}
