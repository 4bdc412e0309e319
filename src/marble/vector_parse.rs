//! The fast paths for a game's deck and board, and for its dice. They give up on anything unusual.

use bytemuck::cast;
use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::game::{CORNERS, INLINE_CARDS, INLINE_ROLLS, INLINE_SQUARES, KIND_BITS, MONEY, PRICE, ROLLS};
use super::{CardKind, Game, SquareKind};
use crate::scan::digits::{self, Digits};
use crate::scan::tokens::{Letters, Tokens, letter};
use crate::vector::ops::{self, MAX_WORDS, load, store};

/// `G` is a golden key, and `L` is a city, followed by its price.
struct SquareLetters;

impl Letters for SquareLetters {
    const ALONE: &'static [u8] = b"G";
    const WITH_NUMBER: &'static [u8] = b"L";
}

/// Reads the deck and the board into `game`. Gives the number of rolls, and the bytes taken up to
/// and with it.
#[inline(always)]
pub(super) fn layout<S: Simd>(
    simd: S,
    text: &[u8],
    tokens: &mut Tokens,
    ring: u32,
    cards: usize,
    game: &mut Game,
) -> Option<(u32, usize)> {
    let (ring, ordinary) = (ring as usize, ring as usize - CORNERS.len());
    if ring > INLINE_SQUARES {
        return None;
    }
    let values = tokens.read::<S, SquareLetters>(simd, text, 2 * cards + ordinary + 1)?;
    let deck = deck(simd, values, cards, ring as u32)?;
    let (squares, cities) = squares(simd, &values[2 * cards..], ordinary)?;
    let last = 2 * cards + ordinary + cities;
    let rolls = Some(values[last]).filter(|rolls| ROLLS.contains(rolls))?;

    // A copy of fixed length needs no loop. So each side is copied as if it were the longest possible,
    // and the next side overwrites the excess.
    const LONGEST_SIDE: usize = INLINE_SQUARES / 4 - 1;
    let (mut board, edge) = ([0; INLINE_SQUARES], ring / 4);
    for (side, corner) in CORNERS.into_iter().enumerate() {
        board[side * edge] = corner as u32;
        board[side * edge + 1..][..LONGEST_SIDE]
            .copy_from_slice(&squares[side * (edge - 1)..][..LONGEST_SIDE]);
    }
    game.deck = SmallVec::from_buf_and_len(cast(deck), cards);
    game.board = SmallVec::from_buf_and_len(cast(board), ring);
    game.cities = cities as u32;
    Some((rolls, tokens.end_of(last)))
}

#[inline(always)]
fn deck<S: Simd>(simd: S, values: &[u32], cards: usize, ring: u32) -> Option<[u32; INLINE_CARDS]> {
    let (mut deck, mut valid) = ([0; INLINE_CARDS], 0);
    for at in (0..INLINE_CARDS).step_by(S::u32s::LEN) {
        let (kind, amount) = load::<S, S::u32s>(simd, values, 2 * at).deinterleave(load::<S, S::u32s>(
            simd,
            values,
            2 * at + S::u32s::LEN,
        ));
        let kind = kind - 1;
        let most = kind
            .simd_eq(CardKind::Move as u32)
            .select(S::u32s::splat(simd, ring - 1), S::u32s::splat(simd, *MONEY.end()));
        valid |= (kind.simd_le(CardKind::Move as u32) & (amount - 1).simd_lt(most)).to_bitmask() << at;
        store(amount << KIND_BITS | kind, &mut deck, at);
    }
    (valid.trailing_ones() as usize >= cards).then_some(deck)
}

/// The squares other than the corners, and how many of them are cities.
#[inline(always)]
fn squares<S: Simd>(simd: S, values: &[u32], ordinary: usize) -> Option<([u32; 64 + MAX_WORDS], usize)> {
    let (mut squares, mut count) = ([0; 64 + MAX_WORDS], 0);
    let (mut cities, mut letters, mut prices) = (0, 0, 0);
    for at in (0..64).step_by(S::u32s::LEN) {
        let (token, following): (S::u32s, S::u32s) = (load(simd, values, at), load(simd, values, at + 1));
        let is_city = token.simd_eq(letter(b'L'));
        let is_letter = is_city | token.simd_eq(letter(b'G'));
        let square = is_city.select(
            following << KIND_BITS | SquareKind::City as u32,
            S::u32s::splat(simd, SquareKind::Key as u32),
        );
        store(square.compress(is_letter), &mut squares, count);
        count += ops::count(is_letter);
        cities |= is_city.to_bitmask() << at;
        letters |= is_letter.to_bitmask() << at;
        prices |= (token - 1).simd_lt(*PRICE.end()).to_bitmask() << at;
    }
    // Counts the tokens that form valid squares: the token after an `L` must be a price, and every other
    // token must be a letter.
    let tokens = (cities << 1 & prices | !(cities << 1) & letters).trailing_ones();
    let within = |bits: u64| (bits & !u64::MAX.unbounded_shl(tokens)).count_ones() as usize;
    (within(letters) == ordinary && tokens as usize == ordinary + within(cities))
        .then_some((squares, within(cities)))
}

/// Reads the dice into `game`, and gives the bytes taken.
#[inline(always)]
pub(super) fn dice<S: Simd>(
    simd: S,
    text: &[u8],
    digits: &mut Digits,
    rolls: usize,
    game: &mut Game,
) -> Option<((), usize)> {
    let mut offset = 0;
    while game.rolls.len() < rolls {
        let wanted = digits::CAPACITY.min(2 * (rolls - game.rolls.len()));
        let run =
            Some(digits.read::<S, 6>(simd, &text[offset..], wanted)).filter(|run| run.count == wanted)?;
        offset += run.bytes;
        if rolls <= INLINE_ROLLS {
            game.rolls = SmallVec::from_buf_and_len(cast(pair_dice(simd, run.digits)), rolls);
            break;
        }
        for at in (0..wanted).step_by(2 * INLINE_ROLLS) {
            let block: [_; INLINE_ROLLS] = cast(pair_dice(simd, &run.digits[at..]));
            game.rolls.extend_from_slice(&block[..INLINE_ROLLS.min((wanted - at) / 2)]);
        }
    }
    Some(((), offset))
}

/// Two ASCII dice to a byte.
#[inline(always)]
fn pair_dice<S: Simd>(simd: S, digits: &[u8]) -> [u8; INLINE_ROLLS] {
    let (mut rolls, width) = ([0; INLINE_ROLLS], S::u8s::LEN);
    for at in (0..INLINE_ROLLS).step_by(width) {
        let low = load::<S, S::u8s>(simd, digits, 2 * at).bitcast::<S::u16s>() & 0x0f0f;
        let high = load::<S, S::u8s>(simd, digits, 2 * at + width).bitcast::<S::u16s>() & 0x0f0f;
        store((low | low >> 4).narrow(high | high >> 4), &mut rolls, at);
    }
    rolls
}
