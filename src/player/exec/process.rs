//! A child process that is written to and read from a line at a time, and never waited on for ever.

use std::io::{ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{self, Offspring};
use super::fault::{Fault, FaultKind, MAX_ANSWER_BYTES, Symptom};
use super::launch::{Launch, StartError};
use crate::limits::{Deadline, Limits, locked};

const BUFFER_BYTES: usize = 4096;

const STDERR_BYTES: usize = 2048;

/// How long a program gets to finish by itself once its input has ended.
pub(super) const GRACE: Duration = Duration::from_millis(500);

/// How often a wait looks at the clock and the stop switch.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Process {
    /// It is gone once the program was ended.
    id: Option<u32>,
    pub(super) is_host: bool,
    /// What the awaited answer may take, and its running clock.
    pub(super) limits: Limits,
    pub(super) deadline: Deadline,
    offspring: Offspring,
    input: Option<ChildStdin>,
    output: Output,
    unread: Vec<u8>,
    stderr: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    pub(super) fn start(launch: &Launch, shows_stderr: bool) -> Result<Self, StartError> {
        let mut command = launch.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        if !shows_stderr {
            command.stderr(Stdio::piped());
        }

        let program = command.get_program().display().to_string();
        let (id, (input, stdout, stderr_pipe)) =
            family::spawn(&mut command).map_err(|cause| StartError::Refused(program, cause))?;

        let stderr = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&stderr);
        drain(stderr_pipe, move |bytes| {
            let mut kept = locked(&kept);
            kept.extend(bytes);

            let excess = kept.len().saturating_sub(STDERR_BYTES);
            kept.drain(..excess);
            true
        });

        Ok(Self {
            id: Some(id),
            is_host: launch.is_host,
            limits: Limits::default(),
            deadline: Limits::default().start(),
            offspring: Offspring::default(),
            input,
            output: Output::new(stdout),
            unread: Vec::new(),
            stderr,
        })
    }

    /// Starts the clock for all that is read from now on.
    pub(super) fn allow(&mut self, limits: Limits) {
        (self.deadline, self.limits) = (limits.start(), limits);
    }

    /// Only one short request is on its way at a time, so this does not block. If the program has
    /// gone, the next read finds that out.
    pub(super) fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{lines}\n").as_bytes());
        }
    }

    /// The next line that is not blank, trimmed. It may end in CR, LF or both. If none comes: what
    /// that is at first sight, with the unfinished line that came before it.
    pub(super) fn read_line(&mut self) -> Result<String, Symptom> {
        let kind = loop {
            if let Some(line) = self.take_line() {
                return Ok(line);
            } else if self.unread.len() > MAX_ANSWER_BYTES {
                break FaultKind::Flood;
            } else if self.deadline.check().is_err() {
                break FaultKind::TimedOut;
            }

            let Some(bytes) = self.output.read(TICK) else {
                self.await_last_words();
                break FaultKind::Ended;
            };
            self.unread.extend(bytes);
        };
        Err((kind, self.unread(Duration::ZERO)))
    }

    fn take_line(&mut self) -> Option<String> {
        let start = self.unread.len() - self.unread.trim_ascii_start().len();
        let is_line_end = |byte: &u8| b"\r\n".contains(byte);
        let length = self.unread[start..].iter().position(is_line_end)?;
        let line: Vec<u8> = self.unread.drain(..=start + length).collect();

        Some(text_of(&line))
    }

    /// What has come from the program and is still unread, after waiting up to `timeout` for some.
    pub(super) fn unread(&mut self, timeout: Duration) -> String {
        if self.unread.trim_ascii().is_empty() {
            let bytes = self.output.read(timeout);
            self.unread.extend(bytes.unwrap_or_default());
        }
        text_of(&self.unread)
    }

    /// The whole lines that are still unread, after waiting up to `timeout` for some.
    pub(super) fn take_waiting_lines(&mut self, timeout: Duration) -> Vec<String> {
        self.unread(timeout);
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

    /// Ends the program, and adds to its fault how it went and its last words.
    pub(super) fn end_at(&mut self, fault: &mut Fault) {
        fault.status = self.end().filter(is_own_doing);
        self.await_last_words();
        fault.stderr = self.stderr();
    }

    /// Ends the program and all that it started. Gives its status, the first time.
    fn end(&mut self) -> Option<ExitStatus> {
        let status = self.id.take().and_then(family::end);
        self.offspring.end();
        self.input = None;
        status
    }

    /// Waits a moment for the program to close its standard error, as it does when it exits.
    fn await_last_words(&self) {
        let started = Instant::now();

        while Arc::strong_count(&self.stderr) > 1 && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub(super) fn stderr(&self) -> String {
        text_of(&locked(&self.stderr))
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

/// Whether a status is the program's own, and not the mark of our ending it.
fn is_own_doing(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(status)
        != Some(rustix::process::Signal::KILL.as_raw());

    #[cfg(not(unix))]
    return status.code().is_some();
}

/// A program's standard output, read with a time limit, which the standard library cannot do.
struct Output {
    #[cfg(unix)]
    pipe: Option<ChildStdout>,
    /// Without `poll`, a thread reads. That is slower, as each answer has one more to wake.
    #[cfg(not(unix))]
    chunks: std::sync::mpsc::Receiver<Vec<u8>>,
}

#[cfg(unix)]
impl Output {
    fn new(pipe: Option<ChildStdout>) -> Self {
        Self { pipe }
    }

    /// The bytes that come within `timeout`, which may be none. `None` once the pipe is closed.
    fn read(&mut self, timeout: Duration) -> Option<Vec<u8>> {
        use rustix::event::{PollFd, PollFlags, poll};

        let pipe = self.pipe.as_mut()?;
        let timeout = timeout.try_into().ok()?;

        match poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&timeout)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => Some(Vec::new()),
            Ok(_) => read_some(pipe),
            Err(_) => None,
        }
    }
}

#[cfg(not(unix))]
impl Output {
    fn new(pipe: Option<ChildStdout>) -> Self {
        // The channel is short, so a flood stalls the program and does not fill our memory.
        let (sender, chunks) = std::sync::mpsc::sync_channel(4);
        drain(pipe, move |bytes| sender.send(bytes).is_ok());

        Self { chunks }
    }

    fn read(&mut self, timeout: Duration) -> Option<Vec<u8>> {
        match self.chunks.recv_timeout(timeout) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => Some(Vec::new()),
            result => result.ok(),
        }
    }
}

/// Hands all that comes through `pipe` to `take`, on a new thread, for as long as it agrees.
fn drain(
    pipe: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(Vec<u8>) -> bool + Send + 'static,
) {
    if let Some(mut pipe) = pipe {
        thread::spawn(move || while read_some(&mut pipe).is_some_and(&mut take) {});
    }
}

fn read_some(pipe: &mut impl Read) -> Option<Vec<u8>> {
    let mut buffer = [0; BUFFER_BYTES];

    match pipe.read(&mut buffer) {
        Ok(length) if length > 0 => Some(buffer[..length].to_vec()),
        Err(error) if error.kind() == ErrorKind::Interrupted => Some(Vec::new()),
        _ => None,
    }
}
