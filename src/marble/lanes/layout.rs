//! The sizes that both stages of the kernel agree on.
//!
//! Each game has a row in one table, so that a byte can index any of its cards and squares.
//!
//! ```text
//! 0         BOARD       BLANK_CARD           ROW
//! | deck    | squares   | a card of no effect | next game ...
//! ```

use crate::marble::game::{INLINE_CARDS, INLINE_ROLLS, INLINE_SQUARES};

/// How many rolls are played at a time.
pub const BLOCK_ROLLS: usize = INLINE_ROLLS;

pub const BOARD: usize = INLINE_CARDS;
pub const BLANK_CARD: usize = BOARD + INLINE_SQUARES;
pub const ROW: usize = (BLANK_CARD + 1).next_multiple_of(16);
