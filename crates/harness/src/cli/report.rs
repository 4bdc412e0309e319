//! The `report` verb.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::App;
use anyhow::{Result, ensure};
use triathlon_record::Record;
use triathlon_report as report;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} report laptop.json server.json --out site")]
pub struct Report {
    /// A results.json, or its folder
    #[arg(required = true, value_name = "RECORD")]
    records: Vec<PathBuf>,
    /// The site's folder. Files in it that this program did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also put the headline table and chart in this Markdown file, between the lines <!-- headline --> and <!-- /headline -->. A run with a notice of noise is refused
    #[arg(long, value_name = "FILE")]
    readme: Option<PathBuf>,
}

impl Report {
    pub fn run(self, _: &App) -> Result<ExitCode> {
        ensure!(
            self.readme.is_none() || self.records.len() == 1,
            "--readme takes its figures from one record, not several"
        );
        let records = self.records.iter().map(|path| Record::load(path)).collect::<Result<Vec<_>, _>>()?;
        if let Some(readme) = &self.readme {
            report::check_readme(&records[0], &self.out, readme)?;
        }
        let front_page = report::write_site(&records, &self.out)?;
        if let Some(readme) = &self.readme {
            report::update_readme(&records[0], &self.out, readme)?;
        }
        writeln!(io::stdout(), "{}", front_page.display())?;
        Ok(ExitCode::SUCCESS)
    }
}
