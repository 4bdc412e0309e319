//! How a game ends.

/// A game's end, or why play showed it to be invalid.
pub type Outcome = Result<EndState, KeyToKey>;

/// Where things stood after the last roll, or just before a payment that could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndState {
    /// Whether every city was bought and every payment made.
    pub won: bool,
    /// Rolls played, held ones and a bankrupting one included.
    pub rolls: u32,
    /// The player's square.
    pub square: u32,
    /// The player's cash.
    pub cash: u64,
    /// What the welfare fund holds.
    pub fund: u64,
    /// Cities not bought.
    pub unsold: u32,
}

impl EndState {
    /// `WIN` or `LOSE`.
    #[inline]
    pub fn verdict(&self) -> &'static str {
        if self.won { "WIN" } else { "LOSE" }
    }
}

/// A move card ended on a golden key, which valid input never has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected no move card to end on a golden key, found that card {card} does on roll {roll} of this game"
)]
pub struct KeyToKey {
    /// The roll, from 1.
    pub roll: u32,
    /// The card's place in the deck, from 1.
    pub card: u32,
}
