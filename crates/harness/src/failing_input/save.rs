//! Saves files without replacing any.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Saves each text at `stem` followed by its ending, such as `.in`, and returns the first one's path.
///
/// A file that already holds its text is reused. If any holds something else, the stem is numbered:
/// `stem-2`, then `stem-3`.
pub fn save_new(stem: &Path, files: &[(&str, &str)]) -> io::Result<PathBuf> {
    let mut copy = 1;
    loop {
        let number = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = |ending: &str| {
            let mut path = stem.to_owned();
            path.as_mut_os_string().push(format!("{number}{ending}"));
            path
        };
        let unsaved = || files.iter().filter(|(ending, text)| !holds(&path(ending), text));
        if unsaved().all(|(ending, _)| path(ending).symlink_metadata().is_err()) {
            unsaved().try_for_each(|(ending, text)| create(&path(ending), text))?;
            return Ok(path(files[0].0));
        }
        copy += 1;
    }
}

fn holds(path: &Path, text: &str) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = File::create_new(path)?.write_all(text.as_bytes());
    // A file that is cut short would later be taken for the failing input.
    written.inspect_err(|_| _ = fs::remove_file(path))
}
