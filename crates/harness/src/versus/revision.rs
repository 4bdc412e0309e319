//! A commit's files, written into a folder of ours. Nothing of the user's repository is written to.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// A Git working tree.
pub struct Repository {
    pub root: PathBuf,
}

impl Repository {
    pub fn around(dir: &Path) -> Result<Self> {
        let root = printed(Command::new("git").current_dir(dir).args(["rev-parse", "--show-toplevel"]));
        Ok(Self {
            root: Path::new(&root.context("comparing revisions needs a Git checkout")?).canonicalize()?,
        })
    }

    /// The full hash of the commit that a revision names.
    pub fn commit(&self, revision: &str) -> Result<String> {
        let mut command = self.git();
        command.args(["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        printed(&mut command).ok().with_context(|| format!("`{}` names no commit", revision.escape_debug()))
    }

    /// Makes `dir` hold a commit's files. Git keeps track of them in `index`, and leaves alone those that are
    /// right already, so cargo need not compile them again.
    pub fn export(&self, commit: &str, dir: &Path, index: &Path) -> Result<()> {
        let git = || {
            let mut command = self.git();
            // The first two would write to the repository, and the third would leave files out.
            for setting in ["core.splitIndex", "core.fsmonitor", "core.sparseCheckout", "submodule.recurse"] {
                command.args(["-c", &format!("{setting}=false")]);
            }
            command.env("GIT_INDEX_FILE", index).arg("--work-tree").arg(dir);
            command
        };
        std::fs::create_dir_all(dir)?;
        // The caller holds the folder's lock, so this one was left by a run that was killed.
        let _ = std::fs::remove_file(index.with_added_extension("lock"));
        printed(git().args(["update-index", "-q", "--refresh"]))?;
        printed(git().args(["read-tree", "--reset", "-u", commit])).map(drop)
    }

    fn git(&self) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root);
        command
    }
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.output().context("can't run git")?;
    ensure!(output.status.success(), "git: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).into())
}
