//! Reading a program's output with a time limit, which the standard library cannot do.

use std::io::{ErrorKind, Read};
use std::process::ChildStdout;
use std::time::Duration;

const BUFFER_BYTES: usize = 4096;

/// A program's standard output.
#[derive(Debug)]
pub(super) struct Output {
    #[cfg(unix)]
    pipe: Option<ChildStdout>,
    /// Without `poll`, a thread reads. That is slower, as each answer has one more to wake.
    #[cfg(not(unix))]
    chunks: std::sync::mpsc::Receiver<Vec<u8>>,
}

#[cfg(unix)]
impl Output {
    pub(super) fn new(pipe: Option<ChildStdout>) -> Self {
        Self { pipe }
    }

    /// The bytes that come within `patience`, which may be none. `None` once the pipe is closed.
    pub(super) fn read(&mut self, patience: Duration) -> Option<Vec<u8>> {
        use rustix::event::{PollFd, PollFlags, poll};

        let pipe = self.pipe.as_mut()?;
        let timeout = patience.try_into().ok()?;

        match poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&timeout)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => Some(Vec::new()),
            Ok(_) => read_some(pipe),
            Err(_) => None,
        }
    }
}

#[cfg(not(unix))]
impl Output {
    pub(super) fn new(pipe: Option<ChildStdout>) -> Self {
        // The channel is short, so a flood stalls the program and does not fill our memory.
        let (sender, chunks) = std::sync::mpsc::sync_channel(4);
        drain(pipe, move |bytes| sender.send(bytes).is_ok());

        Self { chunks }
    }

    pub(super) fn read(&mut self, patience: Duration) -> Option<Vec<u8>> {
        match self.chunks.recv_timeout(patience) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => Some(Vec::new()),
            result => result.ok(),
        }
    }
}

/// Hands all that comes through `pipe` to `take`, on a new thread, for as long as it agrees.
pub(super) fn drain(
    pipe: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(Vec<u8>) -> bool + Send + 'static,
) {
    if let Some(mut pipe) = pipe {
        std::thread::spawn(move || while read_some(&mut pipe).is_some_and(&mut take) {});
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
