//! A strategy or a parser that was found wrong.

use triathlon_core::catalog::{AnyProblem, WrongAnswer};
use triathlon_core::vector::{self, Level};

use super::plan::Contender;
use crate::Error;

pub struct Fault<'a> {
    pub problem: &'a dyn AnyProblem,
    /// The input's name.
    pub input: &'a str,
    pub contender: Contender,
    pub level: Level,
    /// Who was wrong, and how.
    pub description: String,
    /// Where the input can be shrunk: the text of the cases of the call that failed, and the mistake in it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands shrink inputs"))]
    pub evidence: Option<(WrongAnswer, &'a str)>,
}

impl Fault<'_> {
    pub fn to_error(&self) -> Error {
        let level = (self.level != vector::level()).then(|| format!("at {}, ", self.level));
        Error::Wrong { input: self.input.into(), fault: level.unwrap_or_default() + &self.description }
    }
}
