//! Which games of a batch share a vector.

use std::cmp::Reverse;
use std::ops::Deref;

use super::BLOCK_ROLLS;
use crate::marble::Game;
use crate::marble::game::INLINE_SQUARES;

/// Short games are put in order of length only to within this many rolls, which needs no sorting.
const ROLLS_PER_BUCKET: usize = 16;
const BUCKETS: usize = BLOCK_ROLLS / ROLLS_PER_BUCKET;

/// A game, and its place in the batch.
#[derive(Clone, Copy)]
pub struct Queued<'a> {
    pub index: usize,
    game: &'a Game,
}

impl Deref for Queued<'_> {
    type Target = Game;

    #[inline(always)]
    fn deref(&self) -> &Game {
        self.game
    }
}

/// The games for each kernel. A vector takes as long as its longest game, so they are in order of length.
pub struct Queues<'a> {
    /// Boards within the judge's limit, with one block of rolls and with more.
    pub short: Vec<Queued<'a>>,
    pub long: Vec<Queued<'a>>,
    /// The same for larger boards.
    pub wide: Vec<Queued<'a>>,
    pub lone: Vec<Queued<'a>>,
}

impl<'a> Queues<'a> {
    pub fn of(games: &'a [Game]) -> Self {
        let mut buckets: [[Vec<Queued>; BUCKETS + 1]; 2] = Default::default();
        for (index, game) in games.iter().enumerate() {
            let by_length = &mut buckets[usize::from(game.board.len() > INLINE_SQUARES)];
            let bucket = &mut by_length[BUCKETS.min((game.rolls.len() - 1) / ROLLS_PER_BUCKET)];
            if bucket.is_empty() {
                bucket.reserve_exact(games.len() - index);
            }
            bucket.push(Queued { index, game });
        }
        let [[short @ .., mut long], [wide @ .., lone]] = buckets;
        long.sort_unstable_by_key(|game| Reverse(game.rolls.len()));
        Self { short: short.concat(), long, wide: wide.concat(), lone }
    }
}
