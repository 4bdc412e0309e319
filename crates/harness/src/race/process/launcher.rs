//! The launcher: a fresh copy of this program that starts a raced one, waits, and reports what it used.
//!
//! The system keeps each process's true peak memory, but on Linux that figure starts at the size of the
//! parent. A race holds megabytes of cases, which would hide a small program's peak. A launcher that has
//! only just started holds next to nothing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::execution::Exit;
use super::program::Program;
use super::stack;
use super::supervisor::Supervisor;

/// The first argument of a launcher. The report's path, the stack size and the command follow.
const FLAG: &str = "--launch-raced-program";

/// What a program that was started has used.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub exit: Exit,
    pub time: Duration,
    pub peak_memory: u64,
    pub stack: Option<u64>,
}

/// Why a program was not started.
#[derive(Serialize, Deserialize)]
pub enum NotStarted {
    Missing,
    Refused(String),
}

impl From<io::Error> for NotStarted {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Refused(error.to_string()),
        }
    }
}

/// The command that launches a program. It passes its folder, variables and streams on.
pub fn command(supervisor: &Supervisor, program: &Program) -> Command {
    let mut command = Command::new(&supervisor.this_program);
    command.arg(FLAG).arg(report_path(supervisor)).arg(program.stack.to_string()).args(&program.command);
    command.envs(program.environment.iter().cloned());
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    command
}

/// The report of the launcher that has just ended, unless it was killed.
pub fn take_report(supervisor: &Supervisor) -> Option<Result<Report, NotStarted>> {
    let path = report_path(supervisor);
    let report = fs::read(&path).ok()?;
    fs::remove_file(path).ok()?;
    serde_json::from_slice(&report).ok()
}

fn report_path(supervisor: &Supervisor) -> PathBuf {
    supervisor.scratch().join("report.json")
}

/// Does a launcher's work, if this process was started as one.
pub fn serve_as_launcher() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let (path, stack) = (arguments.next()?, arguments.next()?.to_str()?.parse().ok()?);
    let report = launch(arguments.next()?.as_ref(), &arguments.collect::<Vec<_>>(), stack);
    let written = serde_json::to_vec(&report).is_ok_and(|report| fs::write(path, report).is_ok());
    Some(ExitCode::from(u8::from(!written)))
}

fn launch(name: &Path, arguments: &[OsString], stack: u64) -> Result<Report, NotStarted> {
    let executable = match name.components().count() {
        1 => which::which(name).map_err(|_| NotStarted::Missing)?,
        _ => name.into(),
    };
    let mut command = Command::new(executable);
    command.args(arguments);
    #[cfg(unix)]
    start_by_forking(&mut command)?;
    let stack = stack::set_limit(stack);
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    Ok(Report { exit: used.status.into(), time: start.elapsed(), peak_memory: used.rusage.maxrss, stack })
}

/// Without a hook, the child would share the launcher's pages until `exec`, and be charged for all of its
/// code. The hook calls `execv` itself, since the usual `execvp` hands a file that is no program to a shell.
#[cfg(unix)]
fn start_by_forking(command: &mut Command) -> io::Result<()> {
    use std::ffi::CString;
    use std::os::unix::process::CommandExt;

    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words = words.map(|word| CString::new(word.as_encoded_bytes())).collect::<Result<Vec<_>, _>>()?;
    // SAFETY: a launcher has one thread, so its child may allocate. `execv` gets C strings that outlive the
    // call, in a list that ends in a null pointer.
    unsafe {
        command.pre_exec(move || {
            let list: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect();
            libc::execv(list[0], list.as_ptr());
            Err(io::Error::last_os_error())
        });
    }
    Ok(())
}
