//! Locks of the operating system, which releases them when their process ends, however it ends.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::error::Error;

/// An exclusive lock, held until it is dropped.
pub struct Lock(File);

impl Lock {
    pub fn folder(dir: &Path) -> Result<Self, Error> {
        // Unix can lock the folder itself, which leaves no extra file in a published site.
        let file = if cfg!(unix) {
            File::open(dir)
        } else {
            File::options().write(true).create(true).truncate(false).open(dir.join(".triathlon-lock"))
        };
        Self::take(file.map_err(Error::io(dir))?, dir)
    }

    /// Locks a file that exists, and fails if the user may not write to it.
    pub fn writable_file(path: &Path) -> Result<Self, Error> {
        Self::take(File::options().read(true).write(true).open(path).map_err(Error::io(path))?, path)
    }

    /// On Windows, a locked file can be read only through this handle.
    pub fn file(&self) -> &File {
        &self.0
    }

    fn take(file: File, path: &Path) -> Result<Self, Error> {
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(path.into())),
            Err(TryLockError::Error(reason)) => Err(Error::io(path)(reason)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough: a child process that is just starting shares the open file.
        let _ = self.0.unlock();
    }
}
