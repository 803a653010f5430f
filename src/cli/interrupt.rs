//! Ctrl-C and its kin, for commands that have work to save or a child process to end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use crate::limits::Stop;

use super::Exit;

/// One request to end can arrive twice: `timeout` signals the process, and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(500);

static STOP: LazyLock<Stop> = LazyLock::new(Stop::default);

/// Whether the command looks at the switch, and so may be left to end by itself.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// The switch that Ctrl-C throws once [`catch`] was called.
pub(crate) fn stop() -> Stop {
    STOP.clone()
}

/// From now on Ctrl-C or a polite kill only asks the work to stop. A later one exits at once.
pub(crate) fn catch() {
    IS_CAUGHT.store(true, Ordering::Relaxed);
    watch();
}

/// From now on Ctrl-C or a polite kill ends all `exec:` players. Without [`catch`] it then exits,
/// even if the command is waiting for input.
pub(crate) fn watch() {
    static WATCHING: Once = Once::new();
    let mut first_request = None;

    let end = move || {
        let is_repeated = first_request.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST;

        STOP.request();
        crate::player::exec::end_all();

        if is_repeated || !IS_CAUGHT.load(Ordering::Relaxed) {
            crate::formats::store::Lock::release_all();
            std::process::exit(Exit::Interrupted as i32);
        }
    };
    WATCHING.call_once(|| on_request_to_end(end));
}

#[cfg(unix)]
fn on_request_to_end(mut end: impl FnMut() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    // The last four come from a closed terminal or a job scheduler, and `nohup` says to ignore one.
    let optional = [SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU].into_iter();
    let wanted = [SIGINT, SIGQUIT, SIGTERM].into_iter();
    let wanted = wanted.chain(optional.filter(|&signal| !is_ignored(signal)));

    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        std::thread::spawn(move || signals.forever().for_each(|_| end()));
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe function reads a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn on_request_to_end(end: impl FnMut() + Send + 'static) {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(end);
}
