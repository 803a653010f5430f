//! A child process that is written to and read from a line at a time, and never waited on for ever.

use std::io::Write;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{self, Offspring};
use super::launch::{Launch, StartError};
use super::pipe::{Output, drain};
use crate::limits::Deadline;

/// The most that a program may print for one answer.
pub(super) const MAX_ANSWER_BYTES: usize = 4096;

/// How much of the end of its standard error is kept.
const STDERR_BYTES: usize = 2048;

/// How long a program gets to finish by itself once its input has ended.
pub(super) const GRACE: Duration = Duration::from_millis(500);

/// How often a wait looks at the clock and the stop switch.
const TICK: Duration = Duration::from_millis(10);

/// Why no line came.
pub(crate) enum Silence {
    Closed,
    Flood,
    Late,
}

#[derive(Debug)]
pub(crate) struct Process {
    /// It is gone once the program was ended.
    id: Option<u32>,
    offspring: Offspring,
    input: Option<std::process::ChildStdin>,
    output: Output,
    unread: Vec<u8>,
    stderr: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    pub(crate) fn start(launch: &Launch, shows_stderr: bool) -> Result<Self, StartError> {
        let mut command = launch.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        if !shows_stderr {
            command.stderr(Stdio::piped());
        }

        let (id, (input, stdout, stderr_pipe)) =
            family::spawn(&mut command).map_err(|cause| StartError::Refused {
                program: command.get_program().to_string_lossy().into_owned(),
                cause,
            })?;

        let stderr = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&stderr);
        drain(stderr_pipe, move |bytes| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.extend(bytes);

            let excess = kept.len().saturating_sub(STDERR_BYTES);
            kept.drain(..excess);
            true
        });

        Ok(Self {
            id: Some(id),
            offspring: Offspring::default(),
            input,
            output: Output::new(stdout),
            unread: Vec::new(),
            stderr,
        })
    }

    /// Only one short request is on its way at a time, so this does not block. If the program has
    /// gone, the next read finds that out.
    pub(crate) fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{lines}\n").as_bytes());
        }
    }

    /// The next line that is not blank, trimmed. It may end in CR, LF or both.
    pub(crate) fn read_line(&mut self, deadline: &Deadline) -> Result<String, Silence> {
        loop {
            if let Some(line) = self.take_line() {
                return Ok(line);
            }
            if self.unread.len() > MAX_ANSWER_BYTES {
                return Err(Silence::Flood);
            }
            deadline.check().map_err(|_| Silence::Late)?;

            self.unread
                .extend(self.output.read(TICK).ok_or(Silence::Closed)?);
        }
    }

    fn take_line(&mut self) -> Option<String> {
        let start = self.unread.len() - self.unread.trim_ascii_start().len();
        let length = self.unread[start..]
            .iter()
            .position(|byte| b"\r\n".contains(byte))?;
        let line: Vec<u8> = self.unread.drain(..=start + length).collect();

        Some(text_of(&line))
    }

    /// What has come from the program and is still unread, after waiting up to `patience` for some.
    pub(super) fn unread(&mut self, patience: Duration) -> String {
        if self.unread.trim_ascii().is_empty() {
            self.unread
                .extend(self.output.read(patience).unwrap_or_default());
        }
        text_of(&self.unread)
    }

    /// The whole lines that are still unread, after waiting up to `patience` for some.
    pub(super) fn take_waiting_lines(&mut self, patience: Duration) -> Vec<String> {
        self.unread(patience);
        std::iter::from_fn(|| self.take_line()).collect()
    }

    /// Tells the program that no more positions will come.
    pub(super) fn close_input(&mut self) {
        if self.input.is_some() {
            // Once the program has left, nothing shows whose children these were.
            self.offspring = self.id.map(Offspring::of).unwrap_or_default();
            self.input = None;
        }
    }

    /// Ends the program and all that it started. Gives its status, the first time.
    pub(crate) fn end(&mut self) -> Option<ExitStatus> {
        let status = self.id.take().and_then(family::end);
        self.offspring.end();
        self.input = None;
        status
    }

    /// Waits a moment for the program to close its standard error, as it does when it exits.
    pub(super) fn await_last_words(&self) {
        let started = Instant::now();

        while Arc::strong_count(&self.stderr) > 1 && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The end of what the program wrote to its standard error.
    pub(crate) fn stderr(&self) -> String {
        text_of(&self.stderr.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A program may have something to save. Its output closes when it is done.
        if self.input.is_some() {
            self.close_input();

            let end = Instant::now() + GRACE;
            while let Some(left) = end.checked_duration_since(Instant::now())
                && self.output.read(left).is_some()
            {}
        }
        self.end();
    }
}

/// Some runtimes start their output with a byte order mark.
fn text_of(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    text.trim_start_matches('\u{feff}').trim().to_owned()
}
