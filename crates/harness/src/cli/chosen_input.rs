//! The one input of `rank` or `profile`: a workload, or a file of the user's.

use std::path::PathBuf;

use anyhow::Result;
use triathlon_core::catalog::AnyProblem;

use super::input::{self, InputFile};
use super::{names, own_inputs};
use crate::study::CaseTexts;
use crate::{App, Error};

#[derive(clap::Args)]
pub struct ChosenInput {
    /// An input of your own, in place of a workload; `-` is standard input
    #[arg(conflicts_with = "workload")]
    file: Option<PathBuf>,
    /// FILE holds cases back to back
    #[arg(long, requires = "file")]
    batch: bool,
    /// The workload, which may be a file under data/inputs [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    workload: Option<String>,
}

impl ChosenInput {
    /// The cases, and the name of their file for errors.
    pub fn cases(&self, app: &App, problem: &dyn AnyProblem) -> Result<(String, CaseTexts)> {
        if let Some(path) = &self.file {
            let file = InputFile::read(path)?;
            let cases = CaseTexts::of_text(problem, &file.name, &file.text(), input::layout(self.batch));
            return Ok((file.name.clone(), cases.map_err(|error| locate(&file.name, error.into()))?));
        }
        let unknown = match names::workload(problem, self.workload.as_deref()) {
            Ok(workload) => return Ok((String::new(), CaseTexts::of_workload(problem, workload))),
            Err(unknown) => unknown,
        };
        let mut own =
            own_inputs::load(app, None)?.into_iter().filter(|own| own.problem == problem.about().name);
        let own = own.find(|own| self.workload.as_ref() == Some(&own.name)).ok_or(unknown)?;
        Ok((own.path.display().to_string(), own.cases))
    }
}

/// Names the file in an error about its text.
pub fn locate(file: &str, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::Input(error)) => input::locate(file, error),
        _ => error,
    }
}
