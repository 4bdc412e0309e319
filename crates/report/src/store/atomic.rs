//! Replacing a file all at once: write a draft, then rename it.
//!
//! A draft has a fixed name, and its writer holds a lock. A killed process can't remove its draft,
//! so with random names they would pile up. With a fixed one, the next write takes its place.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::error::Error;

pub const DRAFT: &str = ".triathlon-draft";

/// Gives `path` this text, or leaves it as it was. It keeps its permissions.
pub fn replace(path: &Path, text: &str, draft: &Path) -> Result<(), Error> {
    discard(draft)?;
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    let written = create(draft, text, permissions).and_then(|()| fs::rename(draft, path));
    if written.is_err() {
        discard(draft)?;
    }
    written.map_err(Error::io(path))
}

/// Writes a new file, and waits until it is on the disk.
pub fn create(path: &Path, text: &str, permissions: Option<fs::Permissions>) -> io::Result<()> {
    let mut file = fs::File::create_new(path)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// Removes a draft, whether file or folder, if there is one.
pub fn discard(draft: &Path) -> Result<(), Error> {
    let removed = match draft.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(draft),
        Ok(_) => fs::remove_file(draft),
        Err(_) => Ok(()),
    };
    removed.map_err(Error::io(draft))
}
