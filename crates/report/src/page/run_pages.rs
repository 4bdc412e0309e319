//! What every page of one run is drawn from.

use std::path::Path;

use triathlon_record::{ProblemRecord, Record, Row};

use super::Link;
use crate::chart::Palette;
use crate::names::{page_names, stays_inside, url_path};

/// One run's part of the site.
pub struct RunPages<'a> {
    pub record: &'a Record,
    pub palette: &'a Palette<'a>,
    /// Its place among several runs, from 1.
    pub number: Option<usize>,
    /// What sets it apart from the others.
    pub label: String,
    /// The site's pages that belong to no run.
    pub links: &'a [Link],
    pages: Vec<String>,
    site: &'a Path,
}

impl<'a> RunPages<'a> {
    pub fn new(
        record: &'a Record,
        palette: &'a Palette,
        number: Option<usize>,
        label: String,
        links: &'a [Link],
        site: &'a Path,
    ) -> Self {
        let pages = page_names(record.problems.iter().map(|problem| &*problem.name));
        Self { record, palette, number, label, links, pages, site }
    }

    pub fn name(&self) -> String {
        format!("Run {}", self.number.unwrap_or(1))
    }

    /// The same, followed by its label.
    pub fn full_name(&self) -> String {
        if self.label.is_empty() { self.name() } else { format!("{}: {}", self.name(), self.label) }
    }

    /// Each problem, with the name of its page.
    pub fn problems(&self) -> impl Iterator<Item = (&ProblemRecord, &str)> {
        self.record.problems.iter().zip(self.pages.iter().map(String::as_str))
    }

    /// A file of this run, as seen from the top of the site.
    pub fn path(&self, name: &str) -> String {
        self.number.map_or(name.into(), |number| format!("run-{number}/{name}"))
    }

    /// A link to criterion's page for a row, if that page is here.
    pub fn criterion_link(&self, row: &Row) -> Option<String> {
        let page = row.criterion.as_ref()?.page.as_deref()?;
        (stays_inside(page) && self.site.join(self.path(page)).is_file()).then(|| url_path(page))
    }
}
