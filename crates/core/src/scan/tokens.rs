//! The vector reader for numbers of up to eight digits, and for one-letter tokens that the caller names.
//!
//! A reader that takes a byte at a time mispredicts a branch at the end of nearly every number. This one
//! has no branch per token. It classifies 64 bytes at a time into bit masks, as simdjson does, and the
//! masks give every token's end. `words.rs` makes numbers of the bytes before those ends.
//!
//! It reads ahead of its caller and knows nothing of cases, so many short cases cost no more than a long one.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::window::{PREFETCH_BYTES, window};
pub use super::words::letter;
use super::words::{self, SLOTS, WORD};
use crate::vector::ops::{self, MAX_BYTES, MAX_WORDS, load, repeat_block, store};

/// The one-letter tokens that a format has, accepted in either case. They are a constant so that the
/// reader is compiled for them. They must be from `A` to `O`, since [`letter`] keeps only four bits.
pub trait Letters {
    /// The letters.
    const ALL: &'static [u8];
}

/// For a format of numbers only.
pub struct NoLetters;

impl Letters for NoLetters {
    const ALL: &'static [u8] = &[];
}

/// The most tokens that can be looked at together.
pub const MOST_WANTED: usize = 1_792;
/// How many values [`Tokens::peek`] gives: more than any caller wants, so that loads may run past those.
pub const VISIBLE: usize = MOST_WANTED + 16 * MAX_WORDS;
/// The most tokens that are read before they are wanted: few enough to stay in the first-level cache.
const MOST_AHEAD: usize = 1_024;
/// Each block repeats the last word of the one before, so that it holds the whole of every token that
/// ends in it.
const STRIDE: usize = MAX_BYTES - WORD;

/// Whether this reader beats the plain one at the current level. It lives on byte shuffles.
#[inline]
pub fn are_fast() -> bool {
    crate::vector::level().shuffles_bytes()
}

/// The memory of a [`Tokens`], kept from one to the next.
#[derive(Debug, Default)]
pub struct Buffers {
    words: Vec<u64>,
    values: Vec<u32>,
    /// For each block of text: how many tokens end before it, and a mask with a bit set just after each
    /// token that ends in it.
    blocks: Vec<(usize, u64)>,
}

/// The tokens of a text, up to its end or to shortly before anything unusual.
pub struct Tokens<'a, L> {
    text: &'a [u8],
    buffers: &'a mut Buffers,
    /// The values from `next` up to `end` are read and not yet taken. `dropped` tokens came before the buffer.
    next: usize,
    end: usize,
    dropped: usize,
    letters: PhantomData<L>,
}

impl<'a, L: Letters> Tokens<'a, L> {
    #[inline(always)]
    pub fn new(text: &'a [u8], buffers: &'a mut Buffers) -> Self {
        if buffers.words.is_empty() {
            buffers.words = vec![0; MOST_WANTED + SLOTS + MAX_WORDS];
            buffers.values = vec![0; MOST_WANTED + SLOTS + VISIBLE];
        }
        buffers.blocks.clear();
        Self { text, buffers, next: 0, end: 0, dropped: 0, letters: PhantomData }
    }

    /// The values of the next tokens, and how many there are: at least `wanted`, unless the text stops
    /// short. The values after those are arbitrary.
    #[inline(always)]
    pub fn peek<S: Simd>(&mut self, simd: S, wanted: usize) -> (&[u32; VISIBLE], usize) {
        if self.end - self.next < wanted {
            self.refill(simd, wanted);
        }
        let values = self.buffers.values[self.next..].first_chunk();
        (values.expect("the buffer has room past its last token"), self.end - self.next)
    }

    /// Moves past some tokens, which must have been seen.
    #[inline(always)]
    pub fn take(&mut self, count: usize) {
        self.next += count;
    }

    /// About how many bytes have been read, those of the tokens not yet taken included.
    #[inline(always)]
    pub fn bytes_seen(&self) -> usize {
        self.buffers.blocks.len() * STRIDE
    }

    /// How many bytes the tokens taken and the next `more` take up.
    pub fn bytes_with(&self, more: usize) -> usize {
        let Some(last) = (self.dropped + self.next + more).checked_sub(1) else { return 0 };
        let block = self.buffers.blocks.partition_point(|&(before, _)| before <= last) - 1;
        let (before, ends) = self.buffers.blocks[block];
        let ends = (before..last).fold(ends, |ends, _| ends & (ends - 1));
        block * STRIDE + ends.trailing_zeros() as usize - WORD
    }

    /// Reads as far ahead as the caller has come, so that little is wasted on a caller that stops early.
    #[inline(never)]
    fn refill<S: Simd>(&mut self, simd: S, wanted: usize) {
        self.buffers.values.copy_within(self.next..self.end, 0);
        (self.dropped, self.end, self.next) = (self.dropped + self.next, self.end - self.next, 0);
        let wanted = wanted.max(self.dropped.min(MOST_AHEAD)) - self.end;
        self.end += simd.vectorize(
            #[inline(always)]
            || self.read(simd, wanted),
        );
    }

    /// Appends at least `wanted` values if it can, and says how many.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, wanted: usize) -> usize {
        let Buffers { words, values, blocks } = &mut *self.buffers;
        let (words, text, before) = (ops::align(words), self.text, self.dropped + self.end);
        let (mut count, mut offset, mut spare) = (0, blocks.len() * STRIDE, [0; MAX_BYTES]);
        while count < wanted && offset <= text.len() {
            let block = window(text, offset as isize - WORD as isize, &mut spare);
            ops::prefetch(block.as_ptr().wrapping_add(PREFETCH_BYTES), STRIDE);
            let Some(ends) = token_ends::<S, L>(simd, block) else { break };
            words::copy(
                simd,
                block,
                ends,
                words[count..].first_chunk_mut().expect("no more are wanted than fit"),
            );
            blocks.push((before + count, ends));
            (count, offset) = (count + ends.count_ones() as usize, offset + STRIDE);
        }
        let width = S::u32s::LEN;
        let words = words[..count.next_multiple_of(width)].chunks_exact(width);
        for (words, values) in words.zip(values[self.end..].chunks_exact_mut(width)) {
            let (low, high) = (load(simd, words, 0), load(simd, words, width / 2));
            store(words::convert::<S>(low, high, !L::ALL.is_empty()), values, 0);
        }
        count
    }
}

/// A mask with a bit set just after each token that ends past the block's first word. It is `None` if a
/// byte is invalid, a token has more than eight bytes, or a letter touches another letter or a digit.
#[inline(always)]
fn token_ends<S: Simd, L: Letters>(simd: S, block: &[u8; MAX_BYTES]) -> Option<u64> {
    let (by_low, by_high) = (
        repeat_block(simd, &const { classes(L::ALL) }[0]),
        repeat_block(simd, &const { classes(L::ALL) }[1]),
    );
    let (mut in_token, mut letters, mut least) = (0, 0, S::u8s::splat(simd, u8::MAX));
    for at in (0..MAX_BYTES).step_by(S::u8s::LEN) {
        let bytes: S::u8s = load(simd, block, at);
        let class =
            by_low.swizzle_dyn_within_blocks(bytes & 0x0f) & by_high.swizzle_dyn_within_blocks(bytes >> 4);
        least = least.min(class);
        in_token |= bytes.cast_signed().simd_gt(b' ' as i8).to_bitmask() << at;
        if !L::ALL.is_empty() {
            letters |= class.cast_signed().simd_lt(0).to_bitmask() << at;
        }
    }
    let two_in_a_row = in_token & in_token << 1;
    let four_in_a_row = two_in_a_row & two_in_a_row << 2;
    let too_long = four_in_a_row & four_in_a_row << 4 & in_token << 8;
    let crowded_letters = two_in_a_row & (letters | letters << 1);
    (least.simd_eq(0).all_false() && too_long | crowded_letters == 0)
        .then_some(in_token << 1 & !in_token & u64::MAX << WORD)
}

/// Two tables, for the low and the high four bits of a byte. Each kind of valid byte has a bit, which is set
/// in both of its entries. So the two entries of an invalid byte have no bit in common.
const fn classes(letters: &[u8]) -> [[u8; 16]; 2] {
    let (mut tables, mut byte) = ([[0; 16]; 2], 0u8);
    while byte < 0x80 {
        let mut class = match byte {
            b'\t'..=b'\r' => 1,
            b' ' => 2,
            b'0'..=b'9' => 4,
            _ => 0,
        };
        let mut index = 0;
        while index < letters.len() {
            // Letters have the top bit, which is the easiest to collect.
            class |= (byte.eq_ignore_ascii_case(&letters[index]) as u8) << 7;
            index += 1;
        }
        tables[0][byte as usize % 16] |= class;
        tables[1][byte as usize / 16] |= class;
        byte += 1;
    }
    tables
}
