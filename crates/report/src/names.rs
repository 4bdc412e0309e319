//! The names of the site's files, and how other names are made safe for files and links.

use std::path::{Component, Path};

pub const INDEX: &str = "index.html";
pub const JSON: &str = "results.json";
pub const CSV: &str = "results.csv";
pub const CHART: &str = "headline.svg";
pub const HISTORY: &str = "history.html";
/// The folder of a site that keeps the records that the site no longer shows.
pub const RUNS: &str = "runs";

pub const README_START: &str = "<!-- headline -->";
pub const README_END: &str = "<!-- /headline -->";

/// What one of a problem's pages is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Overview,
    Steps,
    Workloads,
    Sweeps,
    Source,
}

impl Topic {
    pub const ALL: [Self; 5] = [Self::Overview, Self::Steps, Self::Workloads, Self::Sweeps, Self::Source];

    pub fn title(self) -> &'static str {
        match self {
            Self::Overview => "Overview",
            Self::Steps => "Steps",
            Self::Workloads => "Workloads",
            Self::Sweeps => "Sweeps",
            Self::Source => "Source",
        }
    }

    /// The page's name, from its problem's slug. No slug has a dot, so no other problem's page has this name.
    pub fn page(self, slug: &str) -> String {
        match self {
            Self::Overview => format!("{slug}.html"),
            _ => format!("{slug}.{}.html", self.title().to_lowercase()),
        }
    }
}

/// Every page that these problems can have.
pub fn page_names<'a>(problems: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    slugs(problems).iter().flat_map(|slug| Topic::ALL.map(|topic| topic.page(slug))).collect()
}

/// A different word for each name, safe as a file's name and in a link on any system.
pub fn slugs<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    const RESERVED: [&str; 7] = ["", "index", "history", "con", "prn", "aux", "nul"];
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

/// Whether a relative path can only name something below its starting point.
pub fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
