//! Finding a case's header in the middle of a batch, by the number of tokens on its line.

use fearless_simd::prelude::*;

use crate::vector::vectorised;

/// The offset of the first whole line of `text` that has exactly this many tokens. It may miss one
/// in the last few bytes.
pub fn find_line_with(tokens: usize, text: &[u8]) -> Option<usize> {
    vectorised!(simd => find(simd, tokens, text))
}

#[inline(always)]
fn find<S: Simd>(simd: S, tokens: usize, text: &[u8]) -> Option<usize> {
    let width = S::u8s::LEN;
    let (mut line_start, mut counted, mut carry) = (None, 0, 0);
    for (index, block) in text.chunks_exact(width).enumerate() {
        let bytes = S::u8s::from_slice(simd, block);
        let (in_token, mut feeds) = (bytes.simd_gt(b' ').to_bitmask(), bytes.simd_eq(b'\n').to_bitmask());
        let mut starts = in_token & !(in_token << 1 | carry);
        while feeds != 0 {
            let on_line = starts & (feeds ^ (feeds - 1));
            if counted + on_line.count_ones() as usize == tokens && line_start.is_some() {
                return line_start;
            }
            line_start = Some(index * width + feeds.trailing_zeros() as usize + 1);
            (counted, starts, feeds) = (0, starts ^ on_line, feeds & (feeds - 1));
        }
        (counted, carry) = (counted + starts.count_ones() as usize, in_token >> (width - 1));
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::vector;

    #[test]
    fn the_first_whole_line_is_found_wherever_vectors_are_cut() {
        for (level, shift) in vector::levels().flat_map(|level| (0..70).map(move |shift| (level, shift))) {
            let before = format!("{}1 2 3\n11 22 33 44\r\n\n", " ".repeat(shift));
            let text = format!("{before}100  200\t300\r\n4 5 6\n{:64}", "");
            let found = [3, 5]
                .map(|tokens| vector::with_level(level, || super::find_line_with(tokens, text.as_bytes())));
            assert_eq!(found, [Some(before.len()), None]);
        }
    }
}
