//! Whether one thing is faster than another, and the words for it. Every verdict is made here.
//!
//! Two things are *separated* when the interval of their ratio excludes 1. A study judges hundreds
//! of pairs, so the test uses the 99% interval, although the one that is shown is the 95% one.

use std::fmt;

use crate::{Estimate, Isolation, Pair, PassRange, Point, Record, Row, Timing, WorkloadRecord, stats, units};

/// What is said of two things when neither is faster.
pub const NOT_SEPARATED: &str = "not separated";
/// With fewer samples than this, not even winning in all of them separates two things.
pub const MIN_SAMPLES: usize = 8;

const CONFIDENCE: f64 = 0.99;
/// A pass erases a lead if it leaves less than this share of it, on a logarithmic scale.
const ERASED_BELOW: f64 = 0.25;
/// Passes that erase or reverse a lead are pointed out if they are at least one in this many.
const NOTABLE_ONE_IN: usize = 12;

/// How one thing fares against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It takes less time.
    Faster,
    /// It takes more.
    Slower,
    /// The samples show neither.
    NotSeparated,
}

/// What a gap must show to get a verdict.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    confidence: f64,
    least_gap: f64,
}

impl Standard {
    const USUAL: Self = Self { confidence: CONFIDENCE, least_gap: 0.0 };

    /// For so many gaps together to have no more chance of a false verdict than one usually has
    /// (Bonferroni's correction). No gap under the fraction `least_gap` counts.
    pub fn among(gaps: usize, least_gap: f64) -> Self {
        Self { confidence: 1.0 - (1.0 - CONFIDENCE) / gaps.max(1) as f64, least_gap }
    }

    /// With fewer samples than this, there can be no verdict.
    pub fn least_samples(self) -> usize {
        stats::least_samples(self.confidence)
    }
}

/// A verdict, with the figures behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The verdict on the first of the two.
    pub verdict: Verdict,
    /// The second one's time over the first one's: above 1 where the first is ahead.
    pub speedup: Estimate,
    /// How [`Self::ratio`] varied from pass to pass, where there are samples.
    pub range: Option<PassRange>,
}

/// A time, with the samples that it comes from. A record of format version 1 has none.
#[derive(Clone, Copy, Debug)]
pub struct Sampled<'a> {
    /// The median.
    pub time_ns: Estimate,
    /// One sample from each pass.
    pub samples_ns: &'a [f64],
}

impl Gap {
    /// Judges two series of times, taken in the same passes.
    ///
    /// # Panics
    /// If there are no samples.
    pub fn paired(first: &[f64], second: &[f64]) -> Self {
        Self {
            speedup: stats::median(stats::ratios(second, first)),
            ..Self::held_to(Standard::USUAL, first, second)
        }
    }

    /// The same by another standard, with the interval that the verdict rests on.
    pub fn held_to(standard: Standard, first: &[f64], second: &[f64]) -> Self {
        let speedups = stats::ratios(second, first);
        let strict = stats::median_at(standard.confidence, speedups.clone());
        let speedup = strict.unwrap_or_else(|| stats::median(speedups.clone()));
        let leads = speedups.map(|ratio| if speedup.value < 1.0 { ratio.recip() } else { ratio });
        Self {
            verdict: strict.map_or(Verdict::NotSeparated, |interval| judge(interval, standard.least_gap)),
            speedup,
            range: Some(PassRange::of(&leads.collect::<Vec<_>>())),
        }
    }

    /// The slower one's time over the faster one's.
    pub fn ratio(&self) -> Estimate {
        if self.speedup.value < 1.0 { self.speedup.inverse() } else { self.speedup }
    }

    /// Whether either is faster.
    pub fn is_separated(&self) -> bool {
        self.verdict != Verdict::NotSeparated
    }

    /// `2.41× faster`, `1.20× slower` or `not separated`.
    pub fn brief(&self) -> String {
        self.phrase(&units::times(self.ratio()), ["", ""])
    }

    /// `2.41× (2.38–2.45) faster than`, the same with `slower than`, or `not separated from`.
    pub fn against(&self) -> String {
        self.phrase(&units::ratio(self.ratio()), [" than", " from"])
    }

    /// Says so if the lead, though established, is missing in one pass of several.
    pub fn exceptions(&self) -> Option<String> {
        let PassRange { passes, erased, reversed, .. } = self.range.filter(|_| self.is_separated())?;
        let counts = match (erased, reversed) {
            (_, 0) => format!("all but vanishes in {erased}"),
            (0, _) => format!("is reversed in {reversed}"),
            _ => format!("is reversed in {reversed} and all but vanishes in {erased}"),
        };
        ((erased + reversed).saturating_mul(NOTABLE_ONE_IN) >= passes.max(1))
            .then(|| format!("the lead {counts} of {passes} passes"))
    }

    fn phrase(&self, ratio: &str, [than, from]: [&str; 2]) -> String {
        match self.verdict {
            Verdict::Faster => format!("{ratio} faster{than}"),
            Verdict::Slower => format!("{ratio} slower{than}"),
            Verdict::NotSeparated => format!("{NOT_SEPARATED}{from}"),
        }
    }
}

/// The one rule.
fn judge(speedup: Estimate, least_gap: f64) -> Verdict {
    if speedup.low > 1.0 && speedup.value > 1.0 + least_gap {
        Verdict::Faster
    } else if speedup.high < 1.0 && speedup.value.recip() > 1.0 + least_gap {
        Verdict::Slower
    } else {
        Verdict::NotSeparated
    }
}

impl PassRange {
    fn of(leads: &[f64]) -> Self {
        let erased_below = stats::median(leads.iter().copied()).value.powf(ERASED_BELOW);
        Self {
            least: leads.iter().copied().fold(f64::INFINITY, f64::min),
            most: leads.iter().copied().fold(0.0, f64::max),
            passes: leads.len(),
            erased: leads.iter().filter(|lead| (1.0..erased_below).contains(*lead)).count(),
            reversed: leads.iter().filter(|&&lead| lead < 1.0).count(),
        }
    }
}

impl Record {
    /// How one of this record's times fares against another from the same passes.
    pub fn gap<'a>(&self, first: impl Into<Sampled<'a>>, second: impl Into<Sampled<'a>>) -> Gap {
        let (first, second): (Sampled, Sampled) = (first.into(), second.into());
        if !first.samples_ns.is_empty() && !second.samples_ns.is_empty() {
            return Gap::paired(first.samples_ns, second.samples_ns);
        }
        // Without samples, the ratio can be anything that the two intervals allow.
        let (ours, theirs) = (first.time_ns, second.time_ns);
        let speedup = Estimate {
            value: theirs.value / ours.value,
            low: theirs.low / ours.high,
            high: theirs.high / ours.low,
        };
        Gap { verdict: judge(speedup, self.layout_floor), speedup, range: None }
    }

    /// The rule by which this record's pairs are separated, in a sentence.
    pub fn separation_rule(&self) -> String {
        let condition = if self.passes.is_empty() {
            format!("its interval includes 1, or the gap is under {:.0}%", 100.0 * self.layout_floor)
        } else {
            format!("its {:.0}% interval, a little wider than the one shown, includes 1", 100.0 * CONFIDENCE)
        };
        format!("A pair is {NOT_SEPARATED} when {condition}. Neither is then called faster.")
    }
}

impl WorkloadRecord {
    /// How one strategy fares against another in a warm loop, if both were timed.
    pub fn gap(&self, first: &str, second: &str) -> Option<Gap> {
        let find =
            |faster, slower| self.pairs.iter().find(|pair| pair.faster == faster && pair.slower == slower);
        let gap = |pair: &Pair, verdict, speedup| Gap {
            verdict: if pair.separated { verdict } else { Verdict::NotSeparated },
            speedup,
            range: pair.range,
        };
        let ahead = find(first, second).map(|pair| gap(pair, Verdict::Faster, pair.ratio));
        ahead.or_else(|| find(second, first).map(|pair| gap(pair, Verdict::Slower, pair.ratio.inverse())))
    }

    /// Whether a strategy is slower than the first of the ranking.
    pub fn is_behind(&self, strategy: &str) -> bool {
        let gap = self.strategies.first().and_then(|fastest| self.gap(strategy, &fastest.name));
        gap.is_some_and(|gap| gap.verdict == Verdict::Slower)
    }
}

impl Isolation {
    /// The words that a verdict ends with, if its passes did not vary the code layout.
    pub fn qualifier(self) -> Option<&'static str> {
        match self {
            Self::ShuffledLayouts => None,
            Self::FreshProcesses => Some("for this build"),
            Self::OneProcess => Some("for this build, in one process"),
        }
    }

    /// A verdict followed by the qualifier, if there is one.
    pub fn qualify(self, verdict: &str) -> String {
        self.qualifier().map_or(verdict.into(), |qualifier| format!("{verdict}, {qualifier}"))
    }
}

impl fmt::Display for Isolation {
    /// Completes "12 passes, ...".
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::ShuffledLayouts => "each in fresh processes with a shuffled code layout",
            Self::FreshProcesses => "each in fresh processes, all with one code layout",
            Self::OneProcess => "all in one process",
        })
    }
}

macro_rules! sampled_from {
    ($($figure:ty),+) => {$(
        impl<'a> From<&'a $figure> for Sampled<'a> {
            fn from(figure: &'a $figure) -> Self {
                Self { time_ns: figure.time_ns, samples_ns: &figure.samples_ns }
            }
        }
    )+};
}
sampled_from!(Row, Timing, Point);
