//! Giving a program a stack as large as the judge's, and telling when it has overflowed even that.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::execution::{Execution, Termination};
use super::program::Program;

/// What the judge gave Java. Native code there could grow its stack up to the memory limit.
pub const JUDGE_BYTES: u64 = 512 << 20;

/// Virtual machines keep a limit of their own. These are the judge's options for it.
const JAVA_OPTION: &str = "-Xss512m";
const OPTIONS: [(&str, &str); 2] = [("java", JAVA_OPTION), ("node", "--stack-size=65536")];
/// From version 9 on, `java` puts this variable's words before its arguments.
const JAVA_VARIABLE: &str = "JDK_JAVA_OPTIONS";

/// What runtimes print when the stack overflows: the JVM, Python, Node, Rust, Go and AddressSanitizer.
const SIGNS: [&str; 6] = [
    "StackOverflowError",
    "maximum recursion depth exceeded",
    "Maximum call stack size exceeded",
    "has overflowed its stack",
    "goroutine stack exceeds",
    "AddressSanitizer: stack-overflow",
];

/// Sets the limit for the programs that this process starts, and returns the limit that they get.
#[cfg(unix)]
pub(super) fn set_limit(bytes: u64) -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let hard = getrlimit(Resource::Stack).maximum;
    let wanted = Rlimit { current: Some(bytes), maximum: hard.map(|hard| hard.max(bytes)) };
    // Only root may raise the hard limit.
    let _ = setrlimit(Resource::Stack, wanted)
        .or_else(|_| setrlimit(Resource::Stack, Rlimit { current: hard, maximum: hard }));
    getrlimit(Resource::Stack).current
}

/// On Windows the size of the stack is fixed when a program is linked.
#[cfg(not(unix))]
pub(super) fn set_limit(_bytes: u64) -> Option<u64> {
    None
}

/// Raises the limit of a virtual machine that the user's own command starts. The user's options come
/// later, and so win.
pub fn enlarge_for_virtual_machines(program: &mut Program) {
    let name = Path::new(&program.command[0]).file_stem().unwrap_or_default();
    if let Some((_, option)) = OPTIONS.iter().find(|(machine, _)| name == *machine) {
        program.command.insert(1, option.into());
    }
    // This reaches a `java` that is started by a script, such as `kotlin`. With reserved pages, reporting
    // an overflow of so large a stack would take it gigabytes.
    let mut options = OsString::from(format!("{JAVA_OPTION} -XX:StackReservedPages=0 "));
    options.extend(std::env::var_os(JAVA_VARIABLE));
    program.environment.push((JAVA_VARIABLE.into(), options));
}

/// Standard error without the line in which `java` says that it has read the variable.
pub(super) fn without_java_note(errors: String) -> String {
    match errors.split_once('\n') {
        Some((first, rest)) if first.contains(&format!("{JAVA_VARIABLE}: {JAVA_OPTION}")) => rest.into(),
        _ => errors,
    }
}

/// The evidence that a failed run overflowed its stack, if its runtime said so.
pub fn reported_overflow(run: &Execution) -> Option<String> {
    let sign = SIGNS.iter().find(|sign| run.errors.contains(*sign))?;
    matches!(run.termination, Termination::Exited(_)).then(|| format!("\"{sign}\""))
}

/// The evidence that a segmentation fault was a stack overflow, which native code does not report.
///
/// The input is run again with twice the stack. An overflow then goes away or comes deeper, holding more
/// memory, while a stray pointer fails as before. If the system allows no more stack, half is tried.
pub fn silent_overflow(program: &Program, input: &str, run: &Execution, limit: Duration) -> Option<String> {
    let stack = run.stack.filter(|_| is_segmentation_fault(run))?;
    let run_with = |stack| {
        let mut program = program.clone();
        (program.stack, program.memory_limit) = (stack, u64::MAX);
        program.run(input, limit).ok().filter(|run| run.stack == Some(stack))
    };
    let is_deeper = |more: &Execution, less: &Execution| {
        more.peak_memory > less.peak_memory + (less.peak_memory / 8).max(1 << 20)
    };
    let depends_on_stack = match run_with(2 * stack) {
        Some(doubled) => doubled.succeeded() || is_deeper(&doubled, run),
        None => is_deeper(run, &run_with(stack / 2)?),
    };
    let cap = if stack < JUDGE_BYTES { ", the hard limit here, which is less than the judge's" } else { "" };
    depends_on_stack.then(|| format!("past {} MiB{cap}", stack >> 20))
}

fn is_segmentation_fault(run: &Execution) -> bool {
    /// The same on every Unix. A shell passes it on as an exit code above 128.
    const SIGSEGV: i32 = 11;
    matches!(&run.termination, Termination::Exited(exit)
        if exit.signal == Some(SIGSEGV) || exit.code == Some(128 + SIGSEGV))
}
