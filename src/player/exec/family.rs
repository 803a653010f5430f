//! Keeps track of running programs, so that neither they nor their offspring are left behind.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Mutex;

use crate::limits::locked;

/// A child is waited for only as it leaves this list. Until then no other process can get its
/// id, so a signal cannot reach a stranger. Once the list is gone, no program may start.
static RUNNING: Mutex<Option<Vec<Child>>> = Mutex::new(Some(Vec::new()));

/// Ends every running program, and lets no other start.
///
/// Programs run apart from the terminal's Ctrl-C, and [`std::process::exit`] drops nothing. So
/// call this from a Ctrl-C handler, on the way out.
pub(crate) fn end_all() {
    let mut running = locked(&RUNNING);
    for child in running.take().unwrap_or_default() {
        kill(child);
    }
}

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// Starts a program in a process group of its own, and gives its id.
pub(super) fn spawn(command: &mut Command) -> io::Result<(u32, Pipes)> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);

    let mut running = locked(&RUNNING);
    let children = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    let child = children.push_mut(command.spawn()?);

    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    Ok((child.id(), pipes))
}

/// Ends a program and the processes that it started, and gives its status.
pub(super) fn end(id: u32) -> Option<ExitStatus> {
    let mut running = locked(&RUNNING);
    let children = running.as_mut()?;
    let place = children.iter().position(|child| child.id() == id)?;

    kill(children.swap_remove(place))
}

fn kill(mut child: Child) -> Option<ExitStatus> {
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
#[derive(Default)]
pub(super) struct Offspring {
    #[cfg(target_os = "linux")]
    handles: Vec<std::os::fd::OwnedFd>,
}

#[cfg(target_os = "linux")]
impl Offspring {
    pub(super) fn of(ancestor: u32) -> Self {
        use rustix::process::{Pid, PidfdFlags, pidfd_open};

        let mut handles = Vec::new();
        let mut parents = vec![ancestor as i32];

        while let Some(parent) = parents.pop() {
            let threads = std::fs::read_dir(format!("/proc/{parent}/task"));

            for thread in threads.into_iter().flatten().flatten() {
                let ids = std::fs::read_to_string(thread.path().join("children"));
                let ids = ids.unwrap_or_default();

                for id in ids.split_whitespace().flat_map(str::parse) {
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
    pub(super) fn of(_ancestor: u32) -> Self {
        Self::default()
    }

    pub(super) fn end(&self) {}
}
