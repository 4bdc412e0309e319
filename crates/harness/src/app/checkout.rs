//! Where the program's source and build folder are now. They may have moved since it was compiled.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{BuildFacts, Invocation};

/// The package that the program was built from, and is being run in.
pub struct Checkout {
    /// The folder of its Cargo.toml.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands look there"))]
    pub package_dir: PathBuf,
    /// The folder of its cargo profile, such as `target/release`.
    pub profile_dir: PathBuf,
    /// When the program was written.
    pub built: SystemTime,
    /// The target triple of the compiler itself.
    pub host: String,
    /// The command that compiled the program, with today's paths.
    pub invocation: Invocation,
}

impl Checkout {
    /// There is one if the program still lies where cargo put it, or if it is known to be `run_in` a package.
    pub fn find(facts: &BuildFacts, program: &Path, run_in: Option<&Path>) -> Option<Self> {
        let mut invocation = facts.invocation.clone();
        let built_in = PathBuf::from(invocation.variables.get("CARGO_MANIFEST_DIR")?);
        let program = program.canonicalize().ok()?;
        if !invocation.profile_dir()?.canonicalize().is_ok_and(|dir| program.starts_with(dir)) {
            follow_move(&mut invocation, &built_in, run_in?)?;
        }
        Some(Self {
            package_dir: run_in.unwrap_or(&built_in).into(),
            profile_dir: invocation.profile_dir().filter(|dir| dir.is_dir())?.into(),
            built: program.metadata().and_then(|file| file.modified()).ok()?,
            host: facts.host().into(),
            invocation,
        })
    }

    /// Cargo's `target` folder.
    #[cfg(feature = "bench")]
    pub fn target_dir(&self) -> &Path {
        self.profile_dir.parent().unwrap_or(&self.profile_dir)
    }
}

/// Rewrites the paths of a command, after its package has moved along with the workspace around it.
fn follow_move(invocation: &mut Invocation, from: &Path, to: &Path) -> Option<()> {
    let depth = from.strip_prefix(&invocation.directory).ok()?.components().count();
    let old_root = std::mem::replace(&mut invocation.directory, to.ancestors().nth(depth)?.into());
    for word in invocation.arguments.iter_mut().chain(invocation.variables.values_mut()) {
        // A path stands alone, or after a name as in `--extern name=path`.
        let path_start = word.find('=').filter(|_| !Path::new(word).is_absolute()).map_or(0, |at| at + 1);
        if let Ok(inside) = Path::new(&word[path_start..]).strip_prefix(&old_root) {
            let moved = invocation.directory.join(inside);
            word.replace_range(path_start.., moved.to_str()?);
        }
    }
    Some(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn paths_inside_a_moved_workspace_follow_it() {
        let words =
            ["src/main.rs", "/old/target/deps", "dependency=/old/target/deps", "core=/older/core.rlib"];
        let mut invocation = Invocation {
            arguments: words.map(String::from).into(),
            directory: "/old".into(),
            ..Invocation::default()
        };
        follow_move(&mut invocation, Path::new("/old/member"), Path::new("/a/new/member")).unwrap();
        assert_eq!(invocation.directory, Path::new("/a/new"));
        assert_eq!(
            invocation.arguments,
            ["src/main.rs", "/a/new/target/deps", "dependency=/a/new/target/deps", "core=/older/core.rlib"]
        );
    }
}
