//! A raced program and everything that it starts, and how all of it is stopped.
//!
//! The program leads a process group, which one signal ends. What leaves the group is found by
//! walking down from this process. On Linux that finds orphans too, as this process adopts them.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// Owns every process that this one starts from now on.
#[derive(Clone)]
pub struct Family(Arc<Mutex<Members>>);

/// A look at a running program and its descendants.
pub struct Usage {
    /// Resident bytes.
    pub memory: u64,
    /// Processor time so far.
    pub processor: Duration,
    /// Whether any is on a core, or waiting for one.
    pub runnable: bool,
}

struct Members {
    /// The running program.
    leader: Option<u32>,
    /// Children from before, such as the `tee` of a shell's `> >(tee log)`.
    spared: Vec<Pid>,
}

impl Family {
    /// Takes charge of this process's children and of the signals that end it.
    pub fn adopt() -> io::Result<Self> {
        let mut members = Members { leader: None, spared: Vec::new() };
        members.spared = members.find(processes().as_ref()).iter().map(|process| process.pid()).collect();
        let family = Self(Arc::new(Mutex::new(members)));
        #[cfg(unix)]
        unix::take_charge(family.clone())?;
        Ok(family)
    }

    /// Starts the program.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut members = self.lock();
        command.spawn().inspect(|child| members.leader = Some(child.id()))
    }

    /// What they are using, all together.
    pub fn usage(&self) -> Usage {
        let processes = processes();
        let members = self.lock().find(processes.as_ref());
        Usage {
            memory: members.iter().map(|process| process.memory()).sum(),
            processor: Duration::from_millis(
                members.iter().map(|process| process.accumulated_cpu_time()).sum(),
            ),
            runnable: members.iter().any(|process| process.status() == ProcessStatus::Run),
        }
    }

    /// Kills the program, for the thread that waits on it to notice.
    pub fn kill(&self) {
        self.lock().kill();
    }

    /// Ends whatever the program left behind. The program itself has been waited for.
    pub fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, Members> {
        self.0.lock().expect("nothing panics while it holds the list of processes")
    }
}

impl Members {
    fn find<'a>(&self, system: Option<&'a System>) -> Vec<&'a Process> {
        let (mut found, mut parents) = (Vec::new(), vec![Pid::from_u32(std::process::id())]);
        while let Some(parent) = parents.pop() {
            for (pid, process) in system.into_iter().flat_map(System::processes) {
                if process.parent() == Some(parent) && !self.spared.contains(pid) {
                    found.push(process);
                    parents.push(*pid);
                }
            }
        }
        found
    }

    /// Returns those that took the signal, parents first.
    fn kill(&self) -> Vec<Pid> {
        #[cfg(unix)]
        self.leader.inspect(|&leader| unix::kill_group(leader));
        self.find(processes().as_ref())
            .into_iter()
            .filter(|process| process.kill())
            .map(Process::pid)
            .collect()
    }

    fn clear(&mut self) {
        let _leader = self.leader.take();
        #[cfg(unix)]
        {
            _leader.inspect(|&leader| unix::kill_group(leader));
            // Again and again, since one may have forked between the search and the signal.
            while unix::has_children()
                && let killed @ [_, ..] = &self.kill()[..]
            {
                killed.iter().copied().for_each(unix::reap);
            }
        }
    }
}

/// None on a system that can't list them, where only the group is stopped.
fn processes() -> Option<System> {
    let (mut system, facts) =
        (System::new().ok()?, ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu());
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, facts);
    Some(system)
}

#[cfg(unix)]
mod unix {
    use std::{io, thread};

    use rustix::io::retry_on_intr;
    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    pub fn take_charge(family: super::Family) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        // Shrinking a crash repeats it hundreds of times, and each would leave a core file.
        process::setrlimit(
            Resource::Core,
            Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) },
        )?;
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // Held to the end, so that no other run starts and this one gets no verdict.
                let mut members = family.lock();
                members.clear();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }

    pub fn kill_group(leader: u32) {
        // It fails if the group is already empty.
        let _ = Pid::from_raw(leader.cast_signed()).map(|pid| process::kill_process_group(pid, Signal::KILL));
    }

    /// One system call, where listing processes takes milliseconds.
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
