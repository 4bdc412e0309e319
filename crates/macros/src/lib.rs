//! Tells a program how it was compiled, and from what source.
//!
//! Cargo shows a build script neither LTO nor codegen units, and settings can come from the manifest,
//! the environment or `--config`. A procedural macro runs inside the compiler, so it sees the
//! compiler's own command line.

mod source;

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::Command;

use proc_macro::TokenStream;
use serde_json::json;

/// Variables that the crate may read with `env!`. Others are left out, as they can hold secrets.
const CRATE_VARIABLES: [&str; 6] =
    ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_CRATE_NAME", "CARGO_BIN_", "CARGO_TARGET_TMPDIR", "OUT_DIR"];

/// Expands to a JSON string with the compiler's version and command, the commit and a hash of the source.
#[proc_macro]
pub fn build_facts(_: TokenStream) -> TokenStream {
    let package_dir = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let compiler = env::current_exe().unwrap_or_default();
    let revision = source::revision(&package_dir);
    let variables: BTreeMap<_, _> = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .filter(|(name, _)| CRATE_VARIABLES.iter().any(|prefix| name.starts_with(prefix)))
        .collect();
    let facts = json!({
        "version": output(Command::new(&compiler).args(["--version", "--verbose"])).unwrap_or_default(),
        "commit": revision.commit,
        "modified": revision.modified,
        "source_hash": source::hash(&package_dir),
        "invocation": {
            "compiler": compiler.to_string_lossy(),
            "arguments": env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect::<Vec<_>>(),
            "variables": variables,
            "directory": env::current_dir().unwrap_or_default().to_string_lossy(),
        },
    });
    // Cargo compiles a crate again when a file that it includes has changed.
    let watched: String =
        revision.watched.iter().map(|file| format!("const _: &[u8] = include_bytes!({file:?});")).collect();
    format!("{{ {watched} {:?} }}", facts.to_string())
        .parse()
        .expect("strings are quoted as Rust quotes them")
}

fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
