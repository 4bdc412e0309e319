//! The fast paths for dice: from the tokens of a short game, or straight from the text of a long one.

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;

use super::Roll;
use crate::scan::digits::{CAPACITY, Digits};
use crate::vector::ops::{load, store};

/// Fills `rolls`, which has room for whole vectors, from the values of tokens. Says whether all are dice.
#[inline(always)]
pub(super) fn from_values<S: Simd>(simd: S, values: &[u32], rolls: &mut [Roll], count: usize) -> bool {
    // A few rolls fit one vector as they are, which saves narrowing eight vectors to bytes.
    if 2 * count <= S::u32s::LEN {
        let dice: S::u32s = load(simd, values, 0);
        // A roll's second die is 32 bits above its first, and the shift leaves it 4 bits above.
        let pairs = dice.bitcast::<S::u64s>();
        for (roll, &pair) in
            cast_slice_mut(&mut rolls[..S::u64s::LEN]).iter_mut().zip((pairs | pairs >> 28).as_slice())
        {
            *roll = pair as u8;
        }
        return (dice - 1).simd_lt(6).to_bitmask().trailing_ones() as usize >= 2 * count;
    }
    let (width, mut valid) = (S::u8s::LEN, true);
    for at in (0..count).step_by(width) {
        let values = &values[2 * at..][..2 * width];
        let (low, high) = (narrow(simd, values), narrow(simd, &values[width..]));
        let fine = u128::from((low - 1).simd_lt(6).to_bitmask())
            | u128::from((high - 1).simd_lt(6).to_bitmask()) << width;
        valid &= fine.trailing_ones() as usize >= 2 * width.min(count - at);
        store(pair::<S>(low, high), cast_slice_mut(rolls), at);
    }
    valid
}

/// Reads up to `count` rolls into `rolls`, which has room for one more vector. Gives how many it read,
/// and the bytes taken.
#[inline(always)]
pub(super) fn from_text<S: Simd>(
    simd: S,
    text: &[u8],
    digits: &mut Digits,
    rolls: &mut [Roll],
    count: usize,
) -> (usize, usize) {
    let (mut done, mut offset, width) = (0, 0, S::u8s::LEN);
    loop {
        let run = digits.read::<S, 1, 6>(simd, &text[offset..], 2 * (count - done));
        for at in (0..run.count / 2).step_by(width) {
            let (low, high) = (load(simd, run.digits, 2 * at), load(simd, run.digits, 2 * at + width));
            store(pair::<S>(low, high), cast_slice_mut(rolls), done + at);
        }
        (done, offset) = (done + run.count / 2, offset + run.bytes);
        if run.count % 2 == 1 {
            // The first die of a roll is put back.
            offset = text[..offset].iter().rposition(u8::is_ascii_digit).expect("a die was read");
        }
        if run.count < CAPACITY || done == count {
            return (done, offset);
        }
    }
}

/// A vector of values as bytes. Large ones saturate, and so stay invalid.
#[inline(always)]
fn narrow<S: Simd>(simd: S, values: &[u32]) -> S::u8s {
    let mut quarters = [S::i32s::splat(simd, 0); 4];
    for (index, quarter) in quarters.iter_mut().enumerate() {
        *quarter = load::<S, S::u32s>(simd, values, index * S::u32s::LEN).cast_signed();
    }
    let [first, second, third, fourth] = quarters;
    first.saturating_narrow(second).saturating_narrow(third.saturating_narrow(fourth)).cast_unsigned()
}

/// Two dice to a byte. Only the low four bits of each count, so they may be ASCII.
#[inline(always)]
fn pair<S: Simd>(low: S::u8s, high: S::u8s) -> S::u8s {
    let (low, high) = (low.bitcast::<S::u16s>() & 0x0f0f, high.bitcast::<S::u16s>() & 0x0f0f);
    (low | low >> 4).narrow(high | high >> 4)
}
