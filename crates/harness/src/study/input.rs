//! A text to be measured on, and the places of its cases.

use std::ops::Range;
use std::path::PathBuf;

use triathlon_core::batch::Layout;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::{Rng, Workload, append_case};
use triathlon_record::FileRecord;

use crate::Error;

/// Of a text of your own, at most this many cases are timed, and only as many as begin within this many bytes.
pub const MOST_CASES: usize = 1 << 16;
const MOST_BYTES: usize = 16 << 20;

/// Generated cases, or a text of your own.
#[derive(Clone, Debug)]
pub struct Input(Source);

#[derive(Clone, Debug)]
enum Source {
    Generated(CaseTexts),
    Text { name: String, text: String, layout: Layout },
}

/// Valid cases as text, which can be cut between any two.
#[derive(Clone, Debug)]
pub struct CaseTexts {
    /// What messages call them.
    pub name: String,
    text: String,
    /// Where each case begins, and the last one ends.
    pub bounds: Vec<usize>,
    /// For a text of the user's, how many cases it has in all. Only the first of them may be here.
    pub count_in_file: Option<usize>,
}

/// A file of the user's, which is a workload of the study.
#[derive(Clone)]
pub struct OwnInput {
    pub problem: &'static str,
    /// The workload's name.
    pub name: String,
    /// For messages in the terminal. It must not reach a record.
    pub path: PathBuf,
    pub record: FileRecord,
    pub cases: CaseTexts,
}

impl Input {
    /// A workload as the study times it: distinct cases of the problem's usual size.
    pub fn workload(problem: &dyn AnyProblem, workload: &Workload) -> Self {
        Self(Source::Generated(CaseTexts::of_workload(problem, workload)))
    }

    /// A text of your own, under the name that messages call it.
    pub fn text(name: impl Into<String>, text: String, layout: Layout) -> Self {
        Self(Source::Text { name: name.into(), text, layout })
    }

    pub(super) fn cases(&self, problem: &dyn AnyProblem) -> Result<CaseTexts, Error> {
        match &self.0 {
            Source::Generated(cases) => Ok(cases.clone()),
            Source::Text { name, text, layout } => CaseTexts::of_text(problem, name, text, *layout),
        }
    }
}

impl CaseTexts {
    pub fn of_workload(problem: &dyn AnyProblem, workload: &Workload) -> Self {
        let about = problem.about();
        let name = format!("{}/{}", about.name, workload.name);
        Self::generate(name, workload.write_case, about.size.judge, about.timed_cases)
    }

    pub fn generate(
        name: String,
        write_case: fn(&mut Rng, u64, &mut String),
        size: u64,
        count: usize,
    ) -> Self {
        let (mut rng, mut text, mut bounds) = (Rng::new(Workload::SEED), String::new(), vec![0]);
        for _ in 0..count {
            append_case(write_case, &mut rng, size, &mut text);
            bounds.push(text.len());
        }
        Self { name, text, bounds, count_in_file: None }
    }

    /// Parses the whole of a text, and keeps its first cases. Memory does not grow with the rest.
    pub fn of_text(problem: &dyn AnyProblem, name: &str, text: &str, layout: Layout) -> Result<Self, Error> {
        let (mut bounds, mut count) = (vec![0], 0);
        for span in problem.case_spans(text, layout) {
            let span = span?;
            count += 1;
            if count == 1 || count <= MOST_CASES && span.start < MOST_BYTES {
                bounds.push(span.end);
            }
        }
        if count == 0 {
            return Err(Error::Nothing(format!("{name} holds no case")));
        }
        let mut text = text[..bounds[bounds.len() - 1]].to_owned();
        // So that copies of the last case can be laid back to back.
        if !text.ends_with(char::is_whitespace) {
            text.push('\n');
            *bounds.last_mut().expect("there is a case") += 1;
        }
        Ok(Self { name: name.into(), text, bounds, count_in_file: Some(count) })
    }

    pub fn is_file(&self) -> bool {
        self.count_in_file.is_some()
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn text(&self) -> &str {
        self.slice(0..self.count())
    }

    pub fn slice(&self, cases: Range<usize>) -> &str {
        &self.text[self.bounds[cases.start]..self.bounds[cases.end]]
    }

    pub fn truncate(&mut self, count: usize) {
        self.bounds.truncate(count + 1);
    }

    /// The same cases, over and over.
    #[must_use]
    pub fn repeat(&self, times: usize) -> Self {
        let ends = |copy| self.bounds[1..].iter().map(move |end| copy * self.text().len() + end);
        let bounds = std::iter::once(0).chain((0..times).flat_map(ends)).collect();
        Self { name: self.name.clone(), text: self.text().repeat(times), bounds, count_in_file: None }
    }

    /// Whether no case is so much longer than the usual that copies of it would swamp the rest.
    pub fn are_alike(&self) -> bool {
        self.bounds.array_windows().all(|[start, end]| (end - start) * self.count() <= 4 * self.text().len())
    }

    /// How many of these cases `solve` would hand to a strategy in one call.
    pub fn group_size(&self) -> usize {
        use triathlon_core::batch::{GROUP_BYTES, GROUP_CASES};
        (GROUP_BYTES * self.count() / self.text().len().max(1)).clamp(1, GROUP_CASES)
    }
}
