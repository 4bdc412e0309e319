//! Songs that expose likely mistakes.
//!
//! Random songs catch wrong costs and greedy choices. They don't catch a program that looks only a few
//! steps ahead or prunes too much, because in them the best footwork is settled within a few steps.
//! Catching that takes a long repeated pattern whose ending decides how it should have begun.

use std::fmt;

use super::Ddr;
use crate::problem::trials::{Oracle, OutOfTime, Shrinker, numbers, pick};
use crate::problem::{Problem, Rng, Trials};

pub(super) const TRIALS: Trials = Trials { draw, edges, for_judge, shrink };

const LONGEST: usize = Ddr::ABOUT.size.judge as usize;

#[derive(Clone)]
struct Song(Vec<u64>);

impl Song {
    fn read(text: &str) -> Self {
        Self(numbers(text).take_while(|&arrow| arrow != 0).collect())
    }

    fn looped(pattern: &[u64], length: usize) -> Self {
        Self(pattern.iter().copied().cycle().take(length).collect())
    }

    fn random(rng: &mut Rng, length: usize) -> Self {
        Self((0..length).map(|_| rng.within(1..=4)).collect())
    }

    /// Loops of one to six arrows, one after another, each up to `longest` long.
    fn medley(rng: &mut Rng, length: usize, longest: usize) -> Self {
        let mut arrows = Vec::new();
        while arrows.len() < length {
            let (period, mut round) = (rng.within(1..=6) as usize, [1, 2, 3, 4]);
            rng.shuffle(&mut round);
            let pattern = match rng.below(3) {
                0 => Self::random(rng, period).0,
                1 => round[..period.min(4)].to_vec(),
                _ => pick(rng, &[[1, 2, 3, 4], [4, 3, 2, 1]]).to_vec(),
            };
            arrows.extend(Self::looped(&pattern, rng.within(1..=longest as u64) as usize).0);
            arrows.extend(Self::random(rng, period % 3).0);
        }
        arrows.truncate(length);
        Self(arrows)
    }
}

impl fmt::Display for Song {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let arrows: String = self.0.iter().flat_map(|&arrow| [char::from(b'0' + arrow as u8), ' ']).collect();
        writeln!(formatter, "{arrows}0")
    }
}

fn draw(rng: &mut Rng, scale: u64) -> Vec<String> {
    let most = Trials::scaled(scale, 1, 2000);
    let length = rng.within(most.div_ceil(2)..=most) as usize;
    let longest = pick(rng, &[length, length.div_ceil(3), length.isqrt()]);
    let song = if rng.below(3) == 0 { Song::random(rng, length) } else { Song::medley(rng, length, longest) };
    vec![song.to_string()]
}

fn edges(rng: &mut Rng) -> Vec<(&'static str, String)> {
    let mut songs: Vec<_> = (1..=4).map(|arrow| ("one arrow", Song(vec![arrow]))).collect();
    songs.push(("long loops with odd endings", Song::medley(rng, 10_000, 1500)));
    // This pattern costs 8 for every three arrows, the most of any. Circling the pad costs 7.
    songs.push(("the most arrows and the most effort", Song::looped(&[1, 3, 2, 4], LONGEST)));
    let mut run = Song::looped(&[rng.within(1..=4)], LONGEST - 9);
    run.0.extend(Song::random(rng, 8).0);
    songs.push(("one short of the most arrows, nearly all the same", run));
    songs.into_iter().map(|(name, song)| (name, song.to_string())).collect()
}

fn for_judge(text: &str) -> Option<String> {
    let song = Song::read(text);
    (song.0.len() <= LONGEST).then(|| song.to_string())
}

fn shrink(text: &str, oracle: Oracle) -> Result<(), OutOfTime> {
    let mut shrinker = Shrinker::new(Song::read(text), oracle);
    shrinker.lower(0, shrinker.best.0.len() as u64, |song, length| song.0.truncate(length as usize))?;
    shrinker.thin(|song| &mut song.0)?;
    shrinker.attempt(|song| song.0.fill(1))?;
    for turn in 0..3 {
        shrinker.attempt(|song| song.0.iter_mut().for_each(|arrow| *arrow = (*arrow + turn) % 4 + 1))?;
    }
    Ok(())
}
