//! A program's file: the source line and the machine code at an address.

use std::collections::{BTreeMap, HashMap};

use addr2line::gimli::{self, EndianSlice, RunTimeEndian};
use anyhow::Result;
use object::{Architecture, Object, ObjectSection};
use triathlon_record::SourceFile;

use super::callgrind::Function;

/// A line of one of a strategy's files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The file's place among them.
    pub file: usize,
    pub line: u32,
}

/// A file's path and a line in it, for an instruction or for a call that it was inlined through.
type Frame<'a> = (&'a str, Option<u32>);

pub struct Program<'a> {
    file: object::File<'a>,
    line_tables: addr2line::Context<EndianSlice<'a, RunTimeEndian>>,
}

impl<'a> Program<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
        let dwarf = gimli::Dwarf::load(|id| {
            let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
            data.map(|data| EndianSlice::new(data, endian))
        })?;
        Ok(Self { line_tables: addr2line::Context::from_dwarf(dwarf)?, file })
    }

    /// The machine code from an address on, if it is x86-64.
    pub fn x86_code(&self, address: u64) -> Option<&'a [u8]> {
        let text = self.file.section_by_name(".text")?;
        let code = text.data().ok().filter(|_| self.file.architecture() == Architecture::X86_64)?;
        code.get(usize::try_from(address.checked_sub(text.address())?).ok()?..)
    }

    /// For each instruction that ran, the innermost line in `files` that it was compiled from or inlined into.
    pub fn places(&self, functions: &[&Function], files: &[SourceFile]) -> Result<HashMap<u64, Place>> {
        let mut frames = BTreeMap::new();
        for function in functions {
            for &address in function.costs.keys() {
                frames.insert(address, self.frames(address)?);
            }
        }
        // Libraries have a `src` too. The strategy's own file shows where the suite's was when it was compiled.
        let own = format!("src/{}", files[0].path);
        let Some(root) = frames.values().flatten().find_map(|(path, _)| path.strip_suffix(&own)) else {
            return Ok(HashMap::new());
        };
        let in_files = |&(path, line): &Frame| {
            let path = path.strip_prefix(root)?.strip_prefix("src/")?;
            Some((files.iter().position(|file| file.path == path)?, line))
        };
        let mut places = HashMap::new();
        for function in functions {
            let own_frames: Vec<_> = (function.costs.keys())
                .filter_map(|address| Some((*address, frames[address].iter().find_map(in_files)?)))
                .collect();
            let place = |&(_, (file, line)): &(u64, (usize, Option<u32>))| Some(Place { file, line: line? });
            // An instruction that the compiler made up, or merged from several lines, has no line of its own.
            let mut latest = own_frames.iter().find_map(place);
            for frame in &own_frames {
                latest = place(frame).or(latest);
                places.extend(latest.map(|place| (frame.0, place)));
            }
        }
        Ok(places)
    }

    /// Innermost first.
    fn frames(&self, address: u64) -> Result<Vec<Frame<'_>>> {
        let (mut found, mut frames) = (Vec::new(), self.line_tables.find_frames(address).skip_all_loads()?);
        while let Some(frame) = frames.next()? {
            found.extend(frame.location.and_then(|at| Some((at.file?, at.line.filter(|&line| line > 0)))));
        }
        Ok(found)
    }
}
