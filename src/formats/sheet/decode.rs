//! From bytes to text: UTF-8, or what a byte-order mark says. Every line ends in a line feed.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// What stands in the text for bytes that are not of its encoding.
pub(crate) const LOST_LETTER: char = char::REPLACEMENT_CHARACTER;

/// Why a file cannot be read as text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The file is a spreadsheet's own format, or an archive.
    #[error("it is a workbook or an archive, not text: unpack it, or save it as CSV")]
    Packed,
    /// The file is a picture or a program, or has the zero bytes of UTF-16 without its mark.
    #[error("it is not a text file, or is UTF-16 with no byte-order mark: save it as UTF-8")]
    Binary,
    /// The line with this number goes on for so long that its end was not waited for.
    #[error("line {0} does not end: put each row on a line of its own")]
    Endless(u64),
    /// The text has more bytes than this limit.
    #[error("it passes the limit of {}", size(*.0))]
    TooLong(u64),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads `input` to its end as UTF-8, or as its byte-order mark says, with `\n` for each line end.
///
/// # Errors
/// If reading fails, or the input is longer than `max_bytes`, or it is plainly not text.
pub fn text(input: impl Read, max_bytes: u64) -> Result<String, TextError> {
    Ok(decode(&bytes(input, max_bytes)?, UTF_8))
}

pub(crate) fn bytes(input: impl Read, max_bytes: u64) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    (input.take(max_bytes.saturating_add(1))).read_to_end(&mut bytes)?;

    if bytes.len() as u64 > max_bytes {
        return Err(TextError::TooLong(max_bytes));
    }
    ensure_text(&bytes).map(|()| bytes)
}

/// A byte-order mark overrules `encoding`.
pub(crate) fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The same as [`text`], as it arrives.
pub(super) fn stream<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>, TextError> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    ensure_text(&start)?;

    let input = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(input));

    Ok(Box::new(LineFeeds {
        input,
        is_after_return: false,
    }))
}

/// Turns CR and CR LF into LF, without waiting to see what follows a CR.
struct LineFeeds<R> {
    input: R,
    is_after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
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

fn ensure_text(start: &[u8]) -> Result<(), TextError> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            Err(TextError::Packed)
        }
        [0, ..] | [_, 0, ..] | [_, _, 0, 0, ..] => Err(TextError::Binary),
        [0x89, b'P', b'N', b'G', ..] | [0x7f, b'E', b'L', b'F', ..] => Err(TextError::Binary),
        _ => Ok(()),
    }
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20..64 => format!("{} MB", bytes >> 20),
        _ => format!("{bytes} bytes"),
    }
}
