//! The time of a job's first call in a fresh process, with whatever it sets up on the way.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::Result;

use super::{Job, LoadedInput};

/// In nanoseconds.
pub fn first_call(input: &LoadedInput, job: &Job) -> Result<f64> {
    // Only Linux has the files that this needs, and only there is code shuffled.
    let _ = map_own_code();
    let runner = input.runner(job)?;
    // The clock sets itself up on first use, which is no part of the job.
    runner.time([])?;
    Ok(runner.time([0])?)
}

/// Reads the program's code and constants, so that the call takes no page faults on them.
///
/// Loading a program is part of starting it. Left in, it would also be far overstated: a shuffled layout
/// scatters a strategy's few functions over megabytes, where a real build keeps them together.
fn map_own_code() -> io::Result<()> {
    let (program, mut memory) = (fs::read_link("/proc/self/exe")?, File::open("/proc/self/mem")?);
    let mappings = fs::read_to_string("/proc/self/maps")?;
    let own = mappings.lines().filter(|line| line.ends_with(&*program.to_string_lossy()));
    for (start, end) in own.filter_map(read_only_range) {
        memory.seek(SeekFrom::Start(start))?;
        io::copy(&mut memory.by_ref().take(end - start), &mut io::sink())?;
    }
    Ok(())
}

/// The addresses of a line such as `5600-5700 r-xp ...`, unless it may be written to.
fn read_only_range(mapping: &str) -> Option<(u64, u64)> {
    let (range, permissions) = mapping.split_once(' ')?;
    let (start, end) = range.split_once('-').filter(|_| permissions.starts_with("r-"))?;
    Some((u64::from_str_radix(start, 16).ok()?, u64::from_str_radix(end, 16).ok()?))
}
