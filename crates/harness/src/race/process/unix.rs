//! The supervisor's signals and process groups.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, io, mem, ptr, thread};

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::supervisor::{Children, lock};

pub fn install(children: Arc<Mutex<Children>>, scratch: PathBuf) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    // Shrinking a crash repeats it hundreds of times, and each would leave a core file.
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) })?;
    // A handler would undo what `nohup` or a shell's `&` asked for by ignoring a signal.
    let handled = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(handled)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is held until this process dies, so that no other run starts, and the
            // killed one is not reported as a crash.
            let mut children = lock(&children);
            children.clean_up();
            let _ = fs::remove_dir_all(scratch);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only writes
    // the current one to `action`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn kill_group(leader: u32) {
    // It fails if the group is already empty.
    let _ = Pid::from_raw(leader.cast_signed()).map(|pid| process::kill_process_group(pid, Signal::KILL));
}

/// Whether this process has any child. It takes one system call; listing processes takes milliseconds.
pub fn has_children() -> bool {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    process::waitid(WaitId::All, peek).is_ok()
}

/// Waits for a killed process to be gone, if it is a child of this one.
pub fn reap(pid: sysinfo::Pid) {
    let wait = |pid| retry_on_intr(|| process::waitpid(Some(pid), WaitOptions::empty()));
    let _ = Pid::from_raw(pid.as_u32().cast_signed()).map(wait);
}
