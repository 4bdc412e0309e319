//! Reading a file or standard input as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use triathlon_core::batch::Layout;
use triathlon_core::huge_pages;
use triathlon_core::scan::InputError;

const MAX_BYTES: u64 = 512 << 20;

/// The bytes of one input, and its name for messages.
pub struct Input {
    pub name: String,
    bytes: Vec<u8>,
}

impl Input {
    /// Reads a file; `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes = match is_stdin {
            true => read_standard_input(),
            false => File::open(path).map_err(Into::into).and_then(read_file),
        };
        Ok(Self { bytes: bytes.with_context(|| name.clone())?, name })
    }

    /// The text: UTF-8, or whatever a byte order mark says.
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }

    /// Names this input in an error.
    pub fn locate(&self, error: InputError) -> anyhow::Error {
        anyhow!("{}, {error}", self.name)
    }
}

pub fn layout(batch: bool) -> Layout {
    if batch { Layout::Batch } else { Layout::Single }
}

/// Redirected from a file, it has a size like any other.
fn read_standard_input() -> Result<Vec<u8>> {
    cfg_select! {
        unix => read_file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into()),
        _ => read_within_limit(io::stdin().lock(), 0),
    }
}

fn read_file(file: File) -> Result<Vec<u8>> {
    read_within_limit(&file, file.metadata()?.len())
}

fn read_within_limit(source: impl Read, known_size: u64) -> Result<Vec<u8>> {
    ensure!(known_size <= MAX_BYTES, "expected at most 512 MiB, found {known_size} bytes");
    let mut bytes = Vec::with_capacity(known_size as usize + 1);
    huge_pages::map_now(bytes.spare_capacity_mut());
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "expected at most 512 MiB, found more");
    Ok(bytes)
}
