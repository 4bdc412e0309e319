//! The site's files and their names.

use std::path::Path;

use super::chart::{Chart, Palette};
use super::folder::{File, stays_inside};
use super::page;
use triathlon_record::{ProblemRecord, Record, Row};

pub const INDEX: &str = "index.html";
pub const JSON: &str = "results.json";
pub const CSV: &str = "results.csv";
pub const CHART: &str = "headline.svg";

/// One run's part of the site.
pub struct Run<'a> {
    pub record: &'a Record,
    pub palette: &'a Palette<'a>,
    pages: Vec<String>,
    /// Its place among several runs, from 1.
    pub number: Option<usize>,
    site: &'a Path,
}

pub fn files(records: &[Record], dir: &Path) -> Vec<File> {
    let palette = Palette::new(records);
    let runs = records.iter().enumerate().map(|(index, record)| Run {
        record,
        palette: &palette,
        pages: page_names(record.problems.iter().map(|problem| &*problem.name)),
        number: (records.len() > 1).then_some(index + 1),
        site: dir,
    });
    let runs: Vec<_> = runs.collect();
    let comparison =
        (runs.len() != 1).then(|| File { name: INDEX.into(), text: page::runs(records, &runs, &palette) });
    runs.iter().flat_map(Run::files).chain(comparison).collect()
}

impl Run<'_> {
    pub fn name(&self) -> String {
        format!("Run {}", self.number.unwrap_or(1))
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

    fn files(&self) -> Vec<File> {
        let files = [
            (INDEX, page::front(self)),
            (JSON, self.record.to_json()),
            (CSV, self.record.to_csv()),
            (CHART, page::headline_chart(self).standalone(page::HEADLINE_TITLE)),
        ];
        let pages = self.problems().map(|(problem, name)| (name, page::problem(self, problem, name)));
        files.into_iter().chain(pages).map(|(name, text)| File { name: self.path(name), text }).collect()
    }
}

pub fn page_names<'a>(problems: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    slugs(problems).into_iter().map(|slug| slug + ".html").collect()
}

/// A different word for each name, safe as a file's name and in a link on any system.
pub fn slugs<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    const RESERVED: [&str; 6] = ["", "index", "con", "prn", "aux", "nul"];
    let slug = |(index, name): (usize, &str)| {
        let plain = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        (name.chars().filter(|&letter| plain(letter)).take(40).collect::<String>(), index)
    };
    names.into_iter().enumerate().map(slug).fold(Vec::new(), |mut taken, (slug, index)| {
        // No slug has an underscore of its own, so the numbered one is free.
        let is_free = !RESERVED.contains(&&*slug) && !taken.contains(&slug);
        taken.push(if is_free { slug } else { format!("{slug}_{}", index + 1) });
        taken
    })
}

/// A relative path as a link, in which nothing can be read as a scheme, a query or a fragment.
pub fn url_path(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' | b'/' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
