//! Ctrl-C, for commands that have work to save or a child process to end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use dooz::limits::Stop;

use super::Exit;

static STOP: OnceLock<Stop> = OnceLock::new();

/// Whether the command looks at the switch, and so may be left to end by itself.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// The switch that Ctrl-C throws once [`catch`] was called.
pub(crate) fn stop() -> Stop {
    STOP.get_or_init(Stop::default).clone()
}

/// From now on Ctrl-C or a polite kill only asks the work to stop. A second one exits at once.
pub(crate) fn catch() {
    IS_CAUGHT.store(true, Ordering::Relaxed);
    watch();
}

/// From now on Ctrl-C or a polite kill ends all `exec:` players. Without [`catch`] it then exits,
/// even if the command is waiting for input.
pub(crate) fn watch() {
    let stop = stop();

    // This fails only if the handler is in place already.
    let _ = ctrlc::set_handler(move || {
        let exits_now = stop.is_requested() || !IS_CAUGHT.load(Ordering::Relaxed);

        stop.request();
        dooz::player::exec::end_all();

        if exits_now {
            std::process::exit(Exit::Interrupted as i32);
        }
    });
}
