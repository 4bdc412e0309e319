//! The contests behind a ranking: one among strategies, with its control, and one among parsers.

use super::contest::Contest;
use super::schedule::Effort;
use super::{Contender, Error, Ranking, Subject, Timings, noise};
use crate::record::{Pair, Row};
use crate::vector::{self, Level};

/// Contenders at the current level, followed by the vector ones at each lower level.
struct Field<'a> {
    entrants: Vec<(Contender, Level)>,
    contest: Contest<'a>,
}

impl<'a> Field<'a> {
    fn new(subject: &'a Subject, contenders: &[Contender], lower: &[Level]) -> Result<Self, Error> {
        let mut entrants: Vec<_> = contenders.iter().map(|&one| (one, vector::level())).collect();
        for contender in contenders.iter().filter(|one| one.is_vector()) {
            lower.iter().try_for_each(|&level| subject.check_answers(contender, level))?;
            entrants.extend(lower.iter().map(|&level| (*contender, level)));
        }
        let jobs = entrants.iter().map(|(one, level)| vector::with_level(*level, || subject.job(one)));
        let contest = Contest::new(subject, subject.grain(), jobs);
        Ok(Self { entrants, contest })
    }

    /// The rows at the current level, in the given order, and those at lower levels.
    fn rows(&self, timings: &Timings, order: &[usize]) -> (Vec<Row>, Vec<Row>) {
        let row = |index: usize| {
            let (contender, level) = self.entrants[index];
            Row {
                name: contender.name().into(),
                vector_level: contender.is_vector().then(|| level.name().into()),
                threads: contender.threads(),
                time_ns: timings.time(index),
                ratio: timings.ratio(index, order[0]),
                ..Row::default()
            }
        };
        (order.iter().copied().map(row).collect(), (order.len()..self.entrants.len()).map(row).collect())
    }
}

impl Ranking {
    pub(super) fn time_strategies(
        &mut self,
        subject: &Subject,
        strategies: &[Contender],
        lower: &[Level],
        effort: Effort,
    ) -> Result<(), Error> {
        let mut field = Field::new(subject, strategies, lower)?;
        let estimate = |index: usize| field.contest.jobs[index].1;
        // Threads add noise of their own, so the control is the fastest strategy without them.
        let original = (0..strategies.len())
            .min_by_key(|&index| (strategies[index].threads(), estimate(index) as u64))
            .expect("there is a strategy");
        let twin = field.contest.jobs.len();
        field.contest.jobs.push((subject.job(&strategies[original]), estimate(original)));

        let watch = noise::Watch::start();
        let timings = field.contest.run(effort)?;
        let (name, ratio) = (strategies[original].name(), timings.ratio(twin, original));
        let (control, notice) = noise::control(&subject.input.name, name, ratio, watch.waiting_share());
        self.workload.control = Some(control);
        self.notices.extend(notice);

        let order = timings.rank(0..strategies.len());
        (self.workload.strategies, self.workload.strategy_levels) = field.rows(&timings, &order);
        for (place, &one) in order.iter().enumerate() {
            for &other in &order[place + 1..] {
                let (faster, slower) =
                    if timings.ratio(other, one).value < 1.0 { (other, one) } else { (one, other) };
                self.workload.pairs.push(Pair {
                    faster: strategies[faster].name().into(),
                    slower: strategies[slower].name().into(),
                    ratio: timings.ratio(slower, faster),
                    separated: timings.separated(slower, faster),
                });
            }
        }
        Ok(())
    }

    /// The floor runs in the parsers' rounds, since it reads the same text.
    pub(super) fn time_parsers(
        &mut self,
        subject: &Subject,
        parsers: &[Contender],
        lower: &[Level],
        effort: Effort,
    ) -> Result<(), Error> {
        let mut field = Field::new(subject, parsers, lower)?;
        let floor = field.contest.jobs.len();
        field.contest.jobs.extend(Contest::new(subject, subject.grain(), [subject.reading_job()]).jobs);
        let timings = field.contest.run(effort)?;
        let order = timings.rank(0..parsers.len());
        (self.workload.parsers, self.workload.parser_levels) = field.rows(&timings, &order);
        self.workload.floor_ns = Some(timings.time(floor));
        Ok(())
    }
}
