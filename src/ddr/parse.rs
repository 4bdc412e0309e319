//! Text to songs.

use std::sync::Mutex;

use super::builder::SongBuilder;
use super::{MAX_ARROWS, Song, vector_parse};
use crate::scan::{Cuts, InputError, Scanner, is_separator};
use crate::vector::vectorised;

/// The calling thread reads this many arrows alone. Only a longer song is worth waking threads for.
const OPENING_ARROWS: usize = 1 << 20;
/// Room is made for this many arrows at first, which is more than the judge's longest song.
const USUAL_ARROWS: usize = 1 << 17;
/// After the fast path has stopped, this many arrows are read plainly before it is tried again.
const PLAIN_RUN: usize = 256;
/// A song may be cut between any two tokens.
const CUTS: Cuts = Cuts {
    piece_bytes: 1 << 20,
    wave_bytes: 16 << 20,
    guess: |text| text.iter().position(u8::is_ascii_whitespace),
};

pub(super) fn song(scanner: &mut Scanner) -> Result<Song, InputError> {
    let (mut song, mut is_shared) = (SongBuilder::default(), false);
    loop {
        read_fast(scanner, &mut song, if is_shared { MAX_ARROWS } else { OPENING_ARROWS });
        if !is_shared && song.len() >= OPENING_ARROWS {
            read_on_threads(scanner, &mut song);
            is_shared = true;
        }
        for _ in 0..PLAIN_RUN {
            match scanner.try_number(0..=if song.len() < MAX_ARROWS { 4 } else { 0 }) {
                Some(0) => return Ok(song.finish()),
                Some(arrow) => song.push(arrow as u8 - 1),
                None if song.len() < MAX_ARROWS => {
                    return Err(scanner.unexpected("an arrow from 1 to 4, or the closing 0"));
                }
                None => {
                    return Err(
                        scanner.unexpected(format_args!("the closing 0 after at most {MAX_ARROWS} arrows"))
                    );
                }
            }
        }
    }
}

pub(super) fn short_songs(scanner: &mut Scanner, songs: &mut Vec<Song>) {
    scanner.fast(|text, scratch| vectorised!(simd => vector_parse::short_songs(simd, text, &mut scratch.digits, songs)));
}

/// Reads arrows by the fast path, window after window, until it stops or the song has `most_arrows`.
#[inline]
fn read_fast(scanner: &mut Scanner, song: &mut SongBuilder, most_arrows: usize) {
    let mut go_on = true;
    while std::mem::take(&mut go_on) {
        scanner.fast(|text, scratch| {
            if song.len() == 0 {
                song.reserve(USUAL_ARROWS);
            }
            let bytes =
                vectorised!(simd => vector_parse::arrows(simd, text, &mut scratch.digits, song, most_arrows));
            go_on = bytes == text.len();
            bytes
        });
    }
}

/// Reads more of a long song on all threads, up to the piece that holds its end or anything unusual.
fn read_on_threads(scanner: &mut Scanner, song: &mut SongBuilder) {
    // One thread keeps up with a stream. An arrow takes at least two bytes.
    let Some(bytes) = scanner.bytes_left() else { return };
    song.reserve(MAX_ARROWS.min(bytes / 2));
    // Parts are used again in later waves, since new memory is slow to map.
    let spare_parts = Mutex::new(Vec::<SongBuilder>::new());
    let join = |(song, parts): &mut (&mut SongBuilder, Vec<SongBuilder>)| {
        for mut part in parts.drain(..) {
            song.take_from(&mut part);
            spare_parts.lock().expect("nothing that can panic holds the lock").push(part);
        }
    };
    let (mut arrows, mut go_on, mut unjoined) = (song.len(), true, (song, Vec::new()));
    while go_on {
        let cuts = Cuts { wave_bytes: CUTS.wave_bytes.min(2 * (MAX_ARROWS - arrows)), ..CUTS };
        let last_wave = Mutex::new(&mut unjoined);
        let wave = scanner.read_pieces(cuts, |piece, ends_text| {
            // The first thread to come joins the last wave's parts, while the others read on.
            _ = last_wave.try_lock().map(|mut unjoined| join(&mut unjoined));
            let mut part = spare_parts.lock().ok()?.pop().unwrap_or_default();
            part.reserve(piece.bytes_left()?.div_ceil(2));
            read_fast(piece, &mut part, MAX_ARROWS);
            (piece.at_end() && !ends_text).then_some(part)
        });
        (arrows, go_on) = (arrows + wave.parts.iter().map(SongBuilder::len).sum::<usize>(), wave.go_on);
        unjoined.1.extend(wave.parts);
    }
    join(&mut unjoined);
}

/// Removes the extra `0` that may end a batch. It is told from a song's closing `0` by having no arrows
/// before it.
pub(super) fn strip_closing_zero(batch: &str) -> &str {
    fn before_last_zero(text: &str) -> Option<&str> {
        let before = text.trim_end_matches(is_separator).strip_suffix('0')?.trim_end_matches('0');
        (before.is_empty() || before.ends_with(is_separator)).then_some(before)
    }
    let is_lone = |before: &&str| before.chars().all(is_separator) || before_last_zero(before).is_some();
    before_last_zero(batch).filter(is_lone).unwrap_or(batch)
}
