//! What must hold for any bytes given to a parser, and edits that keep a text close to valid.

use std::fmt::Debug;
use std::io;

use triathlon::batch::{self, Layout};
use triathlon::ddr::Ddr;
use triathlon::fireball::Fireball;
use triathlon::marble::Marble;
use triathlon::problem::trials::pick;
use triathlon::problem::{Problem, Rng};
use triathlon::scan::{InputError, Parser, Scanner, Source};
use triathlon::{catalog, threads, vector};

/// The most work for which every strategy is run at every level.
const CHEAP: u64 = 30_000;
/// The most for which the default strategy is.
const BEARABLE: u64 = 5_000_000;
/// Enough pieces for a batch, and for one song, to be spread over threads.
const STRETCHED_PIECES: usize = 3;
/// How much of a stream is read at first.
const FIRST_WINDOW_BYTES: usize = 32 << 10;

/// A problem whose cases can be compared.
pub trait Fuzzed: Problem<Case: PartialEq + Debug> {
    /// Roughly how many steps the plainest strategy takes.
    fn work(case: &Self::Case) -> u64 {
        Self::size(case)
    }
}

impl Fuzzed for Ddr {}
impl Fuzzed for Marble {}
impl Fuzzed for Fireball {
    fn work(field: &Self::Case) -> u64 {
        Self::size(field).pow(2) * u64::from(field.moves())
    }
}

/// Panics if the ways of reading and solving these bytes disagree.
pub fn check<P: Fuzzed>(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    check_text::<P>(&text, Layout::Single);
    check_text::<P>(&text, Layout::Batch);
    // One input in 4,096: it takes as long as all the others.
    if catalog::fingerprint(&text).starts_with("000") {
        check_stretched::<P>(&text);
    }
}

/// Repeats the whole text, and then only its middle, to reach the code for large inputs.
pub fn check_stretched<P: Fuzzed>(text: &str) {
    let stretch = |part: &str| part.repeat(STRETCHED_PIECES * P::PIECE_BYTES / part.len().max(1));
    check_text::<P>(&stretch(text), Layout::Batch);
    let words: Vec<_> = text.split_inclusive(char::is_whitespace).collect();
    let (start, rest) = words.split_at(words.len() / 3);
    let (middle, end) = rest.split_at(rest.len() / 2);
    check_text::<P>(&[start.concat(), stretch(&middle.concat()), end.concat()].concat(), Layout::Single);
}

fn check_text<P: Fuzzed>(text: &str, layout: Layout) {
    let plain = batch::parse::<P>(text, layout, Parser::Plain);
    for level in vector::levels() {
        let fast = vector::with_level(level, || batch::parse::<P>(text, layout, Parser::Vector));
        let brief = |result| format!("{:.600}", format!("{result:?}"));
        assert!(fast == plain, "{layout:?} at {level}\nvector: {}\n plain: {}", brief(&fast), brief(&plain));
    }
    // A batch is solved up to its first fault.
    let (cases, fault) = match plain {
        Ok(cases) => (cases, None),
        Err(fault) if layout == Layout::Single => (Vec::new(), Some(fault)),
        Err(fault) => {
            let mut scanner = Scanner::new(P::strip_closing_mark(text), 0, Parser::Plain);
            (std::iter::from_fn(|| P::parse(&mut scanner).ok()).collect(), Some(fault))
        }
    };
    let work: u64 = cases.iter().map(|case| 10 + P::work(case)).sum();
    if work > BEARABLE {
        return;
    }
    let outcomes: Vec<_> = cases.iter().map(P::reference).collect();
    let answers: Result<String, _> =
        outcomes.iter().map(|end| P::answer(end).map(|it| format!("{it}\n"))).collect();
    let found = batch::answer::<P>(text, layout, None);
    check_other_ways::<P>(text, layout, &found);
    match (answers, fault) {
        (Err(refusal), _) => assert_eq!(found.map_err(|error| error.message), Err(refusal.0)),
        (Ok(_), Some(fault)) => assert_eq!(found, Err(fault)),
        (Ok(answers), None) => assert_eq!(found, Ok(answers)),
    }
    if work <= CHEAP && layout == Layout::Batch {
        check_strategies::<P>(&cases, &outcomes);
    }
}

/// The same text as a stream whose first window ends somewhere within it, and cut into pieces for threads.
fn check_other_ways<P: Fuzzed>(text: &str, layout: Layout, expected: &Result<String, InputError>) {
    let cut = usize::from_str_radix(&catalog::fingerprint(text)[12..], 16).unwrap() % (text.len() + 1);
    let padded = " ".repeat(FIRST_WINDOW_BYTES.saturating_sub(cut)) + text;
    let source = Source::Stream(Box::new(io::Cursor::new(padded)));
    assert_eq!(&batch::answer_from::<P>(source, layout, None).unwrap(), expected, "cut at {cut}");
    if cut.is_multiple_of(8) {
        let split = || batch::always_split(|| batch::answer::<P>(text, layout, None));
        assert_eq!(&threads::with_count(2, split), expected);
    }
}

fn check_strategies<P: Fuzzed>(cases: &[P::Case], outcomes: &[P::Outcome]) {
    for entry in P::STRATEGIES {
        let idea = entry.strategy.idea();
        for level in vector::levels().take(if idea.vector { usize::MAX } else { 1 }) {
            let found = vector::with_level(level, || entry.strategy.solve_batch(cases));
            assert!(found == outcomes, "`{}` at {level} disagrees with the reference", idea.name);
        }
    }
    cases.iter().take(1).for_each(|case| P::trace(case, &mut io::sink()).unwrap());
}

/// Valid texts: short, a few vectors long, and as long as a parser's inner buffers; alone and in
/// batches; with each kind of line ending.
pub fn seeds<P: Fuzzed>() -> Vec<Vec<u8>> {
    let (rng, size) = (&mut Rng::new(1), P::ABOUT.size);
    let mut texts: Vec<String> = Vec::new();
    for (index, workload) in P::WORKLOADS.iter().enumerate() {
        let sizes = [0, 7, 12, 33, 64, 130, 700, 2100, 4200, 8300].map(|step| size.range.start() + step);
        let sizes = sizes.into_iter().filter(|step| size.range.contains(step));
        let singles = sizes.map(|size| workload.generate(index as u64, size, 1));
        texts.extend(singles.take_while(|text| text.len() < 20_000));
        texts.push(workload.generate(1, size.range.start() + 1, 40));
    }
    if let Some(trials) = P::TRIALS {
        texts.extend((0..=10).map(|step| (trials.draw)(rng, step * 10).concat()));
    }
    texts.extend(triathlon::SUITE.known_cases(P::ABOUT.name).iter().map(|case| case.input.into()));
    texts.retain(|text| text.len() < 20_000);
    let restyle = |text: &String| text.replace('\n', pick(rng, &["\r\n", "\r\n", " \n", "\n\n", "\t", "\r"]));
    let restyled: Vec<_> = texts.iter().map(restyle).collect();
    texts.into_iter().chain(restyled).map(String::into_bytes).collect()
}

/// One edit of a token or a separator.
pub fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const TOKENS: &str = "0 1 2 3 4 5 6 7 8 9 10 11 00 01 35 36 50 51 60 64 65 100 101 255 256 500 501 1000 1001 9999 \
        10000 10001 65537 100000 100001 1000000 9999999 10000000 10000001 99999999 100000001 4294967297 \
        000000001 18446744073709551617 -1 +1 1.0 G L g l GG L1 1L / : \0 é";
    const SEPARATORS: [&str; 11] =
        ["", " ", "  ", "\n", "\r\n", "\t", "\x0b", "\x0c", "\x1f", "\u{a0}", "\u{feff}"];
    let mut words: Vec<_> = bytes.split_inclusive(u8::is_ascii_whitespace).map(<[u8]>::to_vec).collect();
    words.push(Vec::new());
    // The header and the end are few tokens, and decide much.
    let count = words.len() as u64;
    let (anywhere, near) = (rng.below(count), rng.below(count.min(5)));
    let at = pick(rng, &[anywhere, anywhere, near, count - 1 - near]) as usize;
    let (token, separator) = words[at].split_at(words[at].trim_ascii_end().len());
    let run = at..words.len().min(at + 1 + rng.below(70) as usize);
    match rng.below(8) {
        0..3 => {
            words[at] = [pick(rng, &TOKENS.split(' ').collect::<Vec<_>>()).as_bytes(), separator].concat()
        }
        3 => {
            words[at] = [token, pick(rng, &SEPARATORS).repeat(pick(rng, &[1, 1, 3, 70])).as_bytes()].concat()
        }
        4 => words[at] = words[rng.below(count) as usize].clone(),
        5 => drop(words.drain(run)),
        6 => words[at] = [words[run].concat(), words[at].clone()].concat(),
        _ => words.truncate(at),
    }
    words.concat()
}
