//! `simd` on every thread. A chunk of the song is summarised by a 3 by 3 matrix: the least effort from
//! each place of the free foot to each. The min-plus product of such matrices is associative, so threads
//! can compute them independently, and combining them in order gives the exact answer.

use crate::ddr::lanes::cross;
use crate::ddr::machine::{self, CERTAIN, LAGS, least};
use crate::ddr::min_plus::carry;
use crate::ddr::{Ddr, Song};
use crate::problem::{Idea, Step, Strategy};
use crate::threads;

/// Chunks are no longer than this, so that a thread that wakes late still finds work.
const LONGEST_CHUNK_BYTES: usize = 96 << 10;

/// Chunks of one song on rayon, combined exactly.
#[derive(Clone, Copy, Debug)]
pub struct Parallel;

impl Strategy<Ddr> for Parallel {
    fn idea(&self) -> Idea {
        Idea {
            name: "parallel",
            summary: "chunks of one song on rayon, combined exactly",
            explanation: "Threads take chunks of the song and run the vector code on them. Each chunk yields the \
                least effort from every place of the free foot to every other, and these join exactly. It always \
                splits the song, however short, so that the study can show from where that pays.",
            choose_when: "One song has millions of steps, and other cores are idle.",
            step: Some(Step { from: "simd", change: "Share the song between threads", saves: None }),
            vector: true,
            threaded: true,
            ..Idea::PLAIN
        }
    }

    fn solve(&self, song: &Song) -> u32 {
        let packed = song.packed();
        let chunk_bytes = packed.len().div_ceil(threads::count()).clamp(1, LONGEST_CHUNK_BYTES);
        let befores = packed.iter().copied().skip(chunk_bytes - 1).step_by(chunk_bytes);
        let chunks: Vec<_> =
            packed.chunks(chunk_bytes).zip([machine::lead_in(song)].into_iter().chain(befores)).collect();
        let certain = CERTAIN.map(|state| LAGS[usize::from(state)]);
        let summaries = threads::map(&chunks, |&(chunk, before)| cross(certain, chunk, before));
        machine::total_effort(song, least(summaries.iter().fold([0; 3], carry)))
    }
}
