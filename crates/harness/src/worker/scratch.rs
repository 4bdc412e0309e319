//! A run's temporary folder, for inputs, relinked programs and requests.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = "triathlon-workers-";
const LOCK: &str = "lock";

/// Removed when dropped. One that a killed run left behind is removed by the next run.
pub struct ScratchDir {
    // Declared first, so that it is closed before the folder is removed, as Windows requires.
    _lock: File,
    dir: TempDir,
}

impl ScratchDir {
    pub fn new(parent: &Path) -> io::Result<Self> {
        remove_abandoned(parent);
        let mut builder = tempfile::Builder::new();
        // It may hold the user's own input.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let dir = builder.prefix(PREFIX).tempdir_in(parent)?;
        // The lock gets its name only once it is held, or another run could find the folder abandoned.
        let unnamed = dir.path().join("locking");
        let lock = File::create(&unnamed)?;
        if lock.lock().is_ok() {
            fs::rename(unnamed, dir.path().join(LOCK))?;
        }
        Ok(Self { _lock: lock, dir })
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }
}

fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_unlocked = || File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_unlocked() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_removed_only_once_its_run_has_ended() {
        let parent = TempDir::new().unwrap();
        let [abandoned, other] =
            [format!("{PREFIX}old"), "other".into()].map(|name| parent.path().join(name));
        for dir in [&abandoned, &other] {
            fs::create_dir(dir).unwrap();
            fs::write(dir.join(LOCK), "").unwrap();
        }
        let running = ScratchDir::new(parent.path()).unwrap();
        drop(ScratchDir::new(parent.path()).unwrap());
        assert_eq!([running.path(), &other, &abandoned].map(Path::exists), [true, true, false]);
        assert_eq!(fs::read_dir(&parent).unwrap().count(), 2);
    }
}
