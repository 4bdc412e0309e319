//! A list that needs no allocation while it is short.
//!
//! A `SmallVec` hides the unused part of its array. Vector code wants the whole array, since reading or
//! writing a fixed length takes no loop and no branch.

use std::fmt::{self, Debug};
use std::ops::Deref;

use bytemuck::Pod;

use crate::vector::ops::MAX_BYTES;

/// A list on the heap has room for one more vector past its end.
const PADDING_BYTES: usize = MAX_BYTES;

/// Up to `N` items in place, or any number on the heap.
#[derive(Clone)]
pub(super) struct Padded<T, const N: usize> {
    /// A short list, followed by arbitrary items.
    pub inline: [T; N],
    len: u32,
    spilled: Option<Box<[T]>>,
}

impl<T: Pod, const N: usize> Padded<T, N> {
    pub const fn empty(padding: T) -> Self {
        Self { inline: [padding; N], len: 0, spilled: None }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The items and the padding after them.
    #[inline(always)]
    pub fn padded(&self) -> &[T] {
        self.spilled.as_deref().unwrap_or(&self.inline)
    }

    /// Makes an empty list `len` items long, and gives them to be filled in, with any padding after them.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) -> &mut [T] {
        self.len = len as u32;
        match len <= N {
            true => &mut self.inline,
            false => self.spilled.insert(bytemuck::zeroed_slice_box(len + PADDING_BYTES / size_of::<T>())),
        }
    }
}

impl<T: Pod, const N: usize> FromIterator<T> for Padded<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let (items, mut list) = (Vec::from_iter(items), Self::empty(T::zeroed()));
        list.resize(items.len())[..items.len()].copy_from_slice(&items);
        list
    }
}

impl<T, const N: usize> Deref for Padded<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // Nothing here can panic, so the compiler is free to move it out of a caller's loop.
        let padded = self.spilled.as_deref().unwrap_or(&self.inline);
        &padded[..padded.len().min(self.len as usize)]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Padded<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for Padded<T, N> {}

impl<T: Debug, const N: usize> Debug for Padded<T, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
