//! The list of the files that this program wrote in a folder, each with a hash of its text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::atomic::{self, DRAFT};
use crate::error::Error;
use crate::names::{JSON, stays_inside};

const LIST: &str = ".triathlon-report";
const HEADING: &str = "# The files that triathlon wrote here, and may replace.";
/// In place of a hash, this marks a record that was measured into the folder, not copied there.
const MEASURED: &str = "measured";

pub struct List {
    dir: PathBuf,
    /// A name and a hash. While a file is being replaced, it has both its old hash and its new one.
    entries: BTreeSet<(String, String)>,
}

impl List {
    pub fn load(dir: &Path) -> Result<Self, Error> {
        let path = dir.join(LIST);
        let text = match fs::read_to_string(&path) {
            _ if path.is_symlink() => return Err(Error::NotOurs(path)),
            Ok(text) if text.starts_with(HEADING) => text,
            Ok(_) => return Err(Error::NotOurs(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            Err(error) => return Err(Error::io(&path)(error)),
        };
        let entries = (text.lines().skip(1).filter_map(|line| line.split_once(' ')))
            .filter(|(_, name)| stays_inside(name))
            .map(|(hash, name)| (name.into(), hash.into()));
        Ok(Self { dir: dir.into(), entries: entries.collect() })
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.entries.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn has(&self, name: &str, bytes: &[u8]) -> bool {
        self.entries.contains(&(name.into(), hash(bytes)))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.entries.insert((name.into(), hash(bytes)));
    }

    pub fn is_measured(&self, name: &str) -> bool {
        self.entries.contains(&(name.into(), MEASURED.into()))
    }

    /// Says whether the folder's own `results.json` was measured into it.
    pub fn set_measured(&mut self, measured: bool) {
        let mark = (JSON.into(), MEASURED.into());
        if measured {
            self.entries.insert(mark);
        } else {
            self.entries.remove(&mark);
        }
    }

    /// Forgets the files that are gone, and the hashes that no longer match.
    pub fn prune(&mut self) {
        self.entries.retain(|(name, listed)| {
            fs::read(self.dir.join(name)).is_ok_and(|bytes| listed == MEASURED || *listed == hash(&bytes))
        });
    }

    pub fn save(&self) -> Result<(), Error> {
        let lines: String = self.entries.iter().map(|(name, hash)| format!("{hash} {name}\n")).collect();
        atomic::replace(&self.dir.join(LIST), &format!("{HEADING}\n{lines}"), &self.dir.join(DRAFT))
    }
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
