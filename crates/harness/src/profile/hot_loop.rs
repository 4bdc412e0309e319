//! Finds the loop that ran the most instructions, and disassembles it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, FastFormatter, Mnemonic, OpKind};
use triathlon_record::{HotLoop, Instruction};

use super::callgrind::{CallGraph, Function};
use super::program::Program;

/// Of a longer loop, the instructions that ran most are kept.
const MOST_INSTRUCTIONS: usize = 40;

/// An instruction, and how often it ran.
struct Executed {
    code: iced_x86::Instruction,
    runs: f64,
}

impl Executed {
    fn jump_target(&self) -> Option<u64> {
        let is_jump = self.code.op0_kind() == OpKind::NearBranch64 && self.code.mnemonic() != Mnemonic::Call;
        is_jump.then(|| self.code.near_branch64())
    }
}

/// `functions` are those in the program's own file. `place_of` names the source line at an address.
pub fn hottest(
    program: &Program,
    graph: &CallGraph,
    functions: &[&Function],
    place_of: impl Fn(u64) -> Option<String>,
    per_case: impl Fn(f64) -> f64,
) -> Option<HotLoop> {
    let decoded = functions.iter().filter_map(|&function| {
        let decode = |(&address, cost): (&u64, &triathlon_record::Cost)| {
            let code =
                Decoder::with_ip(64, program.x86_code(address)?, address, DecoderOptions::NONE).decode();
            Some(Executed { code, runs: cost.instructions })
        };
        let code: Vec<_> = function.costs.iter().filter_map(decode).collect();
        Some((hottest_in(&code)?, code, function))
    });
    let ((_, range), code, function) = decoded.max_by(|one, other| one.0.0.total_cmp(&other.0.0))?;
    let body = &code[range.clone().unwrap_or(0..code.len())];

    let mut shown: Vec<_> = body.iter().collect();
    shown.sort_by(|one, other| other.runs.total_cmp(&one.runs));
    shown.truncate(MOST_INSTRUCTIONS);
    shown.sort_by_key(|one| one.code.ip());
    let is_target = |&address: &u64| shown.iter().any(|one| one.jump_target() == Some(address));
    let labels: Vec<_> = shown.iter().map(|one| one.code.ip()).filter(is_target).collect();
    let mut latest_place = None;
    let instruction = |one: &&Executed| {
        let call = function.calls.iter().find(|call| call.address == one.code.ip());
        let text = format(one, &labels, call.map(|call| graph.functions[call.callee].short_name()));
        let place = place_of(one.code.ip());
        let is_new = std::mem::replace(&mut latest_place, place.clone()) != place;
        Instruction { runs: per_case(one.runs), text, place: place.filter(|_| is_new) }
    };
    Some(HotLoop {
        is_function: range.is_none(),
        instructions: per_case(body.iter().map(|one| one.runs).sum()),
        length: body.len(),
        assembly: shown.iter().map(instruction).collect(),
    })
}

/// Each instruction counts for the shortest loop around it. Returns the highest count and its loop, which is
/// `None` for the code outside all loops.
fn hottest_in(code: &[Executed]) -> Option<(f64, Option<Range<usize>>)> {
    let loops = loops(code);
    let mut counts: BTreeMap<_, f64> = BTreeMap::new();
    for (place, one) in code.iter().enumerate() {
        let around = loops.iter().filter(|range| range.contains(&place)).min_by_key(|range| range.len());
        *counts.entry(around.map(|range| (range.start, range.end))).or_default() += one.runs;
    }
    let (range, count) = counts.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some((count, range.map(|(start, end)| start..end)))
}

/// A loop runs from the target of a backward jump to the last such jump.
fn loops(code: &[Executed]) -> Vec<Range<usize>> {
    let mut ends = BTreeMap::new();
    for (end, jump) in code.iter().enumerate() {
        let place_of = |target| code[..=end].binary_search_by_key(&target, |one| one.code.ip()).ok();
        if let Some(start) =
            jump.jump_target().and_then(place_of).filter(|&start| leads_through(&code[start..=end]))
        {
            ends.insert(start, end + 1);
        }
    }
    ends.into_iter().map(|(start, end)| start..end).collect()
}

/// Whether the last instruction can follow from the first. Rare cases are laid out at the end of a function,
/// and jump back without being loops.
fn leads_through(code: &[Executed]) -> bool {
    let mut reached = BTreeSet::from([code[0].code.ip()]);
    for one in code {
        if reached.contains(&one.code.ip()) {
            match (one.code.mnemonic(), one.jump_target()) {
                // A jump through a table may go anywhere.
                (Mnemonic::Jmp, None) => return true,
                (Mnemonic::Jmp | Mnemonic::Ret, target) => reached.extend(target),
                (_, target) => reached.extend(target.into_iter().chain([one.code.next_ip()])),
            }
        }
    }
    reached.contains(&code[code.len() - 1].code.ip())
}

/// Addresses mean nothing to a reader, so jumps get labels and direct calls get names.
fn format(one: &Executed, labels: &[u64], callee: Option<&str>) -> String {
    let mut formatter = FastFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_rip_relative_addresses(true);
    options.set_use_hex_prefix(true);
    options.set_uppercase_hex(false);
    let mut text = String::new();
    formatter.format(&one.code, &mut text);
    let label = |address| labels.binary_search(&address).ok().map(|place| format!("L{}", place + 1));
    let target = match one.jump_target() {
        Some(target) => label(target).or(Some(callee.unwrap_or("elsewhere").into())),
        None => callee
            .filter(|_| one.code.op0_kind() == OpKind::NearBranch64 || one.code.is_ip_rel_memory_operand())
            .map(String::from),
    };
    if let (Some(target), Some((mnemonic, _))) = (target, text.split_once(' ')) {
        text = format!("{mnemonic} {target}");
    }
    format!("{:3} {text}", label(one.code.ip()).map(|label| label + ":").unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hottest_of(bytes: &[u8], runs: &[f64]) -> Option<Range<usize>> {
        let code = Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().zip(runs);
        hottest_in(&Vec::from_iter(code.map(|(code, &runs)| Executed { code, runs }))).unwrap().1
    }

    #[test]
    fn an_inner_loop_counts_apart_from_the_one_around_it() {
        // outer: nop; inner: nop; jne inner; jne outer; ret
        let nested = [0x90, 0x90, 0x75, 0xfd, 0x75, 0xfa, 0xc3];
        assert_eq!(hottest_of(&nested, &[10.0, 90.0, 90.0, 10.0, 1.0]), Some(1..3));
        assert_eq!(hottest_of(&nested, &[10.0, 5.0, 5.0, 10.0, 1.0]), Some(0..4));
    }

    #[test]
    fn a_jump_back_from_a_rare_case_is_no_loop() {
        // jne rare; back: ret; rare: nop; jmp back
        assert_eq!(hottest_of(&[0x75, 0x01, 0xc3, 0x90, 0xeb, 0xfc], &[9.0, 9.0, 5.0, 5.0]), None);
    }
}
