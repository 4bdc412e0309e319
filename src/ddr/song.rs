//! A parsed song, packed four arrows to a byte.

use smallvec::SmallVec;

use super::Pad;

/// Packed arrows. Songs of a few dozen arrows need no allocation.
pub(super) type Packed = SmallVec<[u8; 16]>;

/// The arrows of one song.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Song {
    /// Two bits per arrow, lowest first, as indices into [`Pad::ARROWS`]. The last arrow is repeated to
    /// fill its byte. A repeat doesn't change the automaton's state or extra effort, so it may read
    /// whole bytes.
    packed: Packed,
    len: usize,
}

impl Song {
    /// The song of the first `len` arrows of `packed`.
    pub(super) fn new(mut packed: Packed, len: usize) -> Self {
        packed.truncate(len.div_ceil(4));
        if let (Some(byte), used @ 1..) = (packed.last_mut(), len % 4 * 2) {
            let last = *byte >> (used - 2) & 3;
            *byte = *byte & !(0xff << used) | (last * 0x55) << used;
        }
        Self { packed, len }
    }

    /// The same for arrows that fit in a number, without a branch on how many they are. `last` is the last one.
    #[inline(always)]
    pub(super) fn short(arrows: u128, len: usize, last: u8) -> Self {
        /// Shifting 128 bits takes longer than looking the result up.
        static USED_BITS: [u128; 64] = {
            let (mut masks, mut len) = ([0; 64], 0);
            while len < 64 {
                (masks[len], len) = (!(u128::MAX << (2 * len)), len + 1);
            }
            masks
        };
        // Every two bits hold the last arrow. Multiplying 64 bits and copying them is quicker than multiplying 128.
        let repeats = u128::from(u64::from(last) * 0x5555_5555_5555_5555);
        let (repeats, used) = (repeats << 64 | repeats, USED_BITS[len]);
        let packed = (arrows & used | repeats & !used).to_le_bytes();
        Self { packed: Packed::from_buf_and_len(packed, len.div_ceil(4)), len }
    }

    /// How many arrows it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no arrows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The arrow of one step, counted from 0.
    #[inline]
    pub fn arrow(&self, step: usize) -> Pad {
        unpack(&self.packed, step)
    }

    /// The arrows in order.
    #[inline]
    pub fn arrows(&self) -> impl DoubleEndedIterator<Item = Pad> + ExactSizeIterator {
        let packed = self.packed();
        (0..self.len).map(move |step| unpack(packed, step))
    }

    pub(super) fn packed(&self) -> &[u8] {
        &self.packed
    }
}

#[inline]
fn unpack(packed: &[u8], step: usize) -> Pad {
    match packed[step / 4] >> (step % 4 * 2) & 3 {
        0 => Pad::Up,
        1 => Pad::Left,
        2 => Pad::Down,
        _ => Pad::Right,
    }
}
