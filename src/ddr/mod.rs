//! Dance Dance Revolution: the least effort with which two feet can press a song's arrows.
//!
//! ```
//! use triathlon::batch::{Layout, parse};
//! use triathlon::ddr::{Ddr, strategies::Simd};
//! use triathlon::{problem::Strategy, scan::Parser};
//!
//! let songs = parse::<Ddr>("1 3 1 2 0", Layout::Single, Parser::Vector)?;
//! assert_eq!(Simd.solve(&songs[0]), 2 + 2 + 1 + 3);
//! # Ok::<(), triathlon::scan::InputError>(())
//! ```

mod builder;
mod lanes;
mod machine;
mod min_plus;
mod packing;
mod pad;
mod parse;
mod reference;
mod song;
pub mod strategies;
mod table;
mod trials;
mod vector_parse;
mod workloads;

use std::io;

pub use pad::{Feet, Pad};
pub use song::Song;

use crate::problem::{
    About, Answer, Entry, Headline, Illustration, Judge, Problem, Refusal, Size, Strategy, Sweep, Trials,
    Workload,
};
use crate::scan::{InputError, Scanner};
use crate::{threads, vector};

/// The longest song that the suite takes.
pub const MAX_ARROWS: usize = 100_000_000;

/// The problem. Its outcome is the least total effort.
#[derive(Clone, Copy, Debug)]
pub struct Ddr;

impl Problem for Ddr {
    type Case = Song;
    type Outcome = u32;

    const ABOUT: About = About {
        name: "ddr",
        judge_number: 2342,
        title: "Dance Dance Revolution",
        summary: "A dance pad has a centre and four arrows, and both feet start in the centre. For each arrow \
            of a song, one foot presses it. Pressing the pad underfoot costs 1, leaving the centre 2, stepping \
            to a neighbouring arrow 3 and crossing to the opposite arrow 4. The answer is the least total \
            effort. The cheapest step now can cost more later, which makes it a dynamic program.",
        headline: Headline { question: "Top-down or bottom-up?", pair: ["top-down", "bottom-up"] },
        size: Size { unit: "arrows", judge: 100_000, range: 1..=MAX_ARROWS as u64 },
        timed_cases: 16,
        counted_cases: 1,
    };
    const STRATEGIES: &'static [Entry<Self>] = strategies::ALL;
    const WORKLOADS: &'static [Workload] = workloads::ALL;
    const SWEEPS: &'static [Sweep] = workloads::SWEEPS;
    const TRIALS: Option<Trials> = Some(trials::TRIALS);
    const JUDGE: Judge = Judge { untested: &[("the empty song", "0\n")], ..Judge::with_limits(2, 128) };
    const PIECE_BYTES: usize = 2 << 20;

    fn parse(scanner: &mut Scanner) -> Result<Song, InputError> {
        parse::song(scanner)
    }

    fn parse_many(scanner: &mut Scanner, songs: &mut Vec<Song>, _enough: usize) {
        parse::short_songs(scanner, songs);
    }

    fn reference(song: &Song) -> u32 {
        reference::least_effort(song)
    }

    fn answer(&effort: &u32) -> Result<Answer, Refusal> {
        Ok(Answer::Number(effort.into()))
    }

    fn size(song: &Song) -> u64 {
        song.len() as u64
    }

    fn trace(song: &Song, out: &mut dyn io::Write) -> io::Result<()> {
        reference::trace(song, out)
    }

    fn illustrate(song: &Song) -> Option<Illustration> {
        Some(reference::illustrate(song))
    }

    fn fastest(songs: &[Song]) -> &'static dyn Strategy<Self> {
        /// From about these lengths, a second thread saves more than it takes to wake, or to start.
        const WORTH_WAKING: usize = 600_000;
        const WORTH_STARTING: usize = 4_000_000;
        let lengths = || songs.iter().map(Song::len);
        let threads_pay = || match lengths().fold(usize::MAX, usize::min) {
            ..WORTH_WAKING => false,
            shortest => (shortest >= WORTH_STARTING || threads::are_started()) && threads::count() > 1,
        };
        if lengths().all(|len| len < strategies::Simd::FEWEST_ARROWS) || !vector::level().shuffles_bytes() {
            &strategies::FourTurns
        } else if threads_pay() {
            &strategies::Parallel
        } else {
            &strategies::Simd
        }
    }

    fn strip_closing_mark(batch: &str) -> &str {
        parse::strip_closing_zero(batch)
    }

    fn guess_case_start(text: &[u8]) -> Option<usize> {
        // A song starts after a `0`. Searching for one costs nearly as much as parsing, so the search
        // stops a little past the length of the judge's longest song.
        let zero = memchr::memchr(b'0', &text[..text.len().min(256 << 10)])?;
        (zero + 2 <= text.len()).then_some(zero + 2)
    }
}
