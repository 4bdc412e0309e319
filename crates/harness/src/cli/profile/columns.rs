//! Profiles as columns of text, as wide as the terminal.

use console::{Alignment, Term, pad_str, truncate_str};
use triathlon_core::problem::Idea;
use triathlon_record::{Cost, Profile};

/// The width where the output is not a terminal, and the least and most that are used of one.
const USUAL_WIDTH: usize = 120;
const LEAST_WIDTH: usize = 80;
const MOST_WIDTH: usize = 200;
const RULE: &str = " | ";
/// The width of the three shares before a line's place.
const SHARES_WIDTH: usize = 22;

pub struct Column {
    pub idea: Idea,
    /// The vector level that it was counted at.
    pub level: String,
    pub profile: Profile,
}

pub fn side_by_side(columns: &[Column]) -> String {
    let terminal = Term::stdout().size_checked().map_or(USUAL_WIDTH, |(_, width)| width.into());
    let width = (terminal.clamp(LEAST_WIDTH, MOST_WIDTH) + RULE.len()) / columns.len() - RULE.len();
    let join = |cells: Vec<Vec<String>>| {
        let row = |row: usize| {
            let cells = cells.iter().map(|lines| lines.get(row).map_or("", String::as_str));
            let cells = cells.map(|cell| {
                pad_str(&truncate_str(cell, width, "…"), width, Alignment::Left, None).into_owned()
            });
            format!("{}\n", Vec::from_iter(cells).join(RULE).trim_end())
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect::<String>()
    };
    let parts = [
        join(columns.iter().map(Column::totals).collect()),
        join(columns.iter().map(|column| column.lines(width)).collect()),
        join(columns.iter().map(Column::hot_loop).collect()),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}

impl Column {
    fn totals(&self) -> Vec<String> {
        let level = if self.idea.vector { format!(", at {}", self.level) } else { String::new() };
        let thread = if self.idea.threaded { ", on one thread" } else { "" };
        let figures = self.profile.total.figures();
        let counts = figures.iter().zip(Cost::NAMES).map(|(figure, name)| format!("{figure:>13}  {name}"));
        [format!("{}{level}{thread}", self.idea.name)].into_iter().chain(counts).collect()
    }

    fn lines(&self, width: usize) -> Vec<String> {
        let row = |[instructions, branch, cache]: [String; 3], place: &str| {
            format!("{instructions:>6} {branch:>6} {cache:>6}  {place}")
        };
        let profile = &self.profile;
        let mut rows = vec![row(["instr", "branch", "cache"].map(String::from), "line")];
        for line in &profile.lines {
            // Where room is short, the folders go and the line's number stays.
            let place = line.place();
            let mut place = &*place;
            while let Some((_, rest)) = place.split_once('/').filter(|_| place.len() > width - SHARES_WIDTH) {
                place = rest;
            }
            rows.extend([row(profile.shares(line.cost), place), format!("    {}", line.text)]);
            rows.extend(profile.callee_note(line).map(|note| format!("    ({note})")));
        }
        rows.extend(profile.remainders().map(|(name, cost)| row(profile.shares(cost), name)));
        rows
    }

    fn hot_loop(&self) -> Vec<String> {
        let Some(hot_loop) = &self.profile.hot_loop else { return Vec::new() };
        [self.profile.loop_title(hot_loop)].into_iter().chain(hot_loop.listing()).collect()
    }
}
