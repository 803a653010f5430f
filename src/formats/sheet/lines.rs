//! From bytes to text, whole or as numbered lines of bounded length. It is UTF-8, or what a
//! byte-order mark says, and every line ends in a line feed.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::clean::without_colour;
use crate::formats::ReadError;

/// The most bytes in the text of one board, and in one row of a file.
pub(crate) const MAX_BYTES: usize = 65_536;

/// A line that is too long is passed over, but only for this many bytes.
const MAX_SKIPPED_BYTES: usize = 1 << 30;

/// The most lines in one quoted field. A stray quote must not swallow the rest of the file.
const MAX_QUOTED_LINES: usize = 40;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// What stands in the text for bytes that are not of its encoding.
pub(crate) const LOST_LETTER: char = char::REPLACEMENT_CHARACTER;

const PACKED: &str = "it is a workbook or an archive, not text: unpack it, or save it as CSV";
const BINARY: &str =
    "it is not a text file, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// Reads `input` to its end as UTF-8, or as its byte-order mark says, with `\n` for each line end.
pub fn text(mut input: impl Read, max_bytes: u64) -> Result<String, ReadError> {
    Ok(decode(&bytes(&mut input, max_bytes)?, UTF_8))
}

pub(crate) fn bytes(input: &mut dyn Read, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    (input.take(max_bytes.saturating_add(1))).read_to_end(&mut bytes)?;

    if bytes.len() as u64 > max_bytes {
        let limit = match max_bytes.trailing_zeros() {
            20..64 => format!("{} MB", max_bytes >> 20),
            _ => format!("{max_bytes} bytes"),
        };
        return Err(ReadError::Text(format!("it passes the limit of {limit}")));
    }
    ensure_text(&bytes).map(|()| bytes)
}

/// A byte-order mark overrules `encoding`.
pub(crate) fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Turns CR and CR LF into LF, without waiting to see what follows a CR.
struct LineFeeds<'a> {
    input: Box<dyn Read + 'a>,
    is_after_return: bool,
}

impl Read for LineFeeds<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut kept) = (self.input.read(buffer)?, 0);
        if !self.is_after_return && !buffer[..count].contains(&b'\r') {
            return Ok(count);
        }

        for index in 0..count {
            let byte = buffer[index];
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(byte != b'\n' || !self.is_after_return);
            self.is_after_return = byte == b'\r';
        }

        // To return nothing would announce the end.
        if kept == 0 && count > 0 {
            return self.read(buffer);
        }
        Ok(kept)
    }
}

fn ensure_text(start: &[u8]) -> Result<(), ReadError> {
    let reason = match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => PACKED,
        [0, ..] | [_, 0, ..] | [_, _, 0, 0, ..] => BINARY,
        [0x89, b'P', b'N', b'G', ..] | [0x7f, b'E', b'L', b'F', ..] => BINARY,
        _ => return Ok(()),
    };
    Err(ReadError::Text(reason.into()))
}

/// One row of a file. A quoted field may carry it over several lines.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Where the row starts, counted from 1.
    pub(crate) number: u64,
    /// The text, or `None` if it is longer than [`MAX_BYTES`].
    pub(crate) text: Option<String>,
}

pub(crate) struct Lines<'a> {
    input: BufReader<LineFeeds<'a>>,
    put_back: VecDeque<Line>,
    count: u64,
    /// A terminal would wait again if it were asked after its end.
    has_ended: bool,
}

impl Line {
    /// The text, which is empty if it is too long.
    pub(crate) fn as_str(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether the line is empty, a row of bare separators, a comment or a declaration.
    pub(crate) fn is_filler(&self) -> bool {
        const BROKEN_CELLS: [&str; 5] = ["#N/A", "#DIV/", "#VALUE!", "#REF!", "#NAME?"];
        const STARTS: [&str; 6] = ["//", "```", "sep=", "@relation", "@attribute", "@data"];

        let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}');
        let text = self.as_str().trim_start_matches(is_padding);
        let starts_with = |word: &&str| {
            (text.get(..word.len())).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };

        match text.bytes().next() {
            None | Some(b'%') => self.text.is_some(),
            Some(b'#') => !BROKEN_CELLS.iter().any(starts_with),
            _ => STARTS.iter().any(starts_with),
        }
    }
}

impl<'a> Lines<'a> {
    pub(crate) fn new(mut input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        ensure_text(&start)?;

        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(input));
        let input = LineFeeds {
            input: Box::new(decoded),
            is_after_return: false,
        };

        Ok(Self {
            input: BufReader::with_capacity(MAX_BYTES, input),
            put_back: VecDeque::new(),
            count: 0,
            has_ended: false,
        })
    }

    /// Whether all that has arrived was read, so that asking for more may mean waiting.
    pub(crate) fn is_drained(&self) -> bool {
        self.put_back.is_empty() && self.input.buffer().is_empty()
    }

    pub(crate) fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        lines.rev().for_each(|line| self.put_back.push_front(line));
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        match self.next_alone()? {
            Some(first) if opens_quote(first.as_str()) && !first.is_filler() => self
                .join(first, MAX_QUOTED_LINES, &mut closes_quote)
                .map(Some),
            line => Ok(line),
        }
    }

    /// Adds lines to `first` until `is_last` says yes to one. If it says no, or nothing within
    /// `limit` lines, `first` comes back alone.
    pub(crate) fn join(
        &mut self,
        first: Line,
        limit: usize,
        is_last: &mut dyn FnMut(&str) -> Option<bool>,
    ) -> Result<Line, ReadError> {
        let mut joined = first.as_str().to_owned();
        let (mut taken, mut answer) = (Vec::new(), None);

        while answer.is_none()
            && taken.len() < limit
            && let Some(line) = self.next_alone()?
        {
            joined.extend(["\n", line.as_str()]);
            answer = match &line.text {
                Some(text) if joined.len() <= MAX_BYTES => is_last(text),
                _ => Some(false),
            };
            taken.push(line);
        }

        if answer == Some(true) {
            let text = Some(joined);
            return Ok(Line { text, ..first });
        }
        self.put_back(taken.into_iter());
        Ok(first)
    }

    fn next_alone(&mut self) -> Result<Option<Line>, ReadError> {
        if self.has_ended || !self.put_back.is_empty() {
            return Ok(self.put_back.pop_front());
        }

        let mut bytes = Vec::new();
        let mut input = (&mut self.input).take(MAX_BYTES as u64 + 1);
        input.read_until(b'\n', &mut bytes)?;
        let is_whole = bytes.pop_if(|last| *last == b'\n').is_some();

        self.count += 1;
        let number = self.count;

        if bytes.len() > MAX_BYTES {
            input.set_limit(MAX_SKIPPED_BYTES as u64);
            return match input.skip_until(b'\n')? {
                MAX_SKIPPED_BYTES => Err(ReadError::Text(format!(
                    "line {number} does not end: put each row on a line of its own"
                ))),
                _ => Ok(Some(Line { number, text: None })),
            };
        }
        self.has_ended = !is_whole;

        // Text may hold a stray zero byte. A program or a picture starts with many.
        if number == 1 && bytes.iter().filter(|&&byte| byte == 0).count() > 4 {
            return Err(ReadError::Text(BINARY.into()));
        }

        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());

        // Files that were joined end to end keep their byte-order marks.
        if text.starts_with('\u{feff}') || text.contains('\u{1b}') {
            text = without_colour(text.trim_start_matches('\u{feff}'));
        }
        let text = (is_whole || !text.is_empty()).then_some(text);
        Ok(text.is_some().then_some(Line { number, text }))
    }
}

/// Whether the line's last field starts with a quote that it does not close.
fn opens_quote(line: &str) -> bool {
    let starts_field = |(before, _): (&str, _)| before.is_empty() || before.ends_with(SEPARATORS);

    line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
        && (line.replace("\"\"", "").rsplit_once('"')).is_some_and(starts_field)
}

/// Whether the line ends a quoted field and its row, or else shows that the quote was a stray.
fn closes_quote(line: &str) -> Option<bool> {
    let line = line.replace("\"\"", "");
    let (_, after) = line.split_once('"')?;

    (!opens_quote(after)).then(|| after.trim().is_empty() || after.starts_with(SEPARATORS))
}
