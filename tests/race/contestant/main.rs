//! A contestant's program: `contestant PROBLEM MISTAKE`. With the mistake `none` it is right.
//!
//! It shares nothing with the crate, and reads line by line, refusing any input that the judge would
//! not give. So a race that accepts it has checked both the answers and the inputs of every case.

mod conduct;
mod ddr;
mod fireball;
mod marble;

use std::io::{self, Read};
use std::ops::RangeInclusive;

/// The one mistake that this run makes.
#[derive(Clone, Copy)]
struct Mistake<'a>(&'a str);

impl Mistake<'_> {
    fn is(self, name: &str) -> bool {
        self.0 == name
    }

    /// The wrong value under this mistake, and otherwise the right one.
    fn or<T>(self, name: &str, wrong: T, right: T) -> T {
        if self.is(name) { wrong } else { right }
    }
}

struct Input<'a>(std::str::SplitTerminator<'a, char>);

impl<'a> Input<'a> {
    fn line(&mut self) -> &'a str {
        self.0.next().unwrap_or_else(|| invalid("a line is missing"))
    }

    fn numbers<const N: usize>(&mut self, ranges: [RangeInclusive<i64>; N]) -> [i64; N] {
        let tokens: Vec<_> = self.line().split(' ').collect();
        if tokens.len() != N {
            invalid("a line has the wrong length");
        }
        std::array::from_fn(|index| number(tokens[index], ranges[index].clone()))
    }
}

fn number(token: &str, range: RangeInclusive<i64>) -> i64 {
    token.parse().ok().filter(|value| range.contains(value)).unwrap_or_else(|| invalid(token))
}

fn invalid(what: &str) -> ! {
    eprintln!("INVALID INPUT: {what}");
    std::process::exit(9)
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mistake = Mistake(&arguments[2]);
    conduct::before(mistake, &arguments);
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut input = Input(text.split_terminator('\n'));
    let answer = match &arguments[1][..] {
        "ddr" => ddr::solve(&mut input, mistake).to_string(),
        "fireball" => fireball::solve(&mut input, mistake).to_string(),
        _ => if marble::solve(&mut input, mistake) { mistake.or("lower-case", "win", "WIN") } else { "LOSE" }
            .into(),
    };
    if input.0.next().is_some() || !text.ends_with('\n') {
        invalid("the end is not where it should be");
    }
    println!("{answer}");
    conduct::after(mistake);
}
