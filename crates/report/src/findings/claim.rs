//! Sentences that state a verdict, with the limits that the record puts on it.

use triathlon_record::Record;
use triathlon_record::verdict::{Gap, NOT_SEPARATED, Sampled, Verdict};

use super::names;

/// A verdict as a whole sentence, which also tells of any passes in which its lead is missing.
pub fn claim(record: &Record, verdict: &str, gap: Gap) -> String {
    let exceptions = gap.exceptions().map(|exceptions| format!(", though {exceptions}"));
    format!("{}{}.", record.isolation.qualify(verdict), exceptions.unwrap_or_default())
}

/// A sentence on the passes in which a lead is missing, with a space before it, or else nothing.
/// `place` says which lead is meant, as in "On `random`".
pub fn exception(place: &str, gap: Gap) -> String {
    gap.exceptions().map(|exceptions| format!(" {place}, {exceptions}.")).unwrap_or_default()
}

/// Which of several named times is the lowest, and how it fares against the nearest. `opening`
/// starts the sentence.
pub fn describe_lead(record: &Record, opening: &str, timed: &[(&str, Sampled)]) -> Option<String> {
    let is_ahead = |one: Sampled, other: Sampled| record.gap(one, other).speedup.value > 1.0;
    let &(first, best) =
        timed.iter().reduce(|best, next| if is_ahead(next.1, best.1) { next } else { best })?;
    let others = timed.iter().filter(|(name, _)| *name != first);
    let mut gaps: Vec<_> = others.map(|&(name, time)| (name, record.gap(best, time))).collect();
    gaps.sort_by(|a, b| a.1.speedup.value.total_cmp(&b.1.speedup.value));
    let Some(&(second, nearest)) = gaps.first() else {
        return Some(format!("{opening}, only `{first}` was timed."));
    };
    if gaps.iter().all(|(_, gap)| gap.verdict == Verdict::Faster) {
        let lead =
            claim(record, &format!("{opening}, `{first}` leads, {} `{second}`", nearest.against()), nearest);
        let further = gaps[1..].iter().map(|&(name, gap)| exception(&format!("Against `{name}`"), gap));
        return Some(lead + &further.collect::<String>());
    }
    let tied = names(gaps.iter().filter(|(_, gap)| !gap.is_separated()).map(|(name, _)| *name));
    (!tied.is_empty()).then(|| {
        record
            .isolation
            .qualify(&format!("{opening}, `{first}` shares the lead: it is {NOT_SEPARATED} from {tied}"))
            + "."
    })
}
