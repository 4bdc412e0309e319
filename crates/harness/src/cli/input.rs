//! Reading a file or standard input as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};
use triathlon_core::batch::Layout;
use triathlon_core::huge_pages;
use triathlon_core::scan::InputError;

const MAX_BYTES: u64 = 512 << 20;
/// After each block of this size, reading stops if the input has turned out not to be text.
const BLOCK_BYTES: usize = 4 << 20;

/// The bytes of one input, and its name for messages.
pub struct InputFile {
    pub name: String,
    bytes: Vec<u8>,
}

impl InputFile {
    /// Reads a file; `-` is standard input.
    ///
    /// Of a large input that is not text, only the start is kept. That includes a character which
    /// no parser accepts, so parsing reports the same first fault as it would in the whole input.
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
        UTF_8.decode(&self.bytes).0
    }

    /// Names this input in an error.
    pub fn locate(&self, error: InputError) -> anyhow::Error {
        locate(&self.name, &error)
    }
}

pub fn locate(name: &str, error: &InputError) -> anyhow::Error {
    anyhow!("{name}, {error}")
}

pub fn layout(batch: bool) -> Layout {
    if batch { Layout::Batch } else { Layout::Single }
}

/// On Unix it is read as a file, so that its size is known when it is redirected from one.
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
    let mut bytes = Vec::new();
    // Without room for all of it, the start may still show that the input is not text.
    let _ = bytes.try_reserve_exact(known_size as usize + 1);
    huge_pages::prefer_huge(bytes.spare_capacity_mut());
    let mut source = source.take(MAX_BYTES + 1);
    loop {
        let room = BLOCK_BYTES.min(bytes.capacity() - bytes.len());
        huge_pages::map_now(&mut bytes.spare_capacity_mut()[..room]);
        let read = source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "expected at most 512 MiB, found more");
        if read < BLOCK_BYTES || !ends_as_text(&bytes) {
            return Ok(bytes);
        }
    }
}

/// Whether a sample from the end of some whole blocks is text. Sampling costs valid input next to nothing.
fn ends_as_text(bytes: &[u8]) -> bool {
    const SAMPLE_BYTES: usize = 4096;
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let sample = encoding.decode_without_bom_handling(&bytes[bytes.len() - SAMPLE_BYTES..]).0;
    // The sample may start or end inside a character, so its first and last few are passed over.
    sample.chars().skip(4).take(SAMPLE_BYTES / 4 - 8).all(|character| {
        character.is_whitespace() || !character.is_control() && character != char::REPLACEMENT_CHARACTER
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_within_a_block_of_where_the_text_ends() {
        for (text_blocks, byte) in [(0, 0), (0, 0xff), (0, 1), (2, 0), (2, 0x80)] {
            let text = io::repeat(b'1').take((text_blocks * BLOCK_BYTES) as u64);
            let kept = read_within_limit(text.chain(io::repeat(byte)), 0).unwrap();
            assert_eq!(kept.len(), (text_blocks + 1) * BLOCK_BYTES);
        }
    }

    #[test]
    fn text_is_read_whole_wherever_a_block_cuts_a_character() {
        for shift in 0..4 {
            let text = format!("\u{feff}{}{}", " ".repeat(shift), "1\u{2003}\r".repeat(BLOCK_BYTES / 4));
            let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), utf16] {
                assert_eq!(read_within_limit(&bytes[..], 0).unwrap().len(), bytes.len());
            }
        }
    }
}
