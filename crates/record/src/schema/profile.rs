//! Where a strategy's counts arise. All figures are per case, and misses are simulated.

use serde::{Deserialize, Serialize};

/// A strategy's counts, by source line. `lines`, `other_lines` and `outside` add up to `total`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The whole call.
    pub total: Cost,
    /// The costliest lines, with the most instructions first.
    pub lines: Vec<ProfileLine>,
    /// All other lines of the strategy's files.
    pub other_lines: Cost,
    /// What no line of the strategy led to: the harness making the call and taking its answers.
    pub outside: Cost,
    /// The machine code that ran most. Only x86-64 is disassembled.
    pub hot_loop: Option<HotLoop>,
}

/// What callgrind counted in some part of a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Instructions executed.
    pub instructions: f64,
    /// Mispredicted conditional and indirect branches.
    pub branch_misses: f64,
    /// First-level data cache misses.
    pub cache_misses: f64,
}

/// A line of a strategy's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProfileLine {
    /// The file's path under `src/`.
    pub file: String,
    /// The line's number, from 1.
    pub line: u32,
    /// The line, without its indentation.
    pub text: String,
    /// Its own cost, and that of the library code that it called, inlined or not.
    #[serde(flatten)]
    pub cost: Cost,
    /// The library function that took most of those instructions without being inlined, if one took many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub callee: Option<Callee>,
}

/// A library function that a line called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Callee {
    /// Its name, without its module.
    pub name: String,
    /// The instructions that it and its own callees ran for that line.
    pub instructions: f64,
}

/// The loop that ran the most instructions, not counting those of the loops within it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HotLoop {
    /// Whether it is a whole function instead, because more ran outside its loops, as in a recursion.
    pub is_function: bool,
    /// The instructions executed in it, without those of the functions that it calls.
    pub instructions: f64,
    /// How many of its instructions ran at all.
    pub length: usize,
    /// Those that ran most, in the order of their addresses.
    pub assembly: Vec<Instruction>,
}

/// One machine instruction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instruction {
    /// How often it ran.
    pub runs: f64,
    /// In Intel's syntax, after its label if it has one.
    pub text: String,
    /// `file.rs:LINE`, where that differs from the previous instruction's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}
