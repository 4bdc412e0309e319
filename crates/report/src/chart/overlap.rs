//! Where curves lie on top of each other, and how each is still shown there.

use super::canvas::Pixel;

/// Lines that are closer than this many pixels cover each other, and so do dots.
const LINE_REACH: i32 = 2;
const DOT_REACH: i32 = 5;
/// The length of each line's turn, where several take turns along one path.
const DASH: usize = 6;

/// The points of every curve, from left to right, in the order that the curves are drawn.
#[derive(Default)]
pub struct Overlaps(pub Vec<Vec<Pixel>>);

impl Overlaps {
    /// The dash and the gap with which a curve's segment leaves room for those that are drawn under it.
    pub fn dashes(&self, curve: usize, ends: [Pixel; 2]) -> Option<[usize; 2]> {
        let (under, all) = self.stack(curve, &ends, LINE_REACH);
        (under > 0).then(|| [DASH * all.saturating_sub(under), DASH * under])
    }

    /// A dot's place, moved sideways if it would cover another or be covered.
    pub fn dodge(&self, curve: usize, (x, y): Pixel) -> Pixel {
        let (under, all) = self.stack(curve, &[(x, y)], DOT_REACH);
        let others = all.saturating_sub(1) as i32;
        let step = (16 / others.max(1)).min(8);
        (x + step * under as i32 - step * others / 2, y)
    }

    /// How many of the curves that pass through all these places come before this one, and how many there are.
    fn stack(&self, curve: usize, places: &[Pixel], reach: i32) -> (usize, usize) {
        let passes = |points: &&Vec<Pixel>| {
            places.iter().all(|&(x, y)| {
                points
                    .binary_search_by_key(&x, |point| point.0)
                    .is_ok_and(|at| (points[at].1 - y).abs() <= reach)
            })
        };
        (self.0.iter().take(curve).filter(passes).count(), self.0.iter().filter(passes).count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_take_turns_only_where_they_coincide() {
        let overlaps = Overlaps(vec![vec![(0, 9), (50, 9), (99, 9)], vec![(0, 9), (50, 10), (99, 70)]]);
        assert_eq!(overlaps.dashes(0, [(0, 9), (50, 9)]), None);
        assert_eq!(overlaps.dashes(1, [(0, 9), (50, 10)]), Some([DASH, DASH]));
        assert_eq!(overlaps.dashes(1, [(50, 10), (99, 70)]), None);
        assert_eq!([overlaps.dodge(0, (50, 9)), overlaps.dodge(1, (50, 10))], [(46, 9), (54, 10)]);
        assert_eq!(overlaps.dodge(1, (99, 70)), (99, 70));
    }
}
