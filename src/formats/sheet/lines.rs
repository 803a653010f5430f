//! Numbered lines of bounded length, whatever ends them.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::decode::{self, TextError};
use super::fields::{Quotes, quotes};
use crate::formats::clean::without_colour;

/// The most bytes in the text of one board, and in one row of a file.
pub(in crate::formats) const MAX_BYTES: usize = 65_536;

/// A line that is too long is passed over, but only for this many bytes.
const MAX_SKIPPED_BYTES: usize = 1 << 30;

/// The most lines in one quoted field. A stray quote must not swallow the rest of the file.
const MAX_QUOTED_LINES: usize = 40;

/// One row of a file. A quoted field may carry it over several lines.
#[derive(Clone, Debug)]
pub(in crate::formats) struct Line {
    /// Where the row starts, counted from 1.
    pub(in crate::formats) number: u64,
    /// The text, or `None` if it is longer than [`MAX_BYTES`].
    pub(in crate::formats) text: Option<String>,
}

pub(in crate::formats) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    put_back: VecDeque<Line>,
    count: u64,
    after_carriage_return: bool,
    has_ended: bool,
}

impl Line {
    /// Whether the line is empty, a row of bare separators, a comment, or a table's rule.
    pub(in crate::formats) fn is_filler(&self) -> bool {
        const ARFF_KEYWORDS: [&str; 3] = ["@relation", "@attribute", "@data"];

        let Some(text) = &self.text else {
            return false;
        };
        let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}');
        let text = text.trim_start_matches(is_padding);
        let starts_with = |word: &&str| {
            text.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        };

        match text.bytes().next() {
            None | Some(b'%') => true,
            // `#N/A` and `#DIV/0!` are what a spreadsheet puts in a broken cell.
            Some(b'#') => !["#N/A", "#DIV/", "#VALUE!", "#REF!", "#NAME?"]
                .iter()
                .any(starts_with),
            Some(b'@') => ARFF_KEYWORDS.iter().any(starts_with),
            Some(b'/' | b'`' | b's' | b'S') => ["//", "```", "sep="].iter().any(starts_with),
            _ => false,
        }
    }
}

impl<'a> Lines<'a> {
    pub(in crate::formats) fn new(input: impl Read + 'a) -> Result<Self, TextError> {
        Ok(Self {
            input: BufReader::with_capacity(MAX_BYTES, decode::stream(input)?),
            put_back: VecDeque::new(),
            count: 0,
            after_carriage_return: false,
            has_ended: false,
        })
    }

    /// Whether all that has arrived was read, so that asking for more may mean waiting.
    pub(in crate::formats) fn is_drained(&self) -> bool {
        self.put_back.is_empty() && matches!(self.input.buffer(), [] | [b'\n'])
    }

    /// Makes these lines come next.
    pub(in crate::formats) fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        for line in lines.rev() {
            self.put_back.push_front(line);
        }
    }

    pub(in crate::formats) fn next(&mut self) -> Result<Option<Line>, TextError> {
        let Some(first) = self.next_alone()? else {
            return Ok(None);
        };

        if first.text.as_deref().map(quotes) != Some(Quotes::Open) || first.is_filler() {
            return Ok(Some(first));
        }
        let is_whole = |text: &str| match quotes(text) {
            Quotes::Open => None,
            state => Some(state == Quotes::Closed),
        };
        self.join(first, MAX_QUOTED_LINES, is_whole).map(Some)
    }

    /// Adds lines to `first` until `is_whole` says yes. If it says no, or nothing within `limit`
    /// lines, `first` comes back alone.
    pub(in crate::formats) fn join(
        &mut self,
        first: Line,
        limit: usize,
        mut is_whole: impl FnMut(&str) -> Option<bool>,
    ) -> Result<Line, TextError> {
        let mut joined = first.text.clone().unwrap_or_default();
        let mut taken = Vec::new();

        while taken.len() < limit
            && let Some(line) = self.next_alone()?
        {
            let text = line.text.clone();
            taken.push(line);

            let Some(text) = text.filter(|text| joined.len() + text.len() < MAX_BYTES) else {
                break;
            };
            joined.push('\n');
            joined.push_str(&text);

            match is_whole(&joined) {
                None => {}
                Some(false) => break,
                Some(true) => {
                    return Ok(Line {
                        text: Some(joined),
                        ..first
                    });
                }
            }
        }

        self.put_back(taken.into_iter());
        Ok(first)
    }

    fn next_alone(&mut self) -> Result<Option<Line>, TextError> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }

        let (bytes, length) = self.next_bytes()?;
        if self.has_ended && length == 0 {
            return Ok(None);
        }
        self.count += 1;

        // Text may hold a stray zero byte. A program or a picture starts with many.
        if self.count == 1 && bytes.iter().filter(|&&byte| byte == 0).count() > 4 {
            return Err(TextError::Binary);
        }

        let text = (length <= MAX_BYTES).then(|| {
            let text = decode::text_of(bytes);

            // Files that were joined end to end keep their byte-order marks.
            if text.contains('\u{1b}') || text.starts_with('\u{feff}') {
                without_colour(text.trim_start_matches('\u{feff}')).into_owned()
            } else {
                text
            }
        });
        Ok(Some(Line {
            number: self.count,
            text,
        }))
    }

    /// The next line's bytes, as far as they are within the limit, and its whole length.
    fn next_bytes(&mut self) -> Result<(Vec<u8>, usize), TextError> {
        let mut bytes = Vec::new();
        let mut length = 0;

        while !self.has_ended {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            self.has_ended = buffer.is_empty();

            if std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }

            let end = buffer
                .iter()
                .position(|&byte| matches!(byte, b'\n' | b'\r'));
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            length += piece.len();

            if length <= MAX_BYTES {
                bytes.extend_from_slice(piece);
            } else if length > MAX_SKIPPED_BYTES {
                return Err(TextError::Endless(self.count + 1));
            }

            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = piece.len() + usize::from(end.is_some());
            self.input.consume(used);

            if end.is_some() {
                break;
            }
        }
        Ok((bytes, length))
    }
}
