//! The second stage: cash, fund and cities, updated from the trail in 32-bit lanes.

use fearless_simd::prelude::*;

use super::layout::ROW;
use super::ledger::Ledger;
use super::path::RollEffect;
use super::purse::{Purse, keep};
use crate::vector::ops::{self, MAX_BYTES, load, store};

/// Brings a vector's worth of the ledger up to the end of a block. `table` starts at the row of `first_lane`.
#[inline(always)]
pub fn follow<S: Simd>(simd: S, table: &[u32], trail: &[RollEffect], first_lane: usize, ledger: &mut Ledger) {
    let (lanes, table) = (first_lane..first_lane + S::u32s::LEN, &table[..S::u32s::LEN * ROW + 256]);
    let (zero, salary): (_, S::u32s) = (S::u32s::splat(simd, 0), load(simd, &ledger.salary, first_lane));
    let mut owned: S::u32s = load(simd, &ledger.owned, first_lane);
    let was_playing = load::<S, S::u32s>(simd, &ledger.stopped_on, first_lane).simd_eq(0);
    let mut purse = Purse::<S>::new(
        load(simd, &ledger.cash, first_lane),
        load(simd, &ledger.fund, first_lane),
        was_playing,
    );

    for effect in trail {
        let entry = ops::look_up_in_rows::<S, ROW>(simd, table, &effect.entry[lanes.clone()]);
        let earned = ops::widen_bytes(simd, &effect.salaries[lanes.clone()]) * salary;
        let bit = (zero + 1) << (ops::widen_bytes(simd, &effect.city[lanes.clone()]) & 31);
        owned |= keep::<S>(purse.apply(earned, entry, (owned & bit).simd_eq(0)), bit);
        if purse.playing.all_false() {
            break;
        }
    }

    let Purse { cash, fund, playing, survived, took_fund, .. } = purse;
    store(cash, &mut ledger.cash, first_lane);
    store(fund, &mut ledger.fund, first_lane);
    store(owned, &mut ledger.owned, first_lane);
    store(took_fund.to_vector().cast_unsigned(), &mut ledger.took_fund, first_lane);
    let mut stops = (was_playing & !playing).to_bitmask();
    while stops != 0 {
        let within = stops.trailing_zeros() as usize;
        let (lane, effect) = ((first_lane + within) % MAX_BYTES, &trail[survived[within] as usize]);
        ledger.stopped_on[lane] = ledger.played + survived[within] + 1;
        (ledger.last_card[lane], ledger.last_square[lane]) =
            (effect.card[lane].into(), effect.square[lane].into());
        stops &= stops - 1;
    }
}
