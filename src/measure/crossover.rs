//! From the contests along an axis to curves, and to the places where they cross.

use super::Timings;
use crate::record::{Crossover, Curve, Point};

/// The contest at one place on an axis.
pub(super) struct Station {
    pub x: u64,
    /// The contenders, in the order of `timings`.
    pub names: Vec<String>,
    pub timings: Timings,
}

/// How two contenders compare at one station.
#[derive(Clone, Copy)]
struct Duel<'a> {
    x: u64,
    /// The logarithm of the first one's time over the second's: below zero where the first is ahead.
    gap: f64,
    separated: bool,
    leader: &'a str,
}

impl Station {
    fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    fn duel(&self, one: &str, other: &str) -> Option<Duel<'_>> {
        let (one, other) = (self.index(one)?, self.index(other)?);
        Some(Duel {
            x: self.x,
            gap: self.timings.ratio(one, other).value.ln(),
            separated: self.timings.separated(one, other),
            leader: &self.names[self.timings.fastest_first()[0]],
        })
    }
}

/// Every contender, in order of first appearance.
fn names(stations: &[Station]) -> Vec<&str> {
    let mut names = Vec::new();
    for name in stations.iter().flat_map(|station| &station.names) {
        if !names.contains(&name.as_str()) {
            names.push(name.as_str());
        }
    }
    names
}

pub(super) fn curves(stations: &[Station]) -> Vec<Curve> {
    let curve = |name: &str| {
        let point = |station: &Station| {
            Some(Point { x: station.x, time_ns: station.timings.time(station.index(name)?) })
        };
        Curve { name: name.into(), points: stations.iter().filter_map(point).collect() }
    };
    names(stations).into_iter().map(curve).collect()
}

/// Where the lead changes hands, and where the headline pair swap, ascending.
///
/// One must be separated ahead at a station and the other at a later one, so noise around a tie
/// makes no crossover.
pub(super) fn crossovers(stations: &[Station], headline: [&str; 2]) -> Vec<Crossover> {
    let (names, mut found) = (names(stations), Vec::new());
    let pairs = names.iter().flat_map(|&below| names.iter().map(move |&above| (below, above)));
    for (below, above) in pairs.filter(|(below, above)| below != above) {
        let duels: Vec<Duel> = stations.iter().filter_map(|station| station.duel(below, above)).collect();
        let decided: Vec<usize> = (0..duels.len()).filter(|&index| duels[index].separated).collect();
        for &[from, to] in decided.array_windows() {
            let span = &duels[from..=to];
            let leads = |name| span.iter().any(|duel| duel.leader == name);
            let matters =
                leads(below) && leads(above) || headline.contains(&below) && headline.contains(&above);
            if duels[from].gap < 0.0 && duels[to].gap > 0.0 && matters {
                let between = (duels[from].x, duels[to].x);
                found.push(Crossover {
                    x: level_point(span),
                    between,
                    below: below.into(),
                    above: above.into(),
                });
            }
        }
    }
    found.sort_by(|one, other| one.x.total_cmp(&other.x));
    found
}

/// Where the gap first passes zero, on log axes.
fn level_point(span: &[Duel]) -> f64 {
    let [before, after] =
        span.array_windows().find(|[_, after]| after.gap >= 0.0).expect("the gap changes sign");
    let share = before.gap / (before.gap - after.gap);
    before.x as f64 * (after.x as f64 / before.x as f64).powf(share)
}

/// The first station from which `above` stays separated ahead of `below`.
///
/// Code that leaves threads alone on small inputs ties with itself there, so unlike a crossover
/// this asks for no separation on the lower side.
pub(super) fn payoff(stations: &[Station], below: &str, above: &str) -> Option<Crossover> {
    let duels: Vec<Duel> = stations.iter().filter_map(|station| station.duel(below, above)).collect();
    let paying = duels.iter().rev().take_while(|duel| duel.separated && duel.gap > 0.0).count();
    let first = duels.len() - paying;
    let (after, before) = (*duels.get(first)?, duels[first.saturating_sub(1)]);
    let crosses = before.separated && before.gap < 0.0;
    let x = if crosses { level_point(&[before, after]) } else { after.x as f64 };
    Some(Crossover { x, between: (before.x, after.x), below: below.into(), above: above.into() })
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::measure::interleave;

    type Cost = fn(f64) -> f64;

    fn stations(costs: &[(&str, Cost)]) -> Vec<Station> {
        let station = |x: u64| {
            let turns = costs.iter().map(|(_, cost)| move |_| Ok::<_, Infallible>(cost(x as f64)));
            let Ok(timings) = interleave(&mut turns.collect::<Vec<_>>(), 8);
            Station { x, names: costs.iter().map(|(name, _)| name.to_string()).collect(), timings }
        };
        [1, 10, 100, 1000].map(station).into()
    }

    #[test]
    fn finds_changes_of_lead_and_of_the_headline_pair_only() {
        let stations =
            stations(&[("linear", |x| x), ("flat", |_| 30.0), ("high", |_| 200.0), ("top", |_| 500.0)]);
        let found = crossovers(&stations, ["top", "linear"]);
        let found: Vec<_> =
            found.iter().map(|at| (at.x.round(), at.between, &*at.below, &*at.above)).collect();
        assert_eq!(found, [(30.0, (10, 100), "linear", "flat"), (500.0, (100, 1000), "linear", "top")]);
    }

    #[test]
    fn a_swap_within_the_floor_is_no_crossover() {
        let stations = stations(&[("a", |_| 100.0), ("b", |x| if x < 50.0 { 150.0 } else { 99.0 })]);
        assert_eq!(crossovers(&stations, ["a", "b"]), []);
    }

    #[test]
    fn threads_pay_from_the_first_lasting_gain() {
        let gains = stations(&[("one", |x| x), ("all", |x| if x < 50.0 { x } else { x / 2.0 })]);
        assert_eq!(payoff(&gains, "one", "all").map(|at| (at.x, at.between)), Some((100.0, (10, 100))));
        let always = stations(&[("one", |x| x), ("all", |x| x / 2.0)]);
        assert_eq!(payoff(&always, "one", "all").map(|at| at.x), Some(1.0));
        let blip = stations(&[("one", |x| x), ("all", |x| if x == 10.0 { x / 2.0 } else { x })]);
        assert_eq!(payoff(&blip, "one", "all"), None);
    }
}
