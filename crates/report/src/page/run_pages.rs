//! What every page of one run is drawn from.

use std::path::Path;
use std::ptr;

use maud::{Markup, html};
use triathlon_record::{ProblemRecord, Record, Row};

use super::Link;
use super::parts::keyed;
use crate::chart::Palette;
use crate::names::{Topic, slugs, stays_inside, url_path};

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
    /// One for each problem.
    slugs: Vec<String>,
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
        let slugs = slugs(record.problems.iter().map(|problem| &*problem.name));
        Self { record, palette, number, label, links, slugs, site }
    }

    pub fn name(&self) -> String {
        format!("Run {}", self.number.unwrap_or(1))
    }

    /// The same, followed by its label.
    pub fn full_name(&self) -> String {
        if self.label.is_empty() { self.name() } else { format!("{}: {}", self.name(), self.label) }
    }

    /// Each problem, with the name of its first page.
    pub fn problems(&self) -> impl Iterator<Item = (&ProblemRecord, String)> {
        self.record.problems.iter().zip(self.slugs.iter().map(|slug| Topic::Overview.page(slug)))
    }

    /// The name of a page about one of this run's problems.
    pub fn page(&self, problem: &ProblemRecord, topic: Topic) -> String {
        let index = self.record.problems.iter().position(|other| ptr::eq(other, problem));
        topic.page(&self.slugs[index.expect("the problem is this run's")])
    }

    /// A strategy's mark and name, as a link to its source.
    pub fn strategy_link(&self, problem: &ProblemRecord, name: &str) -> Markup {
        let keyed = keyed(self.palette.pen(name), name);
        let index = problem.strategies.iter().position(|strategy| strategy.name == name);
        html! {
            @match index {
                Some(index) => a href={ (self.page(problem, Topic::Source)) "#" (strategy_ids(problem)[index]) } { (keyed) },
                None => (keyed),
            }
        }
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

/// Each strategy's place on its problem's page of source.
pub fn strategy_ids(problem: &ProblemRecord) -> Vec<String> {
    let slugs = slugs(problem.strategies.iter().map(|strategy| &*strategy.name));
    slugs.into_iter().map(|slug| format!("strategy-{slug}")).collect()
}
