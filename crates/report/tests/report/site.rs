//! A site in a temporary folder, and ways to read it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use triathlon::record::Record;
use triathlon::report::write_site;

/// What follows a problem's name in the names of its pages.
pub const TOPICS: [&str; 5] = ["", ".steps", ".workloads", ".sweeps", ".source"];
pub const MARKERS: &str = "<!-- headline -->\n<!-- /headline -->\n";
pub const RELEASED_JSON: &str = include_str!("../../../../tests/released/version-1.json");
pub const RELEASED_CSV: &str = include_str!("../../../../tests/released/version-1.csv");

pub struct Site(TempDir);

impl Site {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn of(records: &[Record]) -> Self {
        let site = Self::empty();
        write_site(records, site.dir()).unwrap();
        site
    }

    pub fn dir(&self) -> &Path {
        self.0.path()
    }

    pub fn put(&self, name: &str, text: &str) {
        let path = self.dir().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.dir().join(name)).unwrap()
    }

    /// The words of a page. A problem's name, without `.html`, gives those of all its pages.
    pub fn text(&self, page: &str) -> String {
        let words = |page: &str| without_tags(between(&self.read(page), "<main>", "</main>").next().unwrap());
        if page.ends_with(".html") {
            return words(page);
        }
        let pages: Vec<_> = TOPICS
            .map(|topic| format!("{page}{topic}.html"))
            .into_iter()
            .filter(|page| self.has(page))
            .collect();
        assert!(!pages.is_empty(), "{page} has no pages");
        pages.iter().map(|page| words(page)).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.dir().join(name).exists()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        files(self.dir())
    }

    /// Every file's bytes, by its path within the folder.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entry = |path: PathBuf| (path.strip_prefix(self.dir()).unwrap().into(), fs::read(&path).unwrap());
        self.files().into_iter().map(entry).collect()
    }

    #[track_caller]
    pub fn says(&self, page: &str, words: &str) -> &Self {
        assert!(self.text(page).contains(words), "{page} should say {words:?}:\n{}", self.text(page));
        self
    }

    #[track_caller]
    pub fn omits(&self, page: &str, words: &str) -> &Self {
        assert!(!self.text(page).contains(words), "{page} should not say {words:?}:\n{}", self.text(page));
        self
    }
}

fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

pub fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
}

pub fn without_tags(html: &str) -> String {
    html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect()
}

/// Every link is relative and reaches a file in the site, and a place in it if it names one.
/// Nothing is loaded from anywhere.
#[track_caller]
pub fn check_links(dir: &Path) {
    let root = dir.canonicalize().unwrap();
    let pages: Vec<_> =
        files(&root).into_iter().filter(|path| path.extension().is_some_and(|end| end == "html")).collect();
    let mut checked = 0;
    for page in &pages {
        let html = fs::read_to_string(page).unwrap();
        assert!(
            !html.contains(" src=\"") && !html.contains("@import") && !html.contains("url("),
            "{page:?} loads something"
        );
        for link in between(&html, " href=\"", "\"").filter(|&link| link != "data:,") {
            assert!(!link.contains(':') && !link.starts_with('/'), "{link} in {page:?} is not relative");
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(
                target.canonicalize().is_ok_and(|target| target.starts_with(&root)),
                "{link} in {page:?} is dead"
            );
            let ids = fs::read_to_string(target).unwrap().matches(&format!(" id=\"{place}\"")).count();
            assert!(place.is_empty() || ids == 1, "{link} in {page:?} names {ids} places");
            checked += 1;
        }
    }
    assert!(checked > 0, "no links were found");
}
