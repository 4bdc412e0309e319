//! Runs, named in words by what sets them apart.

use triathlon_record::Record;

use super::distinct;
use super::runs::compiler;
use crate::units;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Something in which runs may differ, as words for one run.
type Trait<'a> = Box<dyn Fn(&Record) -> String + 'a>;

/// For each run, its own label, or else what differs between it and the others.
pub fn labels(records: &[Record]) -> Vec<String> {
    let differs = |of: &dyn Fn(&Record) -> String| distinct(records.iter().map(of)).len() > 1;
    let mut traits: Vec<Trait> = vec![
        Box::new(|record| record.machine.processor.clone()),
        Box::new(|record| units::several(record.machine.threads, "thread")),
        Box::new(|record| record.machine.vector_level.clone()),
        Box::new(|record| compiler(record).into()),
    ];
    let keys = distinct(records.iter().flat_map(options).map(|(key, _)| key));
    traits.extend(keys.into_iter().map(|key| Box::new(move |record: &Record| option(record, key)) as Trait));
    // A record of format version 1 does not say which features it had.
    if records.iter().all(|record| !record.build.features.is_empty()) {
        for feature in distinct(records.iter().flat_map(|record| &record.build.features)) {
            let has = move |record: &Record| record.build.features.contains(feature);
            traits.push(Box::new(move |record| format!("{}{feature}", if has(record) { "" } else { "no " })));
        }
    }
    if differs(&|record| record.build.revision()) {
        traits
            .push(Box::new(|record| format!("{}, {}", record.build.revision(), day_in_words(&record.date))));
    }
    traits.retain(|of| differs(of));

    // These are added only while two runs would still have one name.
    let lesser: [fn(&Record) -> String; 7] = [
        |record| record.build.target.clone(),
        |record| record.machine.system.clone(),
        |record| format!("source {:.7}", record.build.source_hash),
        |record| if record.scope.quick { "quick run" } else { "full run" }.into(),
        |record| record.scope.filter.as_ref().map_or("every benchmark".into(), |it| format!("only {it}")),
        |record| day_in_words(&record.date),
        |record| format!("{} UTC", record.date.split_once('T').unwrap_or_default().1.trim_end_matches('Z')),
    ];
    let name = |traits: &[Trait]| -> Vec<String> {
        let described = |record| traits.iter().map(|of| of(record)).collect::<Vec<_>>().join(", ");
        records.iter().map(|record| record.scope.label.clone().unwrap_or_else(|| described(record))).collect()
    };
    for of in lesser {
        let before = name(&traits);
        traits.push(Box::new(of));
        let is_needed = before.contains(&String::new()) && differs(&of);
        if distinct(name(&traits)).len() <= distinct(&before).len() && !is_needed {
            traits.pop();
        }
    }
    name(&traits)
}

/// The machine and the date, as a chart or a table that is taken elsewhere carries them.
pub fn setting(record: &Record) -> String {
    let (machine, label) = (&record.machine, record.scope.label.iter().map(|label| format!("{label}: ")));
    let threads = units::several(machine.threads, "thread");
    format!(
        "{}{} ({threads}, {}), {}, {}, {}",
        label.collect::<String>(),
        machine.processor,
        machine.vector_level,
        compiler(record),
        record.build.revision(),
        day(&record.date),
    )
}

/// `2030-01-02`.
pub fn day(date: &str) -> &str {
    date.split('T').next().unwrap_or_default()
}

/// `2 January`.
fn day_in_words(date: &str) -> String {
    let mut numbers = day(date).split('-').skip(1).map(|number| number.parse::<usize>().ok());
    let mut in_words = || {
        let month = MONTHS.get(numbers.next()??.checked_sub(1)?)?;
        Some(format!("{} {month}", numbers.next()??))
    };
    in_words().unwrap_or_else(|| day(date).into())
}

/// The compiler's options. The profile's own name comes first in the list, and is not one.
fn options(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    record.build.profile.split(", ").skip(1).map(|option| option.split_once('=').unwrap_or((option, "")))
}

fn option(record: &Record, key: &str) -> String {
    match (key, options(record).filter(|option| option.0 == key).last().map(|option| option.1)) {
        ("lto", Some("false" | "off" | "no")) => "no LTO".into(),
        ("lto", Some("thin")) => "thin LTO".into(),
        ("lto", Some(_)) => "fat LTO".into(),
        ("codegen-units", Some("1")) => "1 codegen unit".into(),
        ("codegen-units", Some(count)) => format!("{count} codegen units"),
        (_, Some("")) => key.into(),
        (_, Some(value)) => format!("{key}={value}"),
        (_, None) => format!("default {key}"),
    }
}
