//! Whether valgrind is there, and what to do when it fails.

use std::process::Command;

use triathlon_record::Notice;

use super::Remedy;
use crate::profile::NOT_FOUND;

const UNKNOWN_INSTRUCTION: &str =
    "Valgrind can't run every instruction: build without `target-cpu`, or update valgrind.";

pub(super) const REMEDIES: &[Remedy] = &[
    ("unhandled instruction", UNKNOWN_INSTRUCTION),
    ("Unrecognised instruction", UNKNOWN_INSTRUCTION),
    ("SIGILL", UNKNOWN_INSTRUCTION),
    (
        "debuginfo reader",
        "Valgrind can't read this build's debug information: update it, or build without that.",
    ),
    (NOT_FOUND, "Callgrind needs the program's symbols: build without `strip`."),
];

pub fn has_valgrind() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok_and(|output| output.status.success())
}

pub fn no_valgrind() -> Notice {
    Notice::skipped(
        "Instruction counts were skipped: valgrind was not found.",
        "Install it (`apt install valgrind` on Debian or Ubuntu) and run this again.",
    )
}
