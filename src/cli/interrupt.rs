//! Ctrl-C, for commands that have work to save or a child process to end.

use std::sync::OnceLock;

use dooz::limits::Stop;

use super::Exit;

static STOP: OnceLock<Stop> = OnceLock::new();

/// The switch that Ctrl-C throws once [`catch`] was called.
pub(crate) fn stop() -> Stop {
    STOP.get_or_init(Stop::default).clone()
}

/// From now on Ctrl-C or a polite kill only asks the work to stop. A second one exits at once.
pub(crate) fn catch() {
    let stop = stop();

    // This fails only if the handler is in place already.
    let _ = ctrlc::set_handler(move || {
        if stop.is_requested() {
            std::process::exit(Exit::Interrupted as i32);
        }
        stop.request();
    });
}
