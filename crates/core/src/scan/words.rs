//! Turning tokens into numbers without a branch for each.
//!
//! The eight bytes before a token's end are copied into a word, in reverse. A vector of words is then
//! converted at once, by the multiply-and-add steps of SWAR (SIMD within a register) integer parsing.
//!
//! ```text
//! "..17 905 3.."  ->  "509 71.."  ->  5 0 9 0 0 0 0 0  ->  05 09 00 00  ->  0905 0000  ->  905
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x32, u8x64, u64x4, u64x8};

use crate::vector::ops::{self, Aligned, MAX_BYTES, load, store};

pub const WORD: usize = 8;
/// Room for the words of one block, and for whole vectors to be written past them.
pub const SLOTS: usize = 64;
/// Multiplying two digits by this leaves the first plus ten times the second in the high byte.
const PAIR_WEIGHTS: i16 = 1 << 8 | 10;

/// For each set bit of `ends`, copies the word before that offset of `block` into the next slot. The
/// first eight bits must be clear, and no two set bits adjacent.
#[inline(always)]
pub fn copy<S: Simd>(simd: S, block: &[u8; MAX_BYTES], ends: u64, slots: &mut [u64; SLOTS]) {
    match S::u8s::LEN {
        MAX_BYTES => copy_by_compress(simd, block, ends, slots),
        _ => copy_by_table(simd, block, ends, slots),
    }
}

/// For levels that compress and shuffle a whole block in one instruction each.
#[inline(always)]
fn copy_by_compress<S: Simd>(simd: S, block: &[u8; MAX_BYTES], ends: u64, slots: &mut [u64; SLOTS]) {
    let offsets = u8x64::from_fn(simd, |byte| byte as u8);
    let last_bytes = offsets.compress(mask8x64::from_bitmask(simd, ends >> 1));
    let bytes: u8x64<S> = load(simd, block, 0);
    for first in [0, 8, 16, 24] {
        let sources = last_bytes.swizzle_dyn((offsets >> 3) + first) - (offsets & 7);
        store(bytes.swizzle_dyn(sources).bitcast::<u64x8<S>>(), slots, first.into());
    }
}

/// At most four tokens end in eight bytes, and the eight bits choose a shuffle that makes their words.
#[inline(always)]
fn copy_by_table<S: Simd>(simd: S, block: &[u8; MAX_BYTES], ends: u64, slots: &mut [u64; SLOTS]) {
    static SHUFFLES: Aligned<[[u8; 4 * WORD]; 256]> = {
        let (mut shuffles, mut entry) = ([[0; 4 * WORD]; 256], 0);
        while entry < 256 * WORD {
            let (ends, byte) = (entry / WORD, entry % WORD);
            let (mut left, mut word) = (ends, 0);
            while left != 0 && word < 4 {
                shuffles[ends][word * WORD + byte] = (left.trailing_zeros() as usize + WORD - 1 - byte) as u8;
                (left, word) = (left & (left - 1), word + 1);
            }
            entry += 1;
        }
        Aligned(shuffles)
    };
    let mut filled = 0;
    for at in (WORD..MAX_BYTES).step_by(WORD) {
        let (bytes, ends): (u8x16<S>, _) = (load(simd, block, at - WORD), ends >> at & 0xff);
        let shuffle = u8x32::from_slice(simd, &SHUFFLES[ends as usize]);
        store(
            u8x32::block_splat(bytes).swizzle_dyn_within_blocks(shuffle).bitcast::<u64x4<S>>(),
            slots,
            filled,
        );
        filled += ends.count_ones() as usize;
    }
}

/// The values of the tokens in two vectors of words.
#[inline(always)]
pub fn convert<S: Simd>(low: S::u64s, high: S::u64s, letters: bool) -> S::u32s {
    let halves =
        four_digit_halves::<S>(low, letters).saturating_narrow(four_digit_halves::<S>(high, letters));
    ops::weigh_pairs::<S>(halves, 10_000).cast_unsigned()
}

/// The values of the last four digits of each token, and of the four before them.
#[inline(always)]
fn four_digit_halves<S: Simd>(words: S::u64s, letters: bool) -> S::i32s {
    let spaces: S::u64s = words.bitcast::<S::i8s>().simd_lt(b'0' as i8).to_vector().bitcast();
    let digits: S::u64s = match letters {
        // Adding 64 sets the top bit of a letter only, which makes its value negative.
        true => ((words.bitcast::<S::u8s>() + 0x40) & 0x8f).bitcast::<S::u64s>() & !spaces,
        false => words.bitcast::<S::u8s>().saturating_sub(b'0').bitcast(),
    };
    // Subtracting 1 sets the bits below the lowest set one, which are those of the token. It leaves the
    // later spaces set, but their digits are zero by now.
    let digits = (digits & (spaces - 1)).bitcast::<S::i16s>();
    ops::weigh_pairs::<S>((digits * PAIR_WEIGHTS) >> 8, 100)
}

/// What a letter converts to, in either case. It is above every number.
pub const fn letter(letter: u8) -> u32 {
    (((0x80 | letter & 0x0f) as i16).wrapping_mul(PAIR_WEIGHTS) >> 8) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Rng;
    use crate::vector::{self, vectorised};

    /// Both ways are run at every level, so that each is tested on any processor.
    #[test]
    fn both_ways_copy_the_bytes_before_each_end() {
        let (mut rng, block) = (Rng::new(1), std::array::from_fn(|at| 100 + at as u8));
        let random = (0..500).map(|_| rng.below(u64::MAX)).map(|bits| bits & !(bits << 1));
        for ends in random.chain([0, u64::MAX / 3, !(u64::MAX / 3)]).map(|ends| ends << WORD) {
            let word = |end: usize| u64::from_be_bytes(*block[..end].last_chunk().unwrap());
            let expected: Vec<_> = (0..64).filter(|end| ends >> end & 1 == 1).map(word).collect();
            for level in vector::levels() {
                let [mut first, mut second] = [[0; SLOTS]; 2];
                vector::with_level(level, || {
                    vectorised!(simd => copy_by_compress(simd, &block, ends, &mut first));
                    vectorised!(simd => copy_by_table(simd, &block, ends, &mut second));
                });
                assert!(first.starts_with(&expected) && second.starts_with(&expected), "{level}: {ends:b}");
            }
        }
    }
}
