//! Printing. Colour goes through `anstream`, which drops it for pipes and for NO_COLOR.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

pub(crate) use crate::game::text::{counted, harmless, with_commas as count};

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const UNSURE: Style = AnsiColor::Yellow.on_default().bold();

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Like `println!`, but it does not panic. See [`unless_closed`].
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        $crate::cli::output::unless_closed(writeln!(anstream::stdout(), $($text)*))
    }};
}

/// A line on standard error. If that is closed, nobody is left to tell.
macro_rules! note {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(anstream::stderr(), $($text)*);
    }};
}

pub(crate) use note;
pub(crate) use say;

/// A closed pipe is no error: the command goes on, to save its work and give its true exit code.
pub(crate) fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        other => other,
    }
}

/// Whether a reader such as `head` has seen enough. A command that could go on for ever asks this.
pub(crate) fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

pub(crate) fn json(object: &impl serde::Serialize) -> io::Result<()> {
    unless_closed(writeln!(io::stdout(), "{}", json_line(object)))
}

/// JSON with every control character escaped, also those from U+007F on, which JSON allows.
pub(crate) fn json_line(object: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(object).expect("every key of a result is a text");
    if !json.contains(char::is_control) {
        return json;
    }

    let escaped = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(escaped).collect()
}

/// A path that is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

/// `4,520 positions`.
pub(crate) fn positions(number: u64) -> String {
    counted(number, "position")
}

/// A share from 0 to 1 as a percentage: `91.64%`. Only none is 0%, and only all is 100%.
pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        tiny if tiny > 1e-9 && tiny < 0.005 => "<0.01%".into(),
        most if most > 99.995 && most < 100.0 - 1e-9 => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 120.0 => format!("{seconds:.1} s"),
        seconds => format!("{:.1} min", seconds / 60.0),
    }
}

/// A progress bar on standard error, or a spinner if the length is unknown. It shows only in a
/// terminal, and clears itself when dropped.
pub(crate) fn progress_bar(length: Option<u64>) -> ProgressBar {
    let bar = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    let template = match length {
        Some(_) => "{elapsed:>4} {bar:24} {wide_msg}",
        None => "{elapsed:>4} {spinner} {wide_msg}",
    };

    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(150));
    }
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}
