//! The program at the other end of the pipes, which is heard even while the engine thinks.
//!
//! A script sends a whole session at once, and its `END` must not cut the answers short. A manager
//! sends `END` in the middle of a search, and means now. They differ only in the pause before it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

use super::info::Info;
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::limits::Stop;
use crate::player::exec::gomocup::first_word;

pub(super) const MAX_LINE_BYTES: usize = 4096;

/// During a search, so many lines are read ahead.
const MAX_WAITING: usize = 1000;

/// Lines with less time between them count as sent together.
const PAUSE: Duration = Duration::from_millis(25);

/// How often the input is looked at during a search.
const GLANCE: Duration = Duration::from_millis(4);

/// Passes a line to the manager, from within a search.
pub(super) type Say<'a> = &'a (dyn Fn(String) + Sync);

pub(super) struct Line {
    /// From 1.
    pub(super) number: u64,
    pub(super) text: String,
    /// The first word, in capitals. A line that is too long has none, unless it wants no answer.
    pub(super) word: String,
    pub(super) is_too_long: bool,
    /// When it was sent, on a clock that runs only while we wait for input.
    sent: Duration,
}

impl Line {
    fn new(number: u64, bytes: Vec<u8>, sent: Duration) -> Self {
        let is_too_long = bytes.len() > MAX_LINE_BYTES;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        let word = first_word(text).0.to_ascii_uppercase();
        let is_heard = !is_too_long || word == "INFO";

        Self {
            number,
            text: text.into(),
            word: if is_heard { word } else { String::new() },
            is_too_long,
            sent,
        }
    }

    /// What follows the first word.
    pub(super) fn rest(&self) -> &str {
        first_word(&self.text).1
    }
}

pub(super) struct Manager<'a> {
    lines: Receiver<io::Result<Line>>,
    /// What came during a search, and is obeyed after it.
    waiting: VecDeque<io::Result<Line>>,
    /// When the line was sent that is being obeyed.
    asked: Duration,
    output: &'a mut dyn Write,
    /// Once the talk is over, nothing more is heard or said.
    pub(super) ending: Option<io::Result<()>>,
}

impl<'a> Manager<'a> {
    pub(super) fn new(input: impl Read + Send + 'static, output: &'a mut dyn Write) -> Self {
        let (sender, lines) = mpsc::sync_channel(MAX_WAITING);

        // Nobody waits for this thread, since a read cannot be called off.
        thread::spawn(move || read_lines(input, &sender).or_else(|it| sender.send(Err(it))));
        Self {
            lines,
            waiting: VecDeque::new(),
            asked: Duration::ZERO,
            output,
            ending: None,
        }
    }

    /// The next line, until `END`.
    pub(super) fn hear(&mut self) -> Option<Line> {
        if self.ending.is_some() {
            return None;
        }
        let next = (self.waiting.pop_front()).or_else(|| self.lines.recv().ok())?;
        let line = next.map_err(|fault| self.ending = Some(Err(fault))).ok()?;

        self.asked = line.sent;
        (line.word != "END").then_some(line)
    }

    pub(super) fn say(&mut self, text: &str) {
        if self.ending.is_none() && !text.is_empty() {
            let written = self.output.write_all(format!("{text}\n").as_bytes());
            self.ending = written.and_then(|()| self.output.flush()).err().map(Err);
        }
    }

    /// Runs a search whose clock was `started`, and gives it the time that the manager allows.
    pub(super) fn attend<T: Send>(
        &mut self,
        engine: &mut Engine,
        info: &Info,
        started: Instant,
        search: impl Fn(&mut Engine, SearchLimits, Say) -> T + Sync,
    ) -> T {
        let mut allowed = self.allowed(info);

        loop {
            let (planned, stop) = (allowed, Stop::default());
            let limits = info.limits(planned, started.elapsed());
            let (sender, reports) = mpsc::channel();
            engine.stop = stop.clone();

            let result = thread::scope(|scope| {
                let say = move |report| drop(sender.send(report));
                let searcher = scope.spawn(|| search(engine, limits, &{ say }));

                loop {
                    match reports.recv_timeout(GLANCE) {
                        Ok(report) => self.say(&report),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => return searcher.join(),
                    }
                    allowed = self.allowed(info);
                    if started.elapsed() >= allowed {
                        stop.request();
                    }
                }
            });

            // If there is more time than was planned for, another search builds on this one.
            let result = result.unwrap_or_else(|cause| panic::resume_unwind(cause));
            if allowed <= planned {
                return result;
            }
        }
    }

    /// The time for the present move, by `info` and by the lines that have come since.
    fn allowed(&mut self, info: &Info) -> Duration {
        let room = MAX_WAITING - self.waiting.len();
        self.waiting.extend(self.lines.try_iter().take(room));

        let (mut info, mut is_stopped) = (info.clone(), false);
        let mut next_request = None;

        for line in self.waiting.iter().flatten() {
            let is_after = |request| line.sent > request + PAUSE;

            match line.word.as_str() {
                "END" if is_after(next_request.unwrap_or(self.asked)) => {
                    self.ending.get_or_insert(Ok(()));
                }
                "END" => break,
                "YXSTOP" | "STOP" => is_stopped |= next_request.is_none() || is_after(self.asked),
                // A bad value is complained of when the line's turn comes.
                "INFO" if next_request.is_none() && is_after(self.asked) => {
                    _ = info.set(line.rest())
                }
                "BEGIN" | "TURN" | "DONE" | "YXNBEST" | "YXSEARCHDEFEND" => {
                    next_request = Some(line.sent);
                }
                _ => {}
            }
        }

        match is_stopped || self.ending.is_some() {
            true => Duration::ZERO,
            false => info.move_time(),
        }
    }
}

/// Sends the lines of `input`, which end in LF, CR or both, for as long as they are wanted.
fn read_lines(input: impl Read, lines: &SyncSender<io::Result<Line>>) -> io::Result<()> {
    let mut input = BufReader::new(input);
    let (mut number, mut sent) = (0, Duration::ZERO);
    let (mut line, mut previous) = (Vec::new(), 0);

    loop {
        let started = Instant::now();
        let chunk = input.fill_buf()?;
        sent += started.elapsed();

        // The input's end closes the last line.
        let count = chunk.len();
        for &byte in if count == 0 { b"\n" } else { chunk } {
            match (mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    number += 1;
                    let line = Line::new(number, mem::take(&mut line), sent);
                    lines.send(Ok(line)).or(Err(io::ErrorKind::BrokenPipe))?;
                }
                _ if line.len() <= MAX_LINE_BYTES => line.push(byte),
                _ => {}
            }
        }
        if count == 0 {
            return Ok(());
        }
        input.consume(count);
    }
}
