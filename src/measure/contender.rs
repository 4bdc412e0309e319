//! What a row of the record measures.

use crate::catalog::{AnyProblem, Listed};
use crate::record::{Row, WorkloadRecord};
use crate::scan::Parser;
use crate::threads;

/// A strategy or a parser.
#[derive(Clone, Copy, Debug)]
pub enum Contender {
    /// Solves parsed cases.
    Strategy(Listed),
    /// Turns text into cases.
    Parser(Parser),
}

impl Contender {
    /// A problem's strategies, then its parsers.
    pub fn all(problem: &dyn AnyProblem) -> Vec<Self> {
        problem.strategies().into_iter().map(Self::Strategy).chain(Parser::ALL.map(Self::Parser)).collect()
    }

    /// The last part of a benchmark's name: a strategy's name, or `parse-` and a parser's.
    pub fn label(&self) -> String {
        match self {
            Self::Strategy(listed) => listed.idea.name.into(),
            Self::Parser(parser) => format!("parse-{}", parser.name()),
        }
    }

    /// Whether it depends on the vector level.
    pub fn is_vector(&self) -> bool {
        match self {
            Self::Strategy(listed) => listed.idea.vector,
            Self::Parser(parser) => *parser == Parser::Vector,
        }
    }

    /// Its rows in a record: first the one at the run's vector level, then any at lower levels.
    pub fn rows<'r>(&self, record: &'r mut WorkloadRecord) -> impl Iterator<Item = &'r mut Row> + use<'r> {
        let (rows, levels) = match self {
            Self::Strategy(_) => (&mut record.strategies, &mut record.strategy_levels),
            Self::Parser(_) => (&mut record.parsers, &mut record.parser_levels),
        };
        let name = self.name();
        rows.iter_mut().chain(levels).filter(move |row| row.name == name)
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Strategy(listed) => listed.idea.name,
            Self::Parser(parser) => parser.name(),
        }
    }

    pub(super) fn strategy(&self) -> Option<Listed> {
        match self {
            Self::Strategy(listed) => Some(*listed),
            Self::Parser(_) => None,
        }
    }

    /// Only a strategy whose very idea is threads gets more than one.
    pub(super) fn threads(&self) -> usize {
        if self.strategy().is_some_and(|listed| listed.idea.threaded) { threads::count() } else { 1 }
    }
}
