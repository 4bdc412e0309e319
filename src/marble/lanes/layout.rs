//! The sizes that both stages of the kernel agree on.
//!
//! Each game has a row in one table, so that a byte can index any of its squares and cards.
//!
//! ```text
//! 0         DECK        ROW
//! | squares | cards     | next game ...
//! ```

use crate::marble::game::{INLINE_CARDS, INLINE_ROLLS, INLINE_SQUARES};

/// How many rolls are played at a time.
pub const BLOCK_ROLLS: usize = INLINE_ROLLS;

pub const DECK: usize = INLINE_SQUARES.next_multiple_of(8);
pub const ROW: usize = DECK + INLINE_CARDS;
