//! The checks of `fuzz/`, on a fixed set of mutated inputs.
#![cfg(feature = "report")]

mod parsers;
mod record;

use std::path::Path;
use std::{fs, panic};

use parsers::Fuzzed;
use triathlon::catalog::fingerprint;
use triathlon::ddr::Ddr;
use triathlon::fireball::Fireball;
use triathlon::marble::Marble;
use triathlon::problem::Rng;
use triathlon::record::{Record, RecordError};

/// Checks each seed, and so many versions of it with one to four edits.
fn fuzz(seeds: &[Vec<u8>], versions: usize, mutate: fn(&[u8], &mut Rng) -> Vec<u8>, check: fn(&[u8])) {
    let rng = &mut Rng::new(1);
    for seed in seeds {
        check(seed);
        for version in 0..versions {
            let bytes = (0..=version % 4).fold(seed.clone(), |bytes, _| mutate(&bytes, rng));
            if panic::catch_unwind(|| check(&bytes)).is_err() {
                let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name(&bytes));
                fs::write(&file, bytes).unwrap();
                panic!("the input is in {}", file.display());
            }
        }
    }
}

fn name(bytes: &[u8]) -> String {
    fingerprint(&String::from_utf8_lossy(bytes))
}

fn fuzz_parser<P: Fuzzed>() {
    let seeds = parsers::seeds::<P>();
    fuzz(&seeds, 24, parsers::mutate, parsers::check::<P>);
    for seed in seeds.iter().step_by(16) {
        parsers::check_stretched::<P>(str::from_utf8(seed).unwrap());
    }
}

#[test]
fn ddr() {
    fuzz_parser::<Ddr>();
}

#[test]
fn fireball() {
    fuzz_parser::<Fireball>();
}

#[test]
fn marble() {
    fuzz_parser::<Marble>();
}

#[test]
fn record() {
    fuzz(&record::seeds(), 100, record::mutate, record::check);
    fuzz(&record::seeds(), 20, parsers::mutate, record::check);
}

/// Otherwise such a record would count as a regression from itself.
#[test]
fn an_interval_that_ends_before_it_begins_is_damage() {
    let mut record = record::made_up::usual();
    record::made_up::row(&mut record, "walk").criterion.as_mut().unwrap().time_ns.low = 1e9;
    assert!(matches!(Record::from_json(&record.to_json()), Err(RecordError::Damaged(_))));
}

#[test]
#[ignore = "no test: it writes the seeds into fuzz/corpus"]
fn write_corpora() {
    for (target, seeds) in [
        ("ddr", parsers::seeds::<Ddr>()),
        ("fireball", parsers::seeds::<Fireball>()),
        ("marble", parsers::seeds::<Marble>()),
        ("record", record::seeds()),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/corpus").join(target);
        fs::create_dir_all(&folder).unwrap();
        seeds.iter().for_each(|seed| fs::write(folder.join(name(seed)), seed).unwrap());
    }
}
