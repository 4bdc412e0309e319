//! The vector reader for sequences of one-digit numbers.
//!
//! Two digits are never adjacent, so each pair of bytes holds at most one. Digits have higher codes than
//! white space, so that digit is the maximum of the pair. Taking the maximum of every pair halves the
//! text in one step. If the separators are single bytes, only digits are left. Otherwise a vector
//! compress removes the remaining white space.
//!
//! ```text
//! "1 4" CR LF "2 3"  ->  [1 _][4 CR][LF 2][_ 3]  ->  1 4 2 3
//! ```

use fearless_simd::prelude::*;

use super::separators::is_space;
use super::window::{PREFETCH_BYTES, spaces_and_digits, window};
use crate::vector::ops::{MAX_BYTES, align, load, prefetch, repeat_block, store};

/// The most digits that one call reads: few enough to stay in the first-level cache.
pub const CAPACITY: usize = 4_096;
/// How far past the digits read the buffer can be loaded from.
const SLACK: usize = 4 * MAX_BYTES;

/// A buffer of digits, as ASCII.
#[derive(Debug, Default)]
pub struct Digits(Vec<u8>);

/// What one call read.
pub struct DigitsRead<'a> {
    /// The digits, followed by at least four vectors of arbitrary bytes, so that loads may run past them.
    pub digits: &'a [u8],
    pub count: usize,
    /// The bytes of text that they took.
    pub bytes: usize,
}

impl Digits {
    /// Reads numbers from `LEAST`, which is 0 or 1, to `LARGEST`, until it has `wanted` or meets anything else.
    #[inline(always)]
    pub fn read<S: Simd, const LEAST: u8, const LARGEST: u8>(
        &mut self,
        simd: S,
        text: &[u8],
        wanted: usize,
    ) -> DigitsRead<'_> {
        if self.0.is_empty() {
            self.0 = vec![0; CAPACITY + SLACK + MAX_BYTES];
        }
        let (out, width) = (&mut align(&mut self.0)[..CAPACITY + SLACK], S::u8s::LEN);
        let allowed = repeat_block(simd, &const { spaces_and_digits(LARGEST) });
        let (wanted, mut spare) = (wanted.min(CAPACITY), [0; 2 * MAX_BYTES + 1]);
        let (mut count, mut offset) = (0, 0);
        while offset < text.len() {
            let block = window(text, offset as isize, &mut spare);
            prefetch(block.as_ptr().wrapping_add(PREFETCH_BYTES), 2 * width);
            let (low, low_faults) = pair_up::<S, LEAST>(simd, allowed, block, 0);
            let (high, high_faults) = pair_up::<S, LEAST>(simd, allowed, block, width);
            let pairs = low.unzip_low(high);
            let is_digit = pairs.cast_signed().simd_gt(b' ' as i8);
            let mut taken = is_digit.to_bitmask();
            let found = taken.count_ones() as usize;
            // Compress is a single instruction only in AVX-512, so other levels skip it when they can.
            store(
                if width < MAX_BYTES && found == width { pairs } else { pairs.compress(is_digit) },
                out,
                count,
            );
            if count + found < wanted && (low_faults | high_faults).simd_eq(0).all_true() {
                (count, offset) = (count + found, offset + 2 * width);
                continue;
            }
            let faults = u128::from(low_faults.simd_ne(0).to_bitmask())
                | u128::from(high_faults.simd_ne(0).to_bitmask()) << width;
            let mut good_pairs = width.min(faults.trailing_zeros() as usize / 2);
            taken &= !u64::MAX.unbounded_shl(good_pairs as u32);
            while count + taken.count_ones() as usize > wanted {
                good_pairs = taken.ilog2() as usize;
                taken ^= 1 << good_pairs;
            }
            (count, offset) = (count + taken.count_ones() as usize, offset + 2 * good_pairs);
            break;
        }
        // A digit that a control character follows is not a whole token, though its pair has no fault.
        if let Some(&[last, next]) = text.get(offset.wrapping_sub(1)..=offset)
            && !is_space(last)
            && !is_space(next)
        {
            (count, offset) = (count - 1, offset - 1);
        }
        DigitsRead { digits: out, count, bytes: offset.min(text.len()) }
    }
}

/// Returns the maximum of each byte and the next one, and a vector of faults. A fault is a lane that is
/// not zero: its byte is not allowed, or it begins a token of more than one byte.
#[inline(always)]
fn pair_up<S: Simd, const LEAST: u8>(simd: S, allowed: S::u8s, block: &[u8], at: usize) -> (S::u8s, S::u8s) {
    let (bytes, following): (S::u8s, S::u8s) = (load(simd, block, at), load(simd, block, at + 1));
    let mut invalid = allowed.swizzle_dyn_within_blocks(bytes & 0x0f) ^ bytes;
    if LEAST == 0 {
        // The table has no room for `0`, which shares its low four bits with the space.
        invalid = invalid.min(bytes ^ b'0');
    }
    (bytes.max(following), invalid | bytes.min(following).saturating_sub(b' '))
}
