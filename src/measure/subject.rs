//! An input together with its parsed cases: the jobs that can be timed on it, and their checks.

use std::hint::black_box;
use std::ops::Range;

use super::input::chunks;
use super::{Contender, Error, Input, Job};
use crate::catalog::{AnyProblem, Cases, Listed};
use crate::scan::Parser;
use crate::threads;
use crate::vector::{self, Level};

/// An input, parsed and ready to be worked on.
pub struct Subject<'a> {
    /// The problem that it belongs to.
    pub problem: &'a dyn AnyProblem,
    /// Its text.
    pub input: &'a Input,
    /// Its cases.
    pub cases: Box<dyn Cases + 'a>,
}

impl<'a> Subject<'a> {
    /// Parses an input.
    pub fn new(problem: &'a dyn AnyProblem, input: &'a Input) -> Result<Self, Error> {
        Ok(Self { problem, input, cases: problem.parse(&input.text, input.layout, Parser::Plain)? })
    }

    /// The fewest cases that are handed over in one call, so that batch strategies have a batch.
    pub fn grain(&self) -> usize {
        let all = self.cases.count();
        if self.input.is_generated() { self.problem.about().counted_cases.min(all) } else { all }
    }

    /// A contender's work on these cases, at the current vector level.
    pub fn job(&self, contender: &Contender) -> Job<'_> {
        let job = match *contender {
            Contender::Strategy(listed) => {
                Job::new(contender.label(), move |cases| Some(self.cases.run(Some(&listed), cases)))
            }
            // A grain at a time, as `solve` does: keeping every case would time the allocator.
            Contender::Parser(parser) => {
                let grain = self.grain();
                Job::new(contender.label(), move |cases| {
                    for piece in chunks(cases, grain) {
                        drop(black_box(self.problem.parse(
                            self.input.slice(piece),
                            self.input.layout,
                            parser,
                        )));
                    }
                    None
                })
            }
        };
        job.on_threads(contender.threads())
    }

    /// Reads the text and does nothing with it: the search is for a byte that UTF-8 never has.
    pub(super) fn reading_job(&self) -> Job<'_> {
        Job::new("read".into(), |cases: Range<usize>| {
            black_box(memchr::memchr(0xff, black_box(self.input.slice(cases).as_bytes())));
            None
        })
    }

    /// Holds every contender to the reference, at the current vector level.
    pub fn check(&self, contenders: &[Contender]) -> Result<(), Error> {
        let strategies: Vec<Listed> = contenders.iter().filter_map(Contender::strategy).collect();
        self.cases.check(&strategies).map_err(|wrong| self.wrong(wrong.to_string()))?;
        contenders.iter().try_for_each(|contender| match contender {
            Contender::Strategy(_) => Ok(()),
            Contender::Parser(_) => self.check_answers(contender, vector::level()),
        })
    }

    /// Holds a contender's answers at some level to those of the default strategy at the current
    /// one. That spares running the slow reference again for each level.
    pub(super) fn check_answers(&self, contender: &Contender, level: Level) -> Result<(), Error> {
        let all = 0..self.cases.count();
        let fault = |what: String| self.wrong(format!("`{}` at {level} {what}", contender.label()));
        let found = match contender {
            Contender::Strategy(listed) => {
                vector::with_level(level, || self.cases.run(Some(listed), all.clone()))
            }
            Contender::Parser(parser) => {
                let parse = || self.problem.parse(&self.input.text, self.input.layout, *parser);
                let cases =
                    vector::with_level(level, parse).map_err(|error| fault(format!("stops at {error}")))?;
                cases.run(None, 0..all.end.min(cases.count()))
            }
        };
        let expected = threads::with_count(1, || self.cases.run(None, all));
        if found == expected { Ok(()) } else { Err(fault("leads to other answers".into())) }
    }

    pub(super) fn wrong(&self, fault: String) -> Error {
        Error::Wrong { input: self.input.name.clone(), fault }
    }
}
