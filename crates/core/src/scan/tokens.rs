//! The vector reader for numbers of up to eight digits, and for the letters `G` and `L`.
//!
//! A byte-at-a-time reader guesses wrong about once per number, on where it ends. Here, bit masks
//! of 64 bytes give every token's end; the eight bytes before each end are copied out; and those
//! words are turned into numbers a vector at a time.
//!
//! ```text
//! "..17 905 3.."  ->  "..17 905"  ->  0 0 0 0 0 9 0 5  ->  00 00 09 05  ->  0000 0905  ->  905
//! ```

use fearless_simd::prelude::*;

use super::window::{PREFETCH_BYTES, spaces_and_digits, window};
use crate::vector::ops::{self, MAX_BYTES, MAX_WORDS, load, repeat_block, store};

/// What a letter reads as: its low four bits, which ignore case, and more than any number.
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
    /// For each block: how many tokens end before it, and a bit just after each that ends in it.
    blocks: Vec<(usize, u64)>,
}

impl Tokens {
    /// The values of at least `wanted` tokens, followed by anything; or none, if the text
    /// ends first or has anything unusual in or just after them. With `LETTERS`, each `L` asks for
    /// one more token, its price.
    #[inline(always)]
    pub fn read<S: Simd, const LETTERS: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        mut wanted: usize,
    ) -> Option<&[u32]> {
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
            let classes = Classes::of::<S, LETTERS>(simd, &block[WORD..]);
            let ends = classes.token_ends(&before)?;
            self.blocks.push((count, ends));
            let found = ends.count_ones() as usize;
            // The window starts a word early, so a token's end is where its word starts.
            ops::copy_words(simd, block, ends, words[count..].first_chunk_mut()?);
            (count, wanted, before) = (count + found, wanted + classes.priced.count_ones() as usize, classes);
        }
        let width = S::u32s::LEN;
        for at in (0..count).step_by(width) {
            let low = four_digit_halves::<S, LETTERS>(load(simd, words, at));
            let high = four_digit_halves::<S, LETTERS>(load(simd, words, at + width / 2));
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

/// A bit for each byte of a block.
#[derive(Default)]
struct Classes {
    /// Part of a token.
    solid: u64,
    letters: u64,
    /// The letter `L`.
    priced: u64,
    /// Neither a digit, a letter nor plain white space.
    strangers: u64,
}

impl Classes {
    #[inline(always)]
    fn of<S: Simd, const LETTERS: bool>(simd: S, block: &[u8]) -> Self {
        let (spaces, mut classes) = (repeat_block(simd, &const { spaces_and_digits(0) }), Self::default());
        for at in (0..MAX_BYTES).step_by(S::u8s::LEN) {
            let bytes: S::u8s = load(simd, block, at);
            let mut known = (bytes - b'0').simd_le(9).to_bitmask();
            if LETTERS {
                let priced = (bytes | 0x20).simd_eq(b'l').to_bitmask();
                let letters = (bytes | 0x20).simd_eq(b'g').to_bitmask() | priced;
                (classes.priced, classes.letters) =
                    (classes.priced | priced << at, classes.letters | letters << at);
                known |= letters;
            }
            classes.solid |= known << at;
            classes.strangers |=
                (spaces.swizzle_dyn_within_blocks(bytes & 0x0f).simd_ne(bytes).to_bitmask() & !known) << at;
        }
        classes
    }

    /// A bit just after each token; none if a token is too long, or a letter is not alone.
    #[inline(always)]
    fn token_ends(&self, before: &Self) -> Option<u64> {
        let earlier = |now: u64, before: u64, by: u32| now << by | before >> (64 - by);
        let after_solid = earlier(self.solid, before.solid, 1);
        let crowded_letters =
            self.letters & after_solid | self.solid & earlier(self.letters, before.letters, 1);
        let nine_in_a_row = |solid: u64| {
            let two = solid & solid << 1;
            let four = two & two << 2;
            four & four << 4 & solid << 8
        };
        let too_long = nine_in_a_row(self.solid) | nine_in_a_row(earlier(self.solid, before.solid, 8));
        (self.strangers | crowded_letters | too_long == 0).then_some(after_solid & !self.solid)
    }
}

/// The upper and the lower four digits of the token that ends each word.
#[inline(always)]
fn four_digit_halves<S: Simd, const LETTERS: bool>(words: S::u64s) -> S::i32s {
    let simd = words.token();
    let mut outside: S::u64s = words.bitcast::<S::i8s>().simd_lt(b'0' as i8).to_vector().bitcast();
    for bits in [8, 16, 32] {
        outside |= outside >> bits;
    }
    let mut digits = words & !outside & 0x0f0f_0f0f_0f0f_0f0f;
    if LETTERS {
        // Only a letter has bit 6. It becomes a leading "digit" of 16.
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

/// The place of the set bit that has `rank` set bits below it.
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
