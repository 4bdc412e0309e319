//! Starts a raced program, and kills it together with everything that it started.
//!
//! On Unix the program leads a new process group, so one signal kills the group. Descendants that
//! have left the group are found by walking the process tree down from this process. On Linux this
//! process is a child subreaper: orphans become its children, so the walk finds them too.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::process_tree::{ProcessEntry, descendants};

/// Responsible for every process that this one starts from now on.
#[derive(Clone)]
pub struct Supervisor(Arc<Mutex<Children>>);

/// The resources that a running program and its descendants use, added up.
pub struct Usage {
    /// Resident bytes.
    pub memory: u64,
    /// Processor time so far.
    pub processor: Duration,
    /// Whether any is on a core, or waiting for one.
    pub runnable: bool,
}

struct Children {
    /// The id of the running program, which on Unix is also that of its process group.
    leader: Option<u32>,
    /// Children that this process had before the race, such as the `tee` of a shell's `> >(tee log)`.
    /// They are never killed.
    spared: Vec<Pid>,
}

impl Supervisor {
    /// Sets this process up to find its descendants, and to kill them if a signal ends it.
    pub fn install() -> io::Result<Self> {
        let mut children = Children { leader: None, spared: Vec::new() };
        children.spared = children.find(processes().as_ref()).iter().map(|process| process.pid()).collect();
        let supervisor = Self(Arc::new(Mutex::new(children)));
        #[cfg(unix)]
        unix::install(supervisor.clone())?;
        Ok(supervisor)
    }

    /// Starts the program.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut children = self.lock();
        command.spawn().inspect(|child| children.leader = Some(child.id()))
    }

    /// What the program and its descendants are using now.
    pub fn usage(&self) -> Usage {
        let processes = processes();
        let children = self.lock().find(processes.as_ref());
        Usage {
            memory: children.iter().map(|process| process.memory()).sum(),
            processor: Duration::from_millis(
                children.iter().map(|process| process.accumulated_cpu_time()).sum(),
            ),
            runnable: children.iter().any(|process| process.status() == ProcessStatus::Run),
        }
    }

    /// Kills the program and its descendants. The thread that started it still has to wait for it.
    pub fn kill(&self) {
        self.lock().kill();
    }

    /// Kills and reaps whatever the program left running. Call it after waiting for the program.
    pub fn clean_up(&self) {
        self.lock().clean_up();
    }

    fn lock(&self) -> MutexGuard<'_, Children> {
        self.0.lock().expect("nothing panics while it holds the list of processes")
    }
}

impl Children {
    /// The descendants of this process, other than the spared ones, parents first.
    fn find<'a>(&self, system: Option<&'a System>) -> Vec<&'a Process> {
        let Some(system) = system else { return Vec::new() };
        let listed = system.processes().values().filter(|process| !self.spared.contains(&process.pid()));
        let listed = listed.map(|process| ProcessEntry {
            id: process.pid().as_u32(),
            parent: process.parent().map(Pid::as_u32),
            started: process.start_time(),
        });
        let found = descendants(std::process::id(), &listed.collect::<Vec<_>>());
        found.into_iter().filter_map(|id| system.process(Pid::from_u32(id))).collect()
    }

    /// Returns the processes that were killed, parents first.
    fn kill(&self) -> Vec<Pid> {
        #[cfg(unix)]
        self.leader.inspect(|&leader| unix::kill_group(leader));
        self.find(processes().as_ref())
            .into_iter()
            .filter(|process| process.kill())
            .map(Process::pid)
            .collect()
    }

    fn clean_up(&mut self) {
        let _leader = self.leader.take();
        #[cfg(unix)]
        {
            _leader.inspect(|&leader| unix::kill_group(leader));
            // This repeats, because a process may have forked between the search and the signal.
            while unix::has_children()
                && let killed @ [_, ..] = &self.kill()[..]
            {
                killed.iter().copied().for_each(unix::reap);
            }
        }
    }
}

/// A snapshot of all processes. Where the system gives none, only the process group can be killed.
fn processes() -> Option<System> {
    let (mut system, facts) =
        (System::new().ok()?, ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu());
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, facts);
    Some(system)
}

#[cfg(unix)]
mod unix {
    use std::{io, mem, ptr, thread};

    use rustix::io::retry_on_intr;
    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    pub fn install(supervisor: super::Supervisor) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        // Shrinking a crash repeats it hundreds of times, and each would leave a core file.
        process::setrlimit(
            Resource::Core,
            Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) },
        )?;
        // A handler would undo what `nohup` or a shell's `&` asked for by ignoring a signal.
        let handled = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = signal_hook::iterator::Signals::new(handled)?;
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // The lock is held until this process dies, so that no other run starts, and the
                // killed one is not reported as a crash.
                let mut children = supervisor.lock();
                children.clean_up();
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
}
