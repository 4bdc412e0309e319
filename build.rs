//! The built-in cases are embedded in the program. Cargo notices when one changes, but not when one is added.

fn main() {
    println!("cargo::rerun-if-changed=data/cases");
}
