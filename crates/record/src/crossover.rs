//! The places along a sweep's axis where one curve overtakes another.

use crate::verdict::{Gap, Verdict};
use crate::{Crossover, Curve, Point, stats};

/// How one curve fares against another at each place where both were timed.
fn gaps(first: &Curve, second: &Curve) -> Vec<(u64, Gap)> {
    let gap = |ours: &Point| Some((ours.x, Gap::paired(&ours.samples_ns, &at(second, ours.x)?.samples_ns)));
    first.points.iter().filter_map(gap).collect()
}

fn at(curve: &Curve, x: u64) -> Option<&Point> {
    curve.points.iter().find(|point| point.x == x)
}

/// The name of the fastest curve at a place.
fn leader(curves: &[Curve], x: u64) -> Option<&str> {
    let timed = curves.iter().filter_map(|curve| Some((&*curve.name, &*at(curve, x)?.samples_ns)));
    let (names, samples): (Vec<_>, Vec<_>) = timed.unzip();
    stats::lowest_first(&samples).first().map(|&place| names[place])
}

/// Where the lead changes hands, and where the headline pair swap, ascending.
///
/// One must be faster at a point and the other at a later one, so noise around a tie makes no crossover.
pub(crate) fn crossovers(curves: &[Curve], headline_pair: &[String; 2]) -> Vec<Crossover> {
    let mut found = Vec::new();
    for (below, above) in curves.iter().flat_map(|below| curves.iter().map(move |above| (below, above))) {
        let gaps = gaps(below, above);
        let decided: Vec<usize> = (0..gaps.len()).filter(|&index| gaps[index].1.is_separated()).collect();
        for &[from, to] in decided.array_windows() {
            if (gaps[from].1.verdict, gaps[to].1.verdict) != (Verdict::Faster, Verdict::Slower) {
                continue;
            }
            let span = &gaps[from..=to];
            let leads = |curve: &Curve| span.iter().any(|&(x, _)| leader(curves, x) == Some(&curve.name));
            let is_headline = |curve: &Curve| headline_pair.contains(&curve.name);
            if leads(below) && leads(above) || is_headline(below) && is_headline(above) {
                found.push(Crossover {
                    x: place(span),
                    between: (gaps[from].0, gaps[to].0),
                    below: below.name.clone(),
                    above: above.name.clone(),
                });
            }
        }
    }
    found.sort_by(|one, other| one.x.total_cmp(&other.x));
    found
}

/// Where the ratio passes 1 on logarithmic axes, if the lead changes hands between two neighbouring points.
///
/// Ratios at tied points are noise, and may be those of the same code. With any in the span, the place is its
/// last point: the first at which the new leader is known to be ahead.
fn place(span: &[(u64, Gap)]) -> f64 {
    match span {
        [(left, before), (right, after)] if before.is_separated() => {
            let (before, after) = (before.speedup.value.ln(), after.speedup.value.ln());
            *left as f64 * (*right as f64 / *left as f64).powf(before / (before - after))
        }
        _ => span[span.len() - 1].0 as f64,
    }
}

/// The first point from which all threads stay faster than one.
///
/// Code that starts no thread on small inputs ties with itself there, so unlike a crossover this
/// does not ask that one thread be faster below.
pub(crate) fn payoff(one: &Curve, all: &Curve) -> Option<Crossover> {
    let gaps = gaps(one, all);
    let first = gaps.len() - gaps.iter().rev().take_while(|(_, gap)| gap.verdict == Verdict::Slower).count();
    let span = gaps.get(first.saturating_sub(1)..=first)?;
    let between = (span[0].0, gaps[first].0);
    Some(Crossover { x: place(span), between, below: one.name.clone(), above: all.name.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `cost` is given the place on the axis and the pass.
    fn curve(name: &str, cost: fn(f64, u32) -> f64) -> Curve {
        let samples = |x| (0..8).map(|pass| cost(x as f64, pass)).collect();
        let points = [1, 10, 100, 1000].map(|x| Point { x, samples_ns: samples(x), ..Point::default() });
        Curve { name: name.into(), points: points.into() }
    }

    #[test]
    fn finds_changes_of_lead_and_of_the_headline_pair_only() {
        let curves = [
            curve("linear", |x, _| x),
            curve("flat", |_, _| 30.0),
            curve("high", |_, _| 200.0),
            curve("top", |_, _| 500.0),
        ];
        let found = crossovers(&curves, &["top".into(), "linear".into()]);
        let found: Vec<_> =
            found.iter().map(|at| (at.x.round(), at.between, &*at.below, &*at.above)).collect();
        assert_eq!(found, [(30.0, (10, 100), "linear", "flat"), (500.0, (100, 1000), "linear", "top")]);
    }

    #[test]
    fn a_crossover_is_never_placed_among_tied_points() {
        let tied_in_the_middle = curve("b", |x, pass| match x as u64 {
            1 => 110.0,
            1000 => 50.0,
            _ => [98.0, 101.0][pass as usize % 2],
        });
        let found = crossovers(&[curve("a", |_, _| 100.0), tied_in_the_middle], &["a".into(), "b".into()]);
        assert_eq!(found.iter().map(|at| (at.x, at.between)).collect::<Vec<_>>(), [(1000.0, (1, 1000))]);
    }

    #[test]
    fn a_swap_that_some_passes_contradict_is_no_crossover() {
        let unsure = curve("b", |x, pass| if x < 50.0 || pass == 0 { 150.0 } else { 90.0 });
        assert_eq!(crossovers(&[curve("a", |_, _| 100.0), unsure], &["a".into(), "b".into()]), []);
    }

    #[test]
    fn threads_pay_from_the_first_lasting_gain() {
        let pays = |all| payoff(&curve("one", |x, _| x), &curve("all", all)).map(|at| (at.x, at.between));
        assert_eq!(pays(|x, _| if x < 50.0 { x } else { x / 2.0 }), Some((100.0, (10, 100))));
        assert_eq!(pays(|x, _| x / 2.0), Some((1.0, (1, 1))));
        assert_eq!(pays(|x, _| if x == 10.0 { x / 2.0 } else { x }), None);
    }
}
