//! A ranking as a terminal shows it, and as Markdown.

use std::fmt::{self, Display};

use triathlon_record::units::{self, format_ratio, several, three_digits};
use triathlon_record::verdict::{Gap, NOT_SEPARATED};
use triathlon_record::{Isolation, Row, Timing, describe_handovers};

use super::Ranking;
use crate::table::table;

impl Display for Ranking {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (rows, right) = self.rows();
        writeln!(out, "{}\n\n{}", self.title(), table(rows, right))?;
        self.verdicts().iter().chain(&self.remarks()).try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl Ranking {
    /// The verdicts and the table, with the rest folded.
    #[cfg(feature = "cli")]
    pub(crate) fn to_markdown(&self) -> String {
        use triathlon_report::markdown::{folded, table, text};

        let paragraph = |line: &String| text(line) + "\n\n";
        let notices = self.notices.iter().map(|notice| format!("> {}", paragraph(&notice.to_string())));
        let method: String = [self.title()].iter().chain(&self.remarks()).map(paragraph).collect();
        let (verdicts, (rows, right)) =
            (self.verdicts().iter().map(paragraph).collect::<String>(), self.rows());
        let (name, table, notices) =
            (text(&self.workload.name), table(rows, right), notices.collect::<String>());
        format!("### {name}\n\n{verdicts}{table}\n{notices}{}", folded("Method", method.trim_end()))
    }

    fn title(&self) -> String {
        let Self { workload, passes, isolation, .. } = self;
        format!(
            "{}: {}, {} passes, {isolation}",
            workload.name,
            several(workload.cases, "case"),
            passes.len()
        )
    }

    /// The winner against the runner-up, warm and on the first call.
    fn verdicts(&self) -> Vec<String> {
        let (rows, mut verdicts) = (&self.workload.strategies, Vec::new());
        if let [fastest, second, ..] = &rows[..] {
            let gap = Gap::paired(&fastest.samples_ns, &second.samples_ns);
            verdicts.push(verdict("Warm", [fastest, second], gap, self.isolation));
        }
        let mut first_calls: Vec<_> =
            rows.iter().filter_map(|row| Some((row, row.first_call.as_ref()?))).collect();
        first_calls.sort_by(|one, other| one.1.ratio.value.total_cmp(&other.1.ratio.value));
        if let [(fastest, its), (second, theirs), ..] = first_calls[..] {
            let gap = Gap::paired(&its.samples_ns, &theirs.samples_ns);
            verdicts.push(verdict("On the first call", [fastest, second], gap, self.isolation));
        }
        verdicts
    }

    fn remarks(&self) -> Vec<String> {
        let workload = &self.workload;
        let parsing = workload.parsers.first().zip(workload.floor_ns).map(|(parser, floor)| {
            let [parse, read] = [parser.time_ns, floor].map(units::time);
            format!("Times are per case. Parsing adds {parse}; merely reading the text takes {read}.")
        });
        let control = workload.control.as_ref().map(|control| {
            format!("Control, `{}` against itself: {}.", control.strategy, format_ratio(control.ratio))
        });
        parsing.into_iter().chain(control).chain(describe_handovers(&self.passes)).collect()
    }

    /// The headings and the strategies, and the columns that are aligned to the right.
    fn rows(&self) -> (Vec<Vec<String>>, &'static [usize]) {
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
        (
            [line(headings.map(String::from))]
                .into_iter()
                .chain(rows.iter().enumerate().map(cells))
                .collect(),
            right,
        )
    }
}

fn verdict(condition: &str, [first, second]: [&Row; 2], gap: Gap, isolation: Isolation) -> String {
    let exceptions = gap.exceptions().map(|words| format!("; but {words}")).unwrap_or_default();
    let verdict = format!("{condition}, `{}` is {} `{}`", first.name, gap.against(), second.name);
    format!("{}{exceptions}.", isolation.qualify(&verdict))
}
