//! Keeps track of running programs, so that neither they nor their offspring are left behind.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A child is waited for only as it leaves this list. Until then no other process can get its
/// id, so a signal cannot reach a stranger.
static RUNNING: Mutex<Running> = Mutex::new(Running {
    children: Vec::new(),
    is_closed: false,
});

struct Running {
    children: Vec<Child>,
    is_closed: bool,
}

fn running() -> MutexGuard<'static, Running> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every running [`Program`](super::Program), and lets no other start.
///
/// Programs run apart from the terminal's Ctrl-C, and [`std::process::exit`] drops nothing. So
/// call this from a Ctrl-C handler, on the way out.
pub(crate) fn end_all() {
    let mut running = running();
    running.is_closed = true;

    for child in running.children.drain(..) {
        end(child);
    }
}

/// A program and the processes that it starts. They end when this is dropped.
#[derive(Debug)]
pub(super) struct Family {
    id: Option<u32>,
}

pub(super) type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);

        let mut running = running();
        if running.is_closed {
            return Err(io::ErrorKind::Interrupted.into());
        }

        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let id = Some(child.id());

        running.children.push(child);
        Ok((Self { id }, pipes))
    }

    /// The processes that descend from the program now, where the system tells.
    pub(super) fn offspring(&self) -> Offspring {
        self.id.map(Offspring::of).unwrap_or_default()
    }

    /// Ends them all. Gives the program's status, unless it was ended before.
    pub(super) fn end(&mut self) -> Option<ExitStatus> {
        let id = self.id.take()?;
        let mut running = running();
        let place = running.children.iter().position(|child| child.id() == id)?;

        end(running.children.swap_remove(place))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

fn end(mut child: Child) -> Option<ExitStatus> {
    let offspring = Offspring::of(child.id());

    // These fail only for processes that are gone already.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    offspring.end();

    child.wait().ok()
}

/// Descendants, found by parentage: wrappers such as `timeout` leave the process group.
///
/// Each is held by a handle, which stays true to its process even if the id is used again.
#[derive(Debug, Default)]
pub(super) struct Offspring {
    #[cfg(target_os = "linux")]
    handles: Vec<std::os::fd::OwnedFd>,
}

#[cfg(target_os = "linux")]
impl Offspring {
    fn of(ancestor: u32) -> Self {
        use rustix::process::{Pid, PidfdFlags, pidfd_open};

        let mut handles = Vec::new();
        let mut parents = vec![ancestor as i32];

        while let Some(parent) = parents.pop() {
            let threads = std::fs::read_dir(format!("/proc/{parent}/task"));

            for thread in threads.into_iter().flatten().flatten() {
                let ids = std::fs::read_to_string(thread.path().join("children"));

                for id in ids
                    .unwrap_or_default()
                    .split_whitespace()
                    .flat_map(str::parse)
                {
                    let open = |pid| pidfd_open(pid, PidfdFlags::empty()).ok();
                    handles.extend(Pid::from_raw(id).and_then(open));
                    parents.push(id);
                }
            }
        }
        Self { handles }
    }

    pub(super) fn end(&self) {
        for handle in &self.handles {
            let _ = rustix::process::pidfd_send_signal(handle, rustix::process::Signal::KILL);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Offspring {
    fn of(_ancestor: u32) -> Self {
        Self::default()
    }

    pub(super) fn end(&self) {}
}
