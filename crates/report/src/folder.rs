//! The output folder, which may also hold other people's files.
//!
//! A list in the folder names each file that a report wrote, with a hash of its text. A file is
//! replaced or removed only while it still has that hash.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::Error;
use triathlon_record::Record;

const LIST: &str = ".triathlon-report";
const LIST_HEADING: &str = "# The files that triathlon wrote here, and may replace.";
/// Stands for the hash of a file that a run rewrites as it goes.
const MEASURED: &str = "measured";

/// A file of the site.
pub struct File {
    /// Its path within the site, with `/` between the parts.
    pub name: String,
    pub text: String,
}

impl File {
    /// Whether the folder has it already. A record counts however it is laid out.
    fn is_in(&self, dir: &Path) -> bool {
        let same = |old: &str| {
            old == self.text || Record::from_json(old).is_ok_and(|record| record.to_json() == self.text)
        };
        fs::read_to_string(dir.join(&self.name)).is_ok_and(|old| same(&old))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    name: String,
    hash: String,
}

pub struct Folder<'a> {
    dir: &'a Path,
    entries: BTreeSet<Entry>,
}

impl<'a> Folder<'a> {
    pub fn open(dir: &'a Path) -> Result<Self, Error> {
        let path = dir.join(LIST);
        let list = match fs::read_to_string(&path) {
            _ if path.is_symlink() => return Err(Error::NotOurs(path)),
            Ok(list) if list.starts_with(LIST_HEADING) => list,
            Ok(_) => return Err(Error::NotOurs(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            Err(error) => return Err(Error::io(dir)(error)),
        };
        let entries = (list.lines().skip(1).filter_map(|line| line.split_once(' ')))
            .filter(|(_, name)| stays_inside(name))
            .map(|(hash, name)| Entry { name: name.into(), hash: hash.into() });
        Ok(Self { dir, entries: entries.collect() })
    }

    /// Whether a run wrote the file in this very folder, so that it may be the only copy.
    pub fn was_measured(&self, name: &str) -> bool {
        self.entries.contains(&Entry { name: name.into(), hash: MEASURED.into() })
    }

    /// Fails unless the file is absent or ours.
    pub fn check(&self, name: &str) -> Result<(), Error> {
        let path = self.dir.join(name);
        // Writing through a link would reach a file somewhere else.
        if let Some(link) =
            path.ancestors().take_while(|&path| path != self.dir).find(|path| path.is_symlink())
        {
            return Err(Error::NotOurs(link.into()));
        }
        match fs::read(&path) {
            Ok(bytes) if self.was_measured(name) || self.entries.contains(&Entry::new(name, &bytes)) => {
                Ok(())
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            _ => Err(Error::NotOurs(path)),
        }
    }

    /// Sets the names aside for a run to write.
    pub fn reserve(mut self, names: &[&str]) -> Result<(), Error> {
        names.iter().try_for_each(|name| self.check(name))?;
        self.entries.extend(names.iter().map(|&name| Entry { name: name.into(), hash: MEASURED.into() }));
        self.save()
    }

    /// Writes the files, or none if one is in the way. Then removes what is left of an earlier
    /// report, except where `keep` says so.
    pub fn publish(mut self, files: &[File], keep: impl Fn(&Path) -> bool) -> Result<(), Error> {
        let changed: Vec<_> = files.iter().filter(|file| !file.is_in(self.dir)).collect();
        changed.iter().try_for_each(|file| self.check(&file.name))?;

        // With both old and new hashes listed, an interruption leaves every file recognisable.
        self.entries.extend(changed.iter().map(|file| Entry::new(&file.name, file.text.as_bytes())));
        self.save()?;
        changed.iter().try_for_each(|file| write(self.dir.join(&file.name), &file.text))?;

        for Entry { name, .. } in &self.entries {
            let path = self.dir.join(name);
            let is_stale =
                files.iter().all(|file| &file.name != name) && !self.was_measured(name) && !keep(&path);
            if is_stale && path.exists() && self.check(name).is_ok() {
                fs::remove_file(&path).map_err(Error::io(&path))?;
                // This succeeds only once the folder of a run is empty.
                let _ = path.parent().map(fs::remove_dir);
            }
        }
        self.entries.retain(|entry| {
            let bytes = fs::read(self.dir.join(&entry.name));
            bytes.is_ok_and(|bytes| entry.hash == MEASURED || *entry == Entry::new(&entry.name, &bytes))
        });
        self.save()
    }

    fn save(&self) -> Result<(), Error> {
        let lines: String =
            self.entries.iter().map(|Entry { name, hash }| format!("{hash} {name}\n")).collect();
        write(self.dir.join(LIST), &format!("{LIST_HEADING}\n{lines}"))
    }
}

impl Entry {
    fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), hash: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes)) }
    }
}

/// Whether a relative path can only name something below its starting point.
pub fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

fn write(path: PathBuf, text: &str) -> Result<(), Error> {
    let parent = path.parent().expect("a file in the folder has a parent");
    fs::create_dir_all(parent).map_err(Error::io(parent))?;
    fs::write(&path, text).map_err(Error::io(&path))
}
