use triathlon::batch::{Layout, answer};
use triathlon::ddr::strategies::{BottomUp, Parallel, Simd, TopDown};
use triathlon::ddr::{Ddr, Song};
use triathlon::problem::{Problem, Rng, Strategy};
use triathlon::{threads, vector};

use crate::{check, parse, trace, workload};

fn song(arrows: impl IntoIterator<Item = u64>) -> String {
    arrows
        .into_iter()
        .flat_map(|arrow| [char::from(b'1' + (arrow % 4) as u8), ' '])
        .chain(['0', '\n'])
        .collect()
}

/// Every song of this length, as arrows from 0 to 3.
fn all_songs(len: u32) -> impl Iterator<Item = Vec<u64>> {
    (0..4u64.pow(len)).map(move |code| (0..len).map(|step| code >> (2 * step) & 3).collect())
}

/// Tries both feet for every step, with the costs as the statement words them.
fn brute_force(arrows: &[u64], feet: [Option<u64>; 2]) -> u32 {
    let Some((&arrow, rest)) = arrows.split_first() else { return 0 };
    let press = |[foot, other]: [Option<u64>; 2]| {
        let effort = match foot {
            None => 2,
            Some(pad) if pad == arrow => 1,
            Some(pad) if pad.abs_diff(arrow) == 2 => 4,
            Some(_) => 3,
        };
        (other != Some(arrow)).then(|| effort + brute_force(rest, [Some(arrow), other]))
    };
    [feet, [feet[1], feet[0]]].into_iter().filter_map(press).min().unwrap()
}

#[test]
fn every_short_song_agrees_with_brute_force() {
    let songs: Vec<_> = (0..=7).flat_map(all_songs).collect();
    let text: String = songs.iter().map(|arrows| song(arrows.clone())).collect();
    for (arrows, parsed) in songs.iter().zip(parse::<Ddr>(&text)) {
        assert_eq!(Ddr::reference(&parsed), brute_force(arrows, [None; 2]), "{arrows:?}");
    }
    check::<Ddr>(&text);
}

#[test]
fn every_tail_length_and_size_class_agrees() {
    let mut rng = Rng::new(1);
    let lengths = (1..300)
        .chain(1_550..2_200)
        .chain((300..20_000).step_by(997))
        .chain([94_300, 188_472, 188_473, 190_050, 400_001]);
    check::<Ddr>(&lengths.map(|len| song((0..len).map(|_| rng.below(4)))).collect::<String>());
}

/// On many of these, runs from different states never converge.
#[test]
fn every_short_loop_of_turns_agrees() {
    let looped = |turns: Vec<u64>| {
        song(turns.iter().cycle().take(4_099).scan(0, |arrow, turn| {
            *arrow += turn;
            Some(*arrow)
        }))
    };
    check::<Ddr>(&(1..=4).flat_map(all_songs).map(looped).collect::<String>());
}

#[test]
fn the_second_foot_may_be_needed_only_once() {
    for odd_one in [0, 1, 4, 2_500, 4_997, 4_998] {
        check::<Ddr>(&song((0..4_999).map(|step| u64::from(step == odd_one))));
    }
}

#[test]
fn chunks_join_exactly_on_any_number_of_threads() {
    for workload in Ddr::WORKLOADS {
        let song = &parse::<Ddr>(&workload.generate(5, 1_200_003, 1))[0];
        let expected = Ddr::reference(song);
        for count in [1, 2, 3, 7] {
            assert_eq!(threads::with_count(count, || Parallel.solve(song)), expected);
        }
    }
}

#[test]
fn the_default_suits_the_length_the_threads_and_the_level() {
    let default = |len: u64, threads| {
        let songs = parse::<Ddr>(&song(0..len));
        threads::with_count(threads, || Ddr::fastest(&songs).idea().name)
    };
    for level in vector::levels() {
        let chosen = vector::with_level(level, || {
            [(100, 2), (100_000, 2), (4_000_000, 1), (4_000_000, 2)]
                .map(|(len, threads)| default(len, threads))
        });
        let with_shuffles = ["four-turns", "simd", "simd", "parallel"];
        assert_eq!(chosen, if level.name() == "baseline" { ["four-turns"; 4] } else { with_shuffles });
    }
}

#[test]
fn recursion_survives_a_million_steps_on_a_small_stack() {
    let song = parse::<Ddr>(&Ddr::WORKLOADS[0].generate(3, 1_000_000, 1)).remove(0);
    let expected = Simd.solve(&song);
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    assert_eq!(small_stack.spawn(move || TopDown.solve(&song)).unwrap().join().unwrap(), expected);
}

#[test]
fn a_table_refuses_a_song_past_its_limit() {
    let error = answer::<Ddr>(&song(0..1_000_001), Layout::Single, Some(&BottomUp)).unwrap_err();
    assert!(
        error
            .message
            .starts_with("expected at most 1000000 arrows for the strategy `bottom-up`, found 1000001")
    );
}

#[test]
fn the_traced_footwork_costs_the_answer() {
    let mut rng = Rng::new(2);
    let text: String = (1..400).map(|len| song((0..len % 40 + 1).map(|_| rng.below(4)))).collect();
    for song in parse::<Ddr>(&text) {
        let trace = trace::<Ddr>(&song);
        assert_eq!(trace.lines().count(), song.len() + 1);
        assert!(trace.ends_with(&format!("effort: {}\n", Ddr::reference(&song))), "{trace}");
    }
}

/// How often each turn, from 0 to 3, occurs in a song of the judge's length.
fn turns(song: &Song) -> [usize; 4] {
    assert_eq!(song.len(), 100_000);
    let mut counts = [0; 4];
    song.arrows()
        .zip(song.arrows().skip(1))
        .for_each(|(from, to)| counts[(4 + to as usize - from as usize) % 4] += 1);
    counts
}

#[test]
fn workloads_have_the_turns_that_they_promise() {
    for song in workload::<Ddr>("random", 4) {
        assert!(turns(&song).iter().all(|count| (24_000..26_000).contains(count)));
    }
    for song in workload::<Ddr>("repeat", 4) {
        assert!((98_000..99_801).contains(&turns(&song)[0]));
    }
    for song in workload::<Ddr>("spin", 4) {
        let [_, one_way, across, other_way] = turns(&song);
        assert!(across == 0 && one_way.min(other_way) == 0 && one_way.max(other_way) > 99_900);
    }
}
