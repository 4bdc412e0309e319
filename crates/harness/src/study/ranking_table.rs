//! A ranking as a terminal shows it.

use std::fmt::{self, Display};

use triathlon_record::units::{self, format_ratio, several, three_digits};
use triathlon_record::verdict::{Gap, NOT_SEPARATED};
use triathlon_record::{Isolation, Row, Timing};

use super::Ranking;
use crate::table::table;

impl Display for Ranking {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { workload, passes, isolation, .. } = self;
        let cases = several(workload.cases, "case");
        writeln!(out, "{}: {cases}, {} passes, {isolation}\n", workload.name, passes.len())?;
        writeln!(out, "{}", self.table())?;

        if let [fastest, second, ..] = &workload.strategies[..] {
            let gap = Gap::paired(&fastest.samples_ns, &second.samples_ns);
            writeln!(out, "{}", verdict("Warm", [fastest, second], gap, *isolation))?;
        }
        let first_calls = workload.strategies.iter().filter_map(|row| Some((row, row.first_call.as_ref()?)));
        let mut first_calls: Vec<_> = first_calls.collect();
        first_calls.sort_by(|one, other| one.1.ratio.value.total_cmp(&other.1.ratio.value));
        if let [(fastest, its), (second, theirs), ..] = first_calls[..] {
            let gap = Gap::paired(&its.samples_ns, &theirs.samples_ns);
            writeln!(out, "{}", verdict("On the first call", [fastest, second], gap, *isolation))?;
        }
        if let (Some(parser), Some(floor)) = (workload.parsers.first(), workload.floor_ns) {
            let [parse, read] = [parser.time_ns, floor].map(units::time);
            writeln!(out, "Times are per case. Parsing adds {parse}; merely reading the text takes {read}.")?;
        }
        match &workload.control {
            Some(control) => writeln!(
                out,
                "Control, `{}` against itself: {}.",
                control.strategy,
                format_ratio(control.ratio)
            ),
            None => Ok(()),
        }
    }
}

impl Ranking {
    fn table(&self) -> String {
        let rows = &self.workload.strategies;
        let has_single_cases = rows.iter().any(|row| row.single_case.is_some());
        let has_first_calls = rows.iter().any(|row| row.first_call.is_some());
        let range = if self.isolation == Isolation::ShuffledLayouts { "over layouts" } else { "over passes" };
        let line = |[name, warm, ratio, range, single_case, first_call, notes]: [String; 7]| {
            let other_times =
                [has_single_cases.then_some(single_case), has_first_calls.then_some(first_call)];
            [name, warm, ratio, range]
                .into_iter()
                .chain(other_times.into_iter().flatten())
                .chain([notes])
                .collect()
        };
        let headings = ["strategy", "warm", "ratio (95% interval)", range, "single case", "first call", ""];
        let cells = |(place, row): (usize, &Row)| {
            let time = |timing: &Option<Timing>| {
                timing.as_ref().map(|it| units::time(it.time_ns)).unwrap_or_default()
            };
            let range = Gap::paired(&rows[0].samples_ns, &row.samples_ns).range.filter(|_| place > 0);
            let threads = (row.threads > 1).then(|| several(row.threads, "thread"));
            let tie = (place > 0 && !self.is_behind(row)).then(|| NOT_SEPARATED.into());
            line([
                row.name.clone(),
                units::time(row.time_ns),
                if place == 0 { "1".into() } else { format_ratio(row.ratio) },
                range
                    .map(|range| format!("{} to {}", three_digits(range.least), three_digits(range.most)))
                    .unwrap_or_default(),
                time(&row.single_case),
                time(&row.first_call),
                [row.vector_level.clone(), threads, tie].into_iter().flatten().collect::<Vec<_>>().join(", "),
            ])
        };
        let right = &[1, 4, 5][..1 + usize::from(has_single_cases) + usize::from(has_first_calls)];
        table([line(headings.map(String::from))].into_iter().chain(rows.iter().enumerate().map(cells)), right)
    }
}

fn verdict(condition: &str, [first, second]: [&Row; 2], gap: Gap, isolation: Isolation) -> String {
    let exceptions = gap.exceptions().map(|words| format!("; but {words}")).unwrap_or_default();
    let verdict = format!("{condition}, `{}` is {} `{}`", first.name, gap.against(), second.name);
    format!("{}{exceptions}.", isolation.qualify(&verdict))
}
