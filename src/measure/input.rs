//! A text to be measured on.

use std::ops::Range;

use crate::batch::Layout;
use crate::catalog::AnyProblem;
use crate::problem::{Rng, Workload};

/// Generated cases, or a text of your own.
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) layout: Layout,
    /// Where each case begins, and the last one ends. Known only for generated cases.
    bounds: Option<Vec<usize>>,
}

impl Input {
    /// A workload as the study times it: distinct cases of the judge's size.
    pub fn workload(problem: &dyn AnyProblem, workload: &Workload) -> Self {
        let about = problem.about();
        let name = format!("{}/{}", about.name, workload.name);
        Self::generate(name, workload.write_case, about.size.judge, about.timed_cases)
    }

    /// A text of your own, under the name that messages call it.
    pub fn text(name: impl Into<String>, text: String, layout: Layout) -> Self {
        Self { name: name.into(), text, layout, bounds: None }
    }

    pub(super) fn generate(
        name: String,
        write_case: fn(&mut Rng, u64, &mut String),
        size: u64,
        cases: usize,
    ) -> Self {
        let (mut rng, mut text, mut bounds) = (Rng::new(Workload::SEED), String::new(), vec![0]);
        for _ in 0..cases {
            write_case(&mut rng, size, &mut text);
            bounds.push(text.len());
        }
        Self { name, text, layout: Layout::Batch, bounds: Some(bounds) }
    }

    /// The same cases, over and over.
    pub(super) fn repeat(&self, times: usize) -> Self {
        let bounds = self.bounds.as_ref().map(|bounds| {
            let ends = |copy| bounds[1..].iter().map(move |end| copy * self.text.len() + end);
            std::iter::once(0).chain((0..times).flat_map(ends)).collect()
        });
        Self { name: self.name.clone(), text: self.text.repeat(times), layout: Layout::Batch, bounds }
    }

    /// Generated cases come from one distribution, so any slice of them can stand for all.
    pub(super) fn is_generated(&self) -> bool {
        self.bounds.is_some()
    }

    /// The text of some generated cases. A text of your own can't be cut, and comes whole.
    pub fn slice(&self, cases: Range<usize>) -> &str {
        self.bounds.as_ref().map_or(&self.text, |bounds| &self.text[bounds[cases.start]..bounds[cases.end]])
    }
}

/// Cuts a range into runs of at most `size`.
pub(super) fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |start| start..range.end.min(start + size))
}
