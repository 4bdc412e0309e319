//! A song that is still being read.

use super::Song;
use super::song::Packed;
use crate::huge_pages;

/// Arrows packed as in a [`Song`], to which more can be added one at a time or in bulk.
#[derive(Default)]
pub(super) struct SongBuilder {
    whole_bytes: Packed,
    /// The up to three arrows after the whole bytes. Its other bits are zero.
    last_byte: u8,
    len: usize,
}

impl SongBuilder {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds an arrow from 0 to 3.
    #[inline(always)]
    pub fn push(&mut self, arrow: u8) {
        self.last_byte |= arrow << (self.len % 4 * 2);
        self.len += 1;
        if self.len.is_multiple_of(4) {
            self.whole_bytes.push(std::mem::take(&mut self.last_byte));
        }
    }

    /// Adds the first `count` of some packed arrows.
    #[inline(always)]
    pub fn append(&mut self, packed: &[u8], count: usize) {
        let (whole, start, used_bits) = (&packed[..count / 4], self.whole_bytes.len(), self.len % 4 * 2);
        self.whole_bytes.extend_from_slice(whole);
        if let (Some(last), 1..) = (whole.last(), used_bits) {
            let added = &mut self.whole_bytes[start..];
            added[0] = self.last_byte | whole[0] << used_bits;
            for ((added, before), byte) in added[1..].iter_mut().zip(whole).zip(&whole[1..]) {
                *added = before >> (8 - used_bits) | byte << used_bits;
            }
            self.last_byte = last >> (8 - used_bits);
        }
        self.len += 4 * whole.len();
        (0..count % 4).for_each(|step| self.push(packed[count / 4] >> (2 * step) & 3));
    }

    /// Adds the arrows of a later part of the song, and leaves that empty.
    pub fn take_from(&mut self, part: &mut Self) {
        let (last_byte, len) = (std::mem::take(&mut part.last_byte), std::mem::take(&mut part.len));
        // The C library's way of copying large blocks is very slow on some processors, at some offsets.
        part.whole_bytes.chunks(2_048).for_each(|bytes| self.append(bytes, 4 * bytes.len()));
        self.append(&[last_byte], len % 4);
        part.whole_bytes.clear();
    }

    /// Makes room for this many more arrows. Room that is never written to takes no memory.
    pub fn reserve(&mut self, arrows: usize) {
        /// Below this, a huge page would mostly be wasted.
        const HUGE_BYTES: usize = 4 << 20;
        /// Room is rounded up to this, so that songs of about one length can reuse each other's.
        const STEP_BYTES: usize = 4 << 10;
        let bytes = (self.len + arrows) / 4 + 1;
        if bytes > self.whole_bytes.capacity() {
            let mut larger = Vec::with_capacity(bytes.next_multiple_of(STEP_BYTES));
            if bytes >= HUGE_BYTES {
                huge_pages::prefer_huge(larger.spare_capacity_mut());
            }
            larger.extend_from_slice(&self.whole_bytes);
            self.whole_bytes = Packed::from_vec(larger);
        }
    }

    #[inline]
    pub fn finish(mut self) -> Song {
        self.whole_bytes.push(self.last_byte);
        if self.whole_bytes.spilled() && self.whole_bytes.capacity() > 2 * self.whole_bytes.len() {
            self.whole_bytes.shrink_to_fit();
        }
        Song::new(self.whole_bytes, self.len)
    }
}
