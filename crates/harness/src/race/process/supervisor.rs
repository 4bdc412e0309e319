//! Starts a raced program, and kills it together with everything that it started.
//!
//! On Unix its launcher leads a new process group, so one signal kills the group. Descendants that
//! have left the group are found by walking the process tree down from this process. On Linux this
//! process is a child subreaper: orphans become its children, so the walk finds them too.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::process_tree::{ProcessEntry, descendants};
#[cfg(unix)]
use super::unix;
use crate::worker::ScratchDir;

/// Responsible for every process that this one starts from now on.
pub struct Supervisor {
    children: Arc<Mutex<Children>>,
    /// This program's own file, which is every program's launcher.
    pub this_program: PathBuf,
    scratch: ScratchDir,
}

/// The resources that a running program and its descendants use, added up.
pub struct Usage {
    /// Resident bytes.
    pub memory: u64,
    /// Processor time so far.
    pub processor: Duration,
    /// Whether any is on a core, or waiting for one.
    pub runnable: bool,
}

pub(super) struct Children {
    /// The id of the running launcher, which on Unix is also that of its process group.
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
        let supervisor = Self {
            children: Arc::new(Mutex::new(children)),
            this_program: std::env::current_exe()?,
            scratch: ScratchDir::new(&std::path::absolute(std::env::temp_dir())?)?,
        };
        #[cfg(unix)]
        unix::install(supervisor.children.clone(), supervisor.scratch().into())?;
        Ok(supervisor)
    }

    /// A folder that is removed when the race ends, also by a signal.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Starts a launcher.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut children = self.lock();
        command.spawn().inspect(|child| children.leader = Some(child.id()))
    }

    /// What the program and its descendants are using now.
    pub fn usage(&self) -> Usage {
        let processes = processes();
        let (mut children, launcher) = {
            let children = self.lock();
            (children.find(processes.as_ref()), children.leader)
        };
        children.retain(|process| Some(process.pid().as_u32()) != launcher);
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
        lock(&self.children)
    }
}

pub(super) fn lock(children: &Mutex<Children>) -> MutexGuard<'_, Children> {
    children.lock().expect("nothing panics while it holds the list of processes")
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

    pub(super) fn clean_up(&mut self) {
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
