//! Reading and writing `results.json`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::limits::{self, MAX_BYTES};
use crate::{Record, VERSION};

pub(crate) const JSON: &str = "results.json";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Why a text is not a record that this build can use.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The file could not be read.
    #[error("can't read the record: {0}")]
    Unreadable(io::Error),
    /// It is some other file, such as what a command prints with `--json`.
    #[error("this is not a record: {0}; `cargo bench` and `study --out DIR` write one, as {JSON}")]
    NotARecord(&'static str),
    /// It is past one of the limits on a record's size.
    #[error("this is too large for a record: {0}")]
    TooLarge(String),
    /// It is cut short, lacks a field, or holds impossible figures.
    #[error("the record is damaged: {0}; `cargo bench` or `study --out DIR` makes a new one")]
    Damaged(String),
    /// A later version of the program wrote it.
    #[error("the record has format version {0}, newer than this program's {VERSION}; update triathlon")]
    Newer(u64),
}

/// A [`RecordError`] and the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct LoadError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: RecordError,
}

impl Record {
    /// Reads a `results.json`, or the one in a folder. It may be up to 64 MiB.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let path = if path.is_dir() { path.join(JSON) } else { path.to_owned() };
        read_json(&path).and_then(|json| Self::from_json(&json)).map_err(|fault| LoadError { path, fault })
    }

    /// Reads the text of a `results.json`.
    pub fn from_json(json: &str) -> Result<Self, RecordError> {
        Self::parse(json)?.checked()
    }

    /// The fields as they are written, with nothing checked or derived.
    pub(crate) fn parse(json: &str) -> Result<Self, RecordError> {
        check_size(json.len() as u64)?;
        let json = json.trim_start_matches(BYTE_ORDER_MARK);
        match serde_json::from_str::<Self>(json) {
            Ok(record) if (1..=VERSION).contains(&record.version) => Ok(record),
            parsed => check_format(json).and(parsed.map_err(damaged)),
        }
    }

    pub(crate) fn checked(mut self) -> Result<Self, RecordError> {
        limits::check(&self).map_err(RecordError::TooLarge)?;
        self.check_samples().map_err(RecordError::Damaged)?;
        self.derive();
        self.check_figures().map_err(RecordError::Damaged)?;
        Ok(self)
    }

    /// The text of `results.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record has no map with unusual keys") + "\n"
    }

    /// Writes `results.json` and `results.csv` into a folder that exists, replacing any there.
    /// Each appears whole or not at all.
    pub fn save(&self, dir: &Path) -> io::Result<()> {
        for (name, text) in [(JSON, self.to_json()), ("results.csv", self.to_csv())] {
            // Made by hand, since a temporary file is otherwise readable by its owner alone.
            let mut draft = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(dir.join(name))?;
        }
        Ok(())
    }
}

/// Reads a text that is JSON. It is checked as it arrives, so that anything else is refused at its
/// first wrong byte, and not after it has all been stored.
fn read_json(path: &Path) -> Result<String, RecordError> {
    let file = fs::File::open(path).map_err(RecordError::Unreadable)?;
    check_size(file.metadata().map_err(RecordError::Unreadable)?.len())?;
    // A pipe or a device has no size to check beforehand.
    let mut source = BufReader::new(Tee { source: file.take(MAX_BYTES + 1), bytes: Vec::new() });
    if source.fill_buf().map_err(RecordError::Unreadable)?.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        source.consume(BYTE_ORDER_MARK.len());
    }
    let checked = serde_json::from_reader::<_, IgnoredAny>(&mut source);
    let bytes = source.into_inner().bytes;
    check_size(bytes.len() as u64)?;
    checked.map_err(|error| not_json(&bytes, error))?;
    String::from_utf8(bytes).map_err(|_| RecordError::Damaged("it is not UTF-8 text".into()))
}

/// Reads a regular file in one go, which is several times as quick.
pub(crate) fn read_whole(path: &Path) -> Result<String, RecordError> {
    check_size(fs::metadata(path).map_err(RecordError::Unreadable)?.len())?;
    fs::read_to_string(path).map_err(RecordError::Unreadable)
}

/// A reader that keeps a copy of all that is read through it.
struct Tee<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}

fn check_size(bytes: u64) -> Result<(), RecordError> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(RecordError::TooLarge(format!("expected at most {} MiB", MAX_BYTES >> 20)))
}

/// The error for a text that fails to parse. If it is empty or opens an object, it may be a cut-off record.
fn not_json(text: &[u8], error: serde_json::Error) -> RecordError {
    match text.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(text).trim_ascii_start() {
        _ if error.is_io() => RecordError::Unreadable(error.into()),
        [] | [b'{', ..] => damaged(error),
        _ => RecordError::NotARecord("it is not JSON"),
    }
}

pub(crate) fn damaged(error: serde_json::Error) -> RecordError {
    // The message can quote the file, at any length and with any control characters.
    const SHOWN: usize = 300;
    let message = error.to_string();
    RecordError::Damaged(message.chars().take(SHOWN).collect::<String>().replace(char::is_control, "?"))
}

/// Tells a record that this build can read from a newer one, and from other JSON.
fn check_format(json: &str) -> Result<(), RecordError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    /// A text that has any two of these fields is taken for a record.
    #[derive(Deserialize)]
    struct Outline {
        version: Option<IgnoredAny>,
        scope: Option<IgnoredAny>,
        problems: Option<IgnoredAny>,
    }
    const OTHER_JSON: RecordError = RecordError::NotARecord("it is JSON of another kind");
    serde_json::from_str::<IgnoredAny>(json).map_err(|error| not_json(json.as_bytes(), error))?;
    if !json.trim_ascii_start().starts_with('{') {
        return Err(OTHER_JSON);
    }
    let Outline { version, scope, problems } = serde_json::from_str(json).map_err(damaged)?;
    match serde_json::from_str(json) {
        // The version comes first: a newer record need not have today's shape.
        Ok(Versioned { version }) if version > VERSION.into() => Err(RecordError::Newer(version)),
        _ if [version, scope, problems].iter().flatten().count() < 2 => Err(OTHER_JSON),
        Ok(Versioned { version: 0 }) => Err(RecordError::Damaged("there is no format version 0".into())),
        versioned => versioned.map(drop).map_err(damaged),
    }
}
