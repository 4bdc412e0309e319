//! What must hold for any bytes given to the record reader, and edits that keep a record readable.

#[allow(dead_code, missing_docs)]
#[path = "../../crates/report/tests/report/made_up.rs"]
pub mod made_up;

use std::{fs, slice};

use serde_json::{Value, json};
use triathlon::problem::Rng;
use triathlon::problem::trials::pick;
use triathlon::record::{Comparison, Gate, Notice, Record};
use triathlon::report;

/// Panics unless the bytes are refused, or make a record that everything downstream can take.
pub fn check(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let [file, readme, site] = ["record.json", "README.md", "site"].map(|name| folder.path().join(name));
    fs::write(&file, bytes).unwrap();
    let record = match Record::load(&file) {
        Ok(record) => record,
        Err(error) => return assert!(error.to_string().contains("record.json: ")),
    };
    assert!(Record::from_json(&record.to_json()).is_ok_and(|again| again == record));

    let (usual, gate) = (made_up::usual(), Gate { threshold: 0.02, times: true, accept_inputs: None });
    for (old, new) in [(&usual, &record), (&record, &usual)] {
        let comparison = Comparison::new(old, new, gate);
        assert!(comparison.regressions().count() <= comparison.judged().count());
    }
    assert_eq!(Comparison::new(&record, &record, gate).regressions().count(), 0);

    if bytes.len().is_multiple_of(4) {
        report::write_site(&[record, usual], &site).unwrap();
    } else {
        report::write_site(slice::from_ref(&record), &site).unwrap();
        fs::write(&readme, "<!-- headline -->\n<!-- /headline -->\n").unwrap();
        let is_noisy = record.noise().next().is_some();
        assert_eq!(report::update_readme(&record, &site, &readme).is_err(), is_noisy);
    }
}

/// A record with every part, one with the winners swapped, and one with almost nothing.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut swapped = made_up::record(made_up::USUAL, made_up::SWAPPED);
    swapped.notices.push(Notice::skipped("Nothing was counted.", "Install valgrind."));
    let bare = Record { problems: Vec::new(), ..made_up::usual() };
    [made_up::usual(), swapped, bare].map(|record| serde_json::to_vec(&record).unwrap()).into()
}

/// One edit of a value, mostly keeping its type. Bytes that are not JSON stay as they are.
pub fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const REALS: [f64; 10] =
        [0.0, -1.0, 5e-324, 1e-300, 1e-9, 1.0, 1.000_000_000_000_000_2, 1e18, 1e300, f64::MAX];
    const TEXTS: [&str; 10] =
        ["", "walk", "trot", "gallop", "avx2", "index", "../x", "é🏁\u{301}", "<a>`|\n\0", "/*\"'"];
    let Ok(mut root) = serde_json::from_slice::<Value>(bytes) else { return bytes.into() };
    let mut pointers = Vec::new();
    collect(&root, String::new(), &mut pointers);
    let Some(value) = root.pointer_mut(&pointers[rng.below(pointers.len() as u64) as usize]) else {
        return bytes.into();
    };
    match value {
        Value::Bool(flag) => *flag ^= true,
        Value::Number(number) if number.is_f64() => *value = json!(pick(rng, &REALS)),
        Value::Number(_) => *value = json!(pick(rng, &[0, 1, 2, 1 << 32, 1 << 63, u64::MAX])),
        Value::String(text) => *text = pick(rng, &TEXTS).repeat(pick(rng, &[1, 1, 1, 100])),
        Value::Array(items) if !items.is_empty() => {
            let at = rng.below(items.len() as u64) as usize;
            match rng.below(4) {
                0 => items.truncate(at),
                1 => drop(items.remove(at)),
                2 => items.push(items[at].clone()),
                _ => items.reverse(),
            }
        }
        Value::Object(fields) if fields.contains_key("low") => {
            let real = pick(rng, &REALS);
            fields.values_mut().for_each(|field| *field = json!(real));
        }
        _ => *value = Value::Null,
    }
    root.to_string().into_bytes()
}

fn collect(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        collect(item, format!("{pointer}/{index}"), pointers);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        collect(field, format!("{pointer}/{key}"), pointers);
    }
    pointers.push(pointer);
}
