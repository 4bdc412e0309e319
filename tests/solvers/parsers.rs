//! Text as people save it, text that is wrong, and the vector paths against the plain one.

use std::fmt::Debug;

use triathlon::batch::{Layout, parse};
use triathlon::ddr::Ddr;
use triathlon::fireball::Fireball;
use triathlon::marble::Marble;
use triathlon::problem::{Problem, Rng};
use triathlon::scan::{InputError, Parser};
use triathlon::{SUITE, threads, vector};

/// What the plain parser makes of a text, having checked that the vector one agrees at every level.
#[track_caller]
fn read<P: Problem<Case: Debug + PartialEq>>(text: &str) -> Result<Vec<P::Case>, InputError> {
    let plain = parse::<P>(text, Layout::Batch, Parser::Plain);
    for level in vector::levels() {
        let fast = vector::with_level(level, || parse::<P>(text, Layout::Batch, Parser::Vector));
        assert!(fast == plain, "at {level}: {:?} against {:?} on {text:.3000?}", fast.err(), plain.err());
    }
    plain
}

fn layouts_read_alike<P: Problem<Case: Debug + PartialEq>>(clean: &str) {
    let mut rng = Rng::new(1);
    let ragged = clean
        .split_whitespace()
        .flat_map(|token| [token, [" ", "\n", "\r\n", "\t ", " \n\n "][rng.below(5) as usize]]);
    let layouts = [
        clean.replace('\n', "\r\n"),
        clean.replace([' ', '\n'], "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " "),
        clean.replace('\n', "\u{b}").replace(' ', "\u{c}"),
        clean.replace(' ', "\t").replace('\n', " \n\n"),
        clean.replace(' ', "\u{a0}"),
        clean.replacen(' ', &" ".repeat(300), 20),
        clean.to_lowercase().trim_end().into(),
        format!("\u{feff}\n{clean}\u{a0}\n"),
        ragged.collect(),
    ];
    let expected = read::<P>(clean).unwrap();
    for (index, text) in layouts.iter().enumerate() {
        assert!(read::<P>(text).unwrap() == expected, "layout {index}");
    }
}

/// Swaps each token in turn for ones near every limit, and cuts the text at every byte.
fn damage_reads_alike<P: Problem<Case: Debug + PartialEq>>(clean: &str) {
    const SWAPS: &str = "0 1 4 5 6 7 8 9 35 36 01 00 1000 1001 100000 100001 10000000 10000001 99999999 100000001 \
        000000001 160000007 4294967297 18446744073709551617 G L l 0G G1 L5 GL W -1 +1 1.0 1, 1\u{1} \u{1}1 1\u{b} é";
    let (mut start, mut refused) = (0, 0);
    for token in clean.split_inclusive([' ', '\n']) {
        for swap in SWAPS.split(' ').chain([""]) {
            refused += usize::from(
                read::<P>(&[&clean[..start], swap, &clean[start + token.len() - 1..]].concat()).is_err(),
            );
        }
        start += token.len();
    }
    refused += (0..clean.len()).filter(|&end| read::<P>(&clean[..end]).is_err()).count();
    assert!(refused > clean.len());
}

#[test]
fn ddr_reads_alike() {
    let random = Ddr::WORKLOADS[0];
    let lengths = (1..140).chain([4_095, 4_096, 4_097, 8_192, 131_071, 131_072, 131_073, 300_001]);
    layouts_read_alike::<Ddr>(&lengths.map(|len| random.generate(len, len, 1)).collect::<String>());
    damage_reads_alike::<Ddr>(&random.generate(1, 70, 2));
}

/// Evenly spaced arrows are checked a few hundred bytes at a time, against the spacing of the first.
#[test]
fn any_byte_of_an_evenly_spaced_song_is_checked() {
    for separator in [" ", "\r\n"] {
        let clean = Ddr::WORKLOADS[0].generate(1, 2_100, 1).replace(' ', separator);
        for (at, swap) in
            (0..800).flat_map(|at| ["0", "2", "5", "!", " ", "\t", "\u{1}"].map(|swap| (at, swap)))
        {
            let is_valid = read::<Ddr>(&[&clean[..at], swap, &clean[at + 1..]].concat()).is_ok();
            assert!(!is_valid || !["5", "!", "\u{1}"].contains(&swap));
        }
    }
}

#[test]
fn a_long_song_reads_alike_on_several_threads() {
    let clean = Ddr::WORKLOADS[0].generate(1, 2_500_001, 2);
    threads::with_count(3, || {
        let songs = read::<Ddr>(&clean).unwrap();
        for text in
            [clean.replace(' ', "\r\n"), clean.replace("1 2 3 4 ", "1 2  3 4 "), clean.replacen(' ', "  ", 1)]
        {
            assert!(read::<Ddr>(&text).unwrap() == songs);
        }
        // The opening ends after 2 MiB, and pieces are cut every MiB after about there.
        for (cut, token) in
            [(2 << 20, "11"), (2 << 20, "10"), ((3 << 20) + 512, "11"), ((3 << 20) + 514, "10")]
        {
            assert!(read::<Ddr>(&[" ", &clean[..cut - 2], token, " ", &clean[cut..]].concat()).is_err());
        }
    });
}

#[test]
fn a_song_may_have_a_hundred_million_arrows_and_no_more() {
    let mut text = "1 ".repeat(100_000_001) + "0";
    let answer = |text: &str| SUITE.find("ddr").unwrap().answer(text, Layout::Single, None);
    assert!(answer(&text).unwrap_err().message.contains("at most 100000000 arrows"));
    text.replace_range(..1, " ");
    assert_eq!(answer(&text).unwrap(), "100000001\n");
}

#[test]
fn fireball_reads_alike() {
    let random = Fireball::WORKLOADS[0];
    layouts_read_alike::<Fireball>(
        &[4, 11, 12, 16, 50, 101].map(|side| random.generate(side, side, 2)).concat(),
    );
    damage_reads_alike::<Fireball>(&random.generate(1, 4, 2));
}

/// Balls are checked three at a time and read 192 at a time, so a fault is put near each end of both.
#[test]
fn a_faulty_ball_is_found_wherever_it_is_and_leaves_no_cell_taken() {
    for count in (2..=10).chain(191..=197) {
        let balls = (0..count).map(|cell| format!("{} {} 9 9 7\n", cell / 15 + 1, cell % 15 + 1));
        let lines: Vec<_> = [format!("15 {count} 1\n")].into_iter().chain(balls).collect();
        for line in (3..=count + 1).rev().take(9) {
            for ball in ["1 1 9 9 7\n", "16 1 9 9 7\n", "15 0 9 9 7\n", "15 1 1001 9 7\n", "15 1 9 9 8\n"] {
                let text = [&lines[..line - 1].concat(), ball, &lines[line..].concat()].concat();
                assert_eq!(read::<Fireball>(&text).unwrap_err().line, line, "{ball} among {count}");
            }
        }
        assert_eq!(read::<Fireball>(&lines.concat().repeat(2)).unwrap().len(), 2);
    }
}

#[test]
fn marble_reads_alike() {
    let mut rng = Rng::new(1);
    let sizes = (1..140).map(|rolls| (3 + rolls % 10, rolls)).chain([
        (100, 2_047),
        (10, 2_048),
        (3, 2_049),
        (9, 5_000),
    ]);
    layouts_read_alike::<Marble>(
        &sizes.map(|(side, rolls)| crate::marble::random_game(&mut rng, side, rolls)).collect::<String>(),
    );
    damage_reads_alike::<Marble>(
        &[Marble::WORKLOADS[0].generate(1, 60, 1), Marble::WORKLOADS[3].generate(1, 2, 2)].concat(),
    );
    damage_reads_alike::<Marble>(
        &[(11, 2), (3, 66), (3, 1)]
            .map(|(side, rolls)| crate::marble::random_game(&mut rng, side, rolls))
            .concat(),
    );
    damage_reads_alike::<Marble>(&format!("10 1 1 1\n4 35\n{}1\n1 1\n", "L 1\n".repeat(32)));
}

#[test]
fn errors_give_the_line_what_was_expected_and_what_was_found() {
    let errors = [
        ("ddr", "", "line 1: expected an arrow from 1 to 4, or the closing 0, found the end of the input"),
        (
            "ddr",
            "1\r\n2\r\n\r\n",
            "line 2: expected an arrow from 1 to 4, or the closing 0, found the end of the input",
        ),
        ("ddr", "1\r2\r12 0", "line 3: expected an arrow from 1 to 4, or the closing 0, found `12`"),
        (
            "ddr",
            "1 0\n2 0",
            "line 2: expected the end of the input, found `2`; if the file holds several cases, use --batch",
        ),
        ("ddr", "\u{1b}[2J", "line 1: expected an arrow from 1 to 4, or the closing 0, found `\\u{1b}[2J`"),
        ("fireball", "501 0 1", "line 1: expected the side N from 4 to 500, found `501`"),
        ("fireball", "4 17 1", "line 1: expected the number of balls M from 0 to 16, found `17`"),
        ("fireball", "500 250000 1\n", "line 1: expected a row from 1 to 500, found the end of the input"),
        ("fireball", "4 1 1\n1 1 1,000 1 0", "line 2: expected a mass from 1 to 1000, found `1,000`"),
        (
            "fireball",
            "4 2 1\n2 3 1 1 0\n2 3 5 5 1",
            "line 3: expected at most one ball in a cell, found a second at row 2, column 3",
        ),
        ("marble", "3 1 1 1\n4 8", "line 2: expected a card's number of squares from 1 to 7, found `8`"),
        ("marble", "3 1 1 1\n1 1\nG\nX", "line 4: expected a square, `G` or `L`, found `X`"),
        ("marble", "3 1 1 1\n1 1\nG G G G\n1000000\n1 7", "line 5: expected a die from 1 to 6, found `7`"),
    ];
    for (problem, text, expected) in errors {
        assert_eq!(
            SUITE.find(problem).unwrap().answer(text, Layout::Single, None).unwrap_err().to_string(),
            expected
        );
    }
}
