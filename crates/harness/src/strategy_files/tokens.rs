//! What the compiler's lexer can tell of a file: its paths, its `impl` blocks, and where its tests are.

use std::ops::RangeInclusive;

use rustc_lexer::{TokenKind, tokenize};
use triathlon_record::Passage;

/// How the items that are not a strategy's work begin.
const LEFT_OUT: [&[&str]; 3] = [
    &["fn", "idea", "(", "&", "self", ")"],
    &["#", "[", "cfg", "(", "test", ")"],
    &["#", "[", "cfg", "(", "all", "(", "test"],
];

/// The tokens of a file, without comments, tests and prose.
pub struct Code(Vec<&'static str>);

/// A path of two segments or more. Each leaf of a `use` tree is one.
pub struct Path {
    pub segments: Vec<String>,
    /// The name that it brings into scope, if it is imported.
    pub name: String,
}

impl Code {
    /// Also returns the lines that are kept.
    pub fn read(text: &'static str) -> (Self, Vec<Passage>) {
        let (mut tokens, mut lines) = (Vec::new(), Vec::new());
        let (mut rest, mut line) = (text, 0);
        for token in tokenize(text) {
            let word;
            (word, rest) = rest.split_at(token.len);
            if !matches!(
                token.kind,
                TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. }
            ) {
                tokens.push(word);
                lines.push(line);
            }
            line += word.matches('\n').count();
        }
        let left_out = |start: usize| {
            LEFT_OUT.iter().find(|opening| tokens[start..].starts_with(opening))?;
            let end = start + item_length(&tokens[start..])?;
            let has_own_lines =
                (start == 0 || lines[start - 1] < lines[start]) && lines.get(end) != Some(&lines[end - 1]);
            has_own_lines.then(|| lines[start]..=lines[end - 1])
        };
        let gaps: Vec<_> = (0..tokens.len()).filter_map(left_out).collect();
        let kept = tokens.iter().zip(&lines).filter(|(_, line)| !gaps.iter().any(|gap| gap.contains(line)));
        (Self(kept.map(|(&token, _)| token).collect()), passages(text, &gaps))
    }

    pub fn has(&self, tokens: &[&str]) -> bool {
        self.0.windows(tokens.len()).any(|window| window == tokens)
    }

    pub fn paths(&self) -> Vec<Path> {
        let (mut paths, mut rest) = (Vec::new(), &self.0[..]);
        while !rest.is_empty() {
            rest = read_tree(rest, Vec::new(), &mut paths);
        }
        paths
    }

    /// The names in the headers of `impl` blocks, after any trait.
    pub fn implemented(&self) -> Vec<String> {
        let is_block = |&place: &usize| {
            self.0[place] == "impl" && (place == 0 || ["}", ";", "]"].contains(&self.0[place - 1]))
        };
        let names = |place: usize| {
            let header = self.0[place + 1..].split(|&token| token == "{" || token == "where").next();
            header.and_then(|header| header.rsplit(|&token| token == "for").next()).unwrap_or_default()
        };
        let names = (0..self.0.len()).filter(is_block).flat_map(names);
        names.filter(|token| is_name(token)).map(|&name| name.into()).collect()
    }
}

fn is_name(token: &str) -> bool {
    token.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Reads a path or a tree of paths, or else skips one token. Returns the tokens after it.
fn read_tree<'a, 't>(
    tokens: &'a [&'t str],
    mut segments: Vec<String>,
    paths: &mut Vec<Path>,
) -> &'a [&'t str] {
    match tokens {
        [name, ":", ":", rest @ ..] if is_name(name) => {
            segments.push((*name).into());
            read_tree(rest, segments, paths)
        }
        ["{", rest @ ..] if !segments.is_empty() => {
            let mut rest = rest;
            while rest.first().is_some_and(|&token| token != "}") {
                rest = read_tree(rest, segments.clone(), paths);
            }
            rest.get(1..).unwrap_or_default()
        }
        [last, rest @ ..] if !segments.is_empty() && (is_name(last) || *last == "*") => {
            segments.extend((*last != "self").then(|| (*last).into()));
            let (name, rest) = match rest {
                ["as", alias, rest @ ..] => ((*alias).into(), rest),
                _ => (segments[segments.len() - 1].clone(), rest),
            };
            paths.push(Path { segments, name });
            rest
        }
        _ => tokens.get(1..).unwrap_or_default(),
    }
}

/// An item ends with a semicolon or with its block. A field has neither, and so no length.
fn item_length(tokens: &[&str]) -> Option<usize> {
    let mut depth = 0_usize;
    for (place, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 && (token == ";" || token == "}" && tokens.get(place + 1) != Some(&";")) {
            return Some(place + 1);
        }
    }
    None
}

/// The lines between the gaps, which count from 0. An item's attributes and documentation go with it.
fn passages(text: &str, gaps: &[RangeInclusive<usize>]) -> Vec<Passage> {
    let lines: Vec<_> = text.lines().collect();
    let mut is_kept = vec![true; lines.len()];
    for gap in gaps {
        let is_heading = |line: &&&str| ["#[", "///"].iter().any(|mark| line.trim_start().starts_with(mark));
        let heading = lines[..*gap.start()].iter().rev().take_while(is_heading).count();
        is_kept[gap.start() - heading..=*gap.end()].fill(false);
    }
    let places: Vec<_> = (0..lines.len()).filter(|&place| is_kept[place]).collect();
    let passage = |run: &[usize]| {
        let mut filled = run.iter().copied().filter(|&place| !lines[place].trim().is_empty());
        let first = filled.next()?;
        let text = lines[first..=filled.next_back().unwrap_or(first)].join("\n");
        Some(Passage { first_line: first as u32 + 1, text })
    };
    places.chunk_by(|place, next| place + 1 == *next).filter_map(passage).collect()
}
