//! Random boards, and dice that are chosen to reach situations that random dice seldom do. Money is
//! dealt later, since it doesn't affect the path.

use super::sketch::{BILL, Card, DONATION, GIFT, MOST_MONEY, MOST_ROLLS, MOVE, Sketch};
use crate::marble::EndState;
use crate::problem::Rng;
use crate::problem::trials::{favouring_ends, pick};

/// Where the dice tend to lead.
#[derive(Clone, Copy)]
pub enum Taste {
    /// Mostly corners, with doubles and long throws.
    Corners,
    /// A card on every roll.
    Keys,
    /// A new city on every roll.
    Cities,
    /// Any of these, roll by roll.
    Mixed,
}

/// A board without rolls. `keys` of every eight squares are golden keys, on average.
pub fn board(rng: &mut Rng, side: u64, keys: u64, cards: u64) -> Sketch {
    let card = |rng: &mut Rng| match pick(rng, &[GIFT, BILL, DONATION, DONATION, MOVE, MOVE]) {
        MOVE => Card { kind: MOVE, amount: favouring_ends(rng, 1..=4 * side - 5) },
        kind => Card { kind, amount: 1 },
    };
    let cards = (0..cards).map(|_| card(rng)).collect();
    let prices = (8..4 * side).map(|_| (rng.below(8) >= keys).then_some(1)).collect();
    Sketch { side, cash: MOST_MONEY, salary: 1, cards, prices, rolls: Vec::new() }
}

/// Adds rolls until there are `length`. Most paths avoid one city until the very last roll.
pub fn walk(rng: &mut Rng, game: &mut Sketch, length: usize, taste: Taste) {
    let last = game.prices.len() as u64 - 1;
    let kept = (rng.below(5) > 0).then(|| favouring_ends(rng, 0..=last) as usize);
    kept.inspect(|&place| game.prices[place] = Some(1));
    let (board, edge) = (game.clone(), game.side as u32 - 1);
    let is_kept = |square| kept.is_some() && board.place(square % (4 * edge)) == kept;
    let mut before = start(game);
    for left in (0..length - usize::from(kept.is_some())).rev() {
        let now = match taste {
            Taste::Mixed => pick(rng, &[Taste::Corners, Taste::Keys, Taste::Keys, Taste::Cities]),
            _ => taste,
        };
        let (wish, corner, curious) = (rng.below(6), rng.below(4) as u32 * edge, rng.below(3) > 0);
        let appeal = |end: EndState, [first, second]: [u64; 2]| {
            let landing = (before.square + (first + second) as u32) % (4 * edge);
            let wanted = match (now, wish) {
                (Taste::Keys, _) => board.place(landing).is_some_and(|place| board.prices[place].is_none()),
                (Taste::Cities, _) => end.unsold < before.unsold,
                (_, 0) => first == second,
                (_, 1) => first + second > 9,
                _ => end.square == corner,
            };
            let card_to_corner = board.place(landing).is_some() && board.place(end.square).is_none();
            let rare = [card_to_corner && end.square != before.square, end.fund < before.fund];
            let rarity = rare.into_iter().filter(|&rare| rare && curious).count() as u32;
            let poised = left == 0 && end.square != edge && (2..=12).any(|sum| is_kept(end.square + sum));
            (!is_kept(end.square)).then_some(u32::from(wanted) + 2 * rarity + 8 * u32::from(poised))
        };
        let Some(end) = roll(rng, game, appeal) else { break };
        before = end;
    }
    if kept.is_some() {
        reach_new_city(rng, game);
    }
}

/// Adds a few rolls, the last of which reaches a city for the first time, if it can.
pub fn reach_new_city(rng: &mut Rng, game: &mut Sketch) {
    let unsold = game.end().unwrap_or(start(game)).unsold;
    for _ in 0..(MOST_ROLLS.saturating_sub(game.rolls.len())).min(6) {
        if roll(rng, game, |end, _| Some((end.unsold < unsold).into())).is_none_or(|end| end.unsold < unsold)
        {
            break;
        }
    }
}

fn start(game: &Sketch) -> EndState {
    let unsold = game.prices.iter().flatten().count() as u32;
    EndState { won: false, rolls: 0, square: 0, cash: game.cash, fund: 0, unsold }
}

/// Tries dice of every sum, and adds the valid roll that `appeal` scores highest. A score of `None`
/// rules a roll out.
fn roll(
    rng: &mut Rng,
    game: &mut Sketch,
    appeal: impl Fn(EndState, [u64; 2]) -> Option<u32>,
) -> Option<EndState> {
    let options = (2..=12u64).filter_map(|sum| {
        let first = rng.within(sum.saturating_sub(6).max(1)..=(sum - 1).min(6));
        let dice = [first, sum - first];
        game.rolls.push(dice);
        let end = game.end();
        game.rolls.pop();
        Some(((appeal(end?, dice)?, rng.below(u64::MAX)), dice, end?))
    });
    let (_, dice, end) = options.max_by_key(|option| option.0)?;
    game.rolls.push(dice);
    Some(end)
}
