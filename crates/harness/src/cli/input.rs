//! Reading a file or standard input as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use triathlon_core::batch::Layout;
use triathlon_core::huge_pages;
use triathlon_core::scan::{InputError, Source};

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
        let bytes = open(path).and_then(|(file, size)| read_whole(Limited::new(file), size));
        Ok(Self { bytes: bytes.with_context(|| name(path))?, name: name(path) })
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

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Hands an input to `read` as UTF-8, without holding it in memory.
pub fn stream<T>(path: &Path, read: impl FnOnce(Source) -> io::Result<T>) -> Result<T> {
    let result = open(path).and_then(|(mut file, size)| {
        let mut start = Vec::new();
        (&file).take(2).read_to_end(&mut start)?;
        // Only what needs no decoding can be read in parts. Standard input may have been partly read already.
        if size > 0 && Encoding::for_bom(&start).is_none() && file.stream_position()? == 2 {
            file.seek(io::SeekFrom::End(0))?;
            return read(Source::File(&file, size));
        }
        let bytes = Limited::new(io::Cursor::new(start).chain(file));
        read(Source::Stream(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))))
    });
    result.with_context(|| name(path))
}

/// The file and its size, which is 0 unless it is a regular file. Standard input may be redirected from one.
fn open(path: &Path) -> io::Result<(File, usize)> {
    let file = match path == Path::new("-") {
        true => File::from(cfg_select! {
            windows => std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?,
            _ => std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?,
        }),
        false => File::open(path)?,
    };
    match file.metadata().ok().filter(|metadata| metadata.is_file()).map_or(0, |metadata| metadata.len()) {
        size @ ..=MAX_BYTES => Ok((file, size as usize)),
        size => Err(too_large(format_args!("{size} bytes"))),
    }
}

fn too_large(found: impl Display) -> io::Error {
    io::Error::other(format!("expected at most 512 MiB, found {found}"))
}

/// A reader that fails once it has given more than an input may hold.
struct Limited<R>(io::Take<R>);

impl<R: Read> Limited<R> {
    fn new(source: R) -> Self {
        Self(source.take(MAX_BYTES + 1))
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        if self.0.limit() == 0 { Err(too_large("more")) } else { Ok(read) }
    }
}

fn read_whole(mut source: impl Read, known_size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Without room for all of it, the start may still show that the input is not text.
    let _ = bytes.try_reserve_exact(known_size + 1);
    huge_pages::prefer_huge(bytes.spare_capacity_mut());
    loop {
        let room = BLOCK_BYTES.min(bytes.capacity() - bytes.len());
        huge_pages::map_now(&mut bytes.spare_capacity_mut()[..room]);
        let read = source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut bytes)?;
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
            let kept = read_whole(text.chain(io::repeat(byte)), 0).unwrap();
            assert_eq!(kept.len(), (text_blocks + 1) * BLOCK_BYTES);
        }
    }

    #[test]
    fn text_is_read_whole_wherever_a_block_cuts_a_character() {
        for shift in 0..4 {
            let text = format!("\u{feff}{}{}", " ".repeat(shift), "1\u{2003}\r".repeat(BLOCK_BYTES / 4));
            let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), utf16] {
                assert_eq!(read_whole(&bytes[..], 0).unwrap().len(), bytes.len());
            }
        }
    }
}
