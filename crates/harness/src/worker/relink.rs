//! Links the program again with its functions in a random order.
//!
//! Where a loop lies within a cache line, and which branches share a slot in the predictor, can move its
//! time by a quarter. One build is one such layout, so a figure that is to hold for other builds has to
//! be measured on many (Mytkowicz et al., "Producing Wrong Data Without Doing Anything Obviously Wrong!").

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::recompile::{Recompiled, recompile};
use crate::app::Checkout;

/// The program's link command, and the object files that it names.
pub struct Relinker {
    /// Words of the form `NAME=value`, then the linker and its arguments.
    command: Vec<String>,
    directory: PathBuf,
    /// The folder of the LLVM linker that comes with Rust. Only that linker can shuffle.
    lld_dir: PathBuf,
    _objects: Recompiled,
}

impl Relinker {
    pub fn new(checkout: &Checkout) -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), "shuffling needs Linux");
        let objects = recompile(checkout, "objects", &["-Csave-temps", "--print=link-args"])?;
        // Rust quotes the command as a shell would, except that it also escapes apostrophes.
        let command =
            shlex::split(&objects.printed.replace("\\'", "'")).context("can't read the link command")?;
        let toolchain =
            checkout.invocation.compiler.ancestors().nth(2).context("can't find the toolchain")?;
        Ok(Self {
            command,
            directory: checkout.invocation.directory.clone(),
            lld_dir: toolchain.join("lib/rustlib").join(&checkout.host).join("bin/gcc-ld"),
            _objects: objects,
        })
    }

    pub fn link(&self, seed: u32, program: &Path) -> Result<()> {
        // `env` sets the variables at the head of the command. Of two `-o` or `-fuse-ld`, the last holds.
        let mut command = Command::new("env");
        command.current_dir(&self.directory).args(&self.command).arg("-o").arg(program);
        command.arg("-B").arg(&self.lld_dir).arg("-fuse-ld=lld");
        command.arg(format!("-Wl,--shuffle-sections=*={seed},--randomize-section-padding={seed}"));
        // These only save time.
        command.arg("-Wl,--strip-all,--build-id=none,-O0,--threads=1");
        let status = command.output().context("can't run the linker")?.status;
        ensure!(status.success(), "LLVM's linker, version 20 or later, could not link it");
        Ok(())
    }
}
