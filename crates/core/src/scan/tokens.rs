//! The vector reader for numbers of up to eight digits, and for one-letter tokens that the caller names.
//!
//! A reader that takes a byte at a time mispredicts a branch at the end of nearly every number. This one
//! has no branch per token. It classifies 64 bytes at a time into bit masks, as simdjson does, and the
//! masks give every token's end. It copies the eight bytes before each end into a word. Then it converts
//! a vector of words at once, by the multiply-and-add steps of SWAR (SIMD within a register) integer
//! parsing.
//!
//! ```text
//! "..17 905 3.."  ->  "..17 905"  ->  0 0 0 0 0 9 0 5  ->  00 00 09 05  ->  0000 0905  ->  905
//! ```

use fearless_simd::prelude::*;

use super::window::{PREFETCH_BYTES, spaces_and_digits, window};
use crate::vector::ops::{self, MAX_BYTES, MAX_WORDS, load, repeat_block, store};

/// The one-letter tokens that a format has, accepted in either case. They are constants so that the
/// reader is compiled for them. No two may share their low four bits, which is all that [`letter`] keeps.
pub trait Letters {
    /// The letters that stand alone.
    const ALONE: &'static [u8];
    /// The letters that are followed by a number, which is a token of its own.
    const WITH_NUMBER: &'static [u8];
    /// Whether there are any letters.
    const ANY: bool = !Self::ALONE.is_empty() || !Self::WITH_NUMBER.is_empty();
}

/// For a format of numbers only.
pub struct NoLetters;

impl Letters for NoLetters {
    const ALONE: &'static [u8] = &[];
    const WITH_NUMBER: &'static [u8] = &[];
}

/// The value that a letter is read as. It is the same in both cases, and above every eight-digit number.
#[inline(always)]
pub const fn letter(letter: u8) -> u32 {
    160_000_000 + (letter & 0x0f) as u32
}

const BLOCK: usize = 64;
const WORD: usize = 8;
/// The most tokens that one call reads.
const CAPACITY: usize = 2_048;
/// Room for the rest of the last block, and then for loading two vectors.
const ROOM: usize = CAPACITY + BLOCK / 2 + 2 * MAX_WORDS;

/// Buffers for the tokens of one call.
#[derive(Debug, Default)]
pub struct Tokens {
    words: Vec<u64>,
    values: Vec<u32>,
    /// For each block of text: how many tokens end before it, and a mask with a bit set just after each
    /// token that ends in it.
    blocks: Vec<(usize, u64)>,
}

impl Tokens {
    /// Reads at least `wanted` tokens, and returns their values followed by arbitrary ones. The number
    /// after a letter of [`Letters::WITH_NUMBER`] is read too, and does not count towards `wanted`.
    ///
    /// Returns `None` if the text ends first, or has anything unusual in or just after those tokens.
    #[inline(always)]
    pub fn read<S: Simd, L: Letters>(&mut self, simd: S, text: &[u8], mut wanted: usize) -> Option<&[u32]> {
        if self.words.is_empty() {
            (self.words, self.values) = (vec![0; ROOM + MAX_WORDS], vec![0; ROOM + MAX_WORDS]);
        }
        self.blocks.clear();
        let (words, values) =
            (&mut ops::align(&mut self.words)[..ROOM], &mut ops::align(&mut self.values)[..ROOM]);
        let (mut count, mut before, mut spare) = (0, Classes::default(), [0; 2 * BLOCK]);
        while count < wanted {
            let offset = self.blocks.len() * BLOCK;
            if offset > text.len() || count > CAPACITY {
                return None;
            }
            let block = window(text, offset as isize - WORD as isize, &mut spare);
            ops::prefetch(block.as_ptr().wrapping_add(PREFETCH_BYTES), BLOCK);
            let classes = Classes::of::<S, L>(simd, &block[WORD..]);
            let ends = classes.token_ends(&before)?;
            self.blocks.push((count, ends));
            let found = ends.count_ones() as usize;
            // The window starts eight bytes before the block. So a token's end, as an offset in the
            // block, is the offset in the window of the eight bytes that precede it.
            ops::copy_words(simd, block, ends, words[count..].first_chunk_mut()?);
            (count, wanted, before) =
                (count + found, wanted + classes.with_number.count_ones() as usize, classes);
        }
        let width = S::u32s::LEN;
        for at in (0..count).step_by(width) {
            let low = four_digit_halves::<S, L>(load(simd, words, at));
            let high = four_digit_halves::<S, L>(load(simd, words, at + width / 2));
            store(weigh_pairs(simd, low.saturating_narrow(high), 10_000).cast_unsigned(), values, at);
        }
        Some(values)
    }

    /// The offset just after a token of the last call.
    #[inline(always)]
    pub fn end_of(&self, token: usize) -> usize {
        let block = self
            .blocks
            .iter()
            .rposition(|&(before, _)| before <= token)
            .expect("no token ends before the first block");
        let (before, ends) = self.blocks[block];
        block * BLOCK + nth_set_bit(ends, (token - before) as u32)
    }
}

/// What kind each byte of a block is, as masks with one bit per byte.
#[derive(Default)]
struct Classes {
    /// Part of a token.
    in_token: u64,
    letters: u64,
    /// A letter that is followed by a number.
    with_number: u64,
    /// Neither a digit, a letter nor plain white space.
    invalid: u64,
}

impl Classes {
    #[inline(always)]
    fn of<S: Simd, L: Letters>(simd: S, block: &[u8]) -> Self {
        let (spaces, mut classes) = (repeat_block(simd, &const { spaces_and_digits(0) }), Self::default());
        for at in (0..MAX_BYTES).step_by(S::u8s::LEN) {
            let bytes: S::u8s = load(simd, block, at);
            let mut known = (bytes - b'0').simd_le(9).to_bitmask();
            if L::ANY {
                let with_number = find_letters::<S>(bytes, L::WITH_NUMBER);
                let letters = find_letters::<S>(bytes, L::ALONE) | with_number;
                classes.with_number |= with_number << at;
                classes.letters |= letters << at;
                known |= letters;
            }
            classes.in_token |= known << at;
            classes.invalid |=
                (spaces.swizzle_dyn_within_blocks(bytes & 0x0f).simd_ne(bytes).to_bitmask() & !known) << at;
        }
        classes
    }

    /// A mask with a bit set just after each token. It is `None` if a byte is invalid, a token has more
    /// than eight bytes, or a letter touches another letter or a digit.
    #[inline(always)]
    fn token_ends(&self, before: &Self) -> Option<u64> {
        let earlier = |now: u64, before: u64, by: u32| now << by | before >> (64 - by);
        let after_token_byte = earlier(self.in_token, before.in_token, 1);
        let crowded_letters =
            self.letters & after_token_byte | self.in_token & earlier(self.letters, before.letters, 1);
        let nine_in_a_row = |in_token: u64| {
            let two = in_token & in_token << 1;
            let four = two & two << 2;
            four & four << 4 & in_token << 8
        };
        let too_long =
            nine_in_a_row(self.in_token) | nine_in_a_row(earlier(self.in_token, before.in_token, 8));
        (self.invalid | crowded_letters | too_long == 0).then_some(after_token_byte & !self.in_token)
    }
}

/// A bit for each byte that is one of `letters`, in either case.
#[inline(always)]
fn find_letters<S: Simd>(bytes: S::u8s, letters: &[u8]) -> u64 {
    const LOWER_CASE: u8 = 0x20;
    let mut found = 0;
    for &letter in letters {
        found |= (bytes | LOWER_CASE).simd_eq(letter | LOWER_CASE).to_bitmask();
    }
    found
}

/// Each word ends with a token. This gives the values of its first four and its last four digits, after
/// clearing everything up to the last white space.
#[inline(always)]
fn four_digit_halves<S: Simd, L: Letters>(words: S::u64s) -> S::i32s {
    let simd = words.token();
    let mut outside: S::u64s = words.bitcast::<S::i8s>().simd_lt(b'0' as i8).to_vector().bitcast();
    for bits in [8, 16, 32] {
        outside |= outside >> bits;
    }
    let mut digits = words & !outside & 0x0f0f_0f0f_0f0f_0f0f;
    if L::ANY {
        // Of the valid bytes, only letters have bit 6 set. Moving that bit into the leading digit makes
        // the digit 16, which gives the value that `letter` promises.
        digits |= words >> 58 & 0x10;
    }
    let two_digits = (digits.bitcast::<S::u16s>() * (10 << 8 | 1)) >> 8;
    weigh_pairs(simd, two_digits.cast_signed(), 100)
}

/// The first of each pair of lanes times `weight`, plus the second.
#[inline(always)]
fn weigh_pairs<S: Simd>(simd: S, pairs: S::i16s, weight: u32) -> S::i32s {
    pairs.pairwise_dot_product(S::u32s::splat(simd, 1 << 16 | weight).bitcast::<S::i16s>())
}

/// The position of the set bit that has `rank` set bits below it, by a binary search without branches.
#[inline(always)]
fn nth_set_bit(bits: u64, rank: u32) -> usize {
    [32, 16, 8, 4, 2, 1].into_iter().fold(0, |place, step| {
        std::hint::select_unpredictable(
            (bits << (64 - place - step)).count_ones() <= rank,
            place + step,
            place,
        )
    })
}
