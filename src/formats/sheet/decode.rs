//! From bytes in an unknown encoding to text.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Why a file cannot be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The file is a spreadsheet's own format, or an archive.
    #[error("it is a workbook or an archive, not text: unpack it, or save it as CSV")]
    Packed,
    /// The file is not text in UTF-8, UTF-16 or a Windows code page.
    #[error("it is not a text file: save it as text in UTF-8")]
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

/// Text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else
/// Windows-1252.
///
/// ```
/// assert_eq!(dooz::formats::decode(b"x\0o\0.\0"), "xo.");
/// assert_eq!(dooz::formats::decode(b"\xef\xbb\xbfxo."), "xo.");
/// assert_eq!(dooz::formats::decode(b"caf\xe9"), "café");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let mut narrow = Vec::new();

    // Reading from memory cannot fail.
    let _ = without_utf16(bytes, io::empty()).read_to_end(&mut narrow);
    text_of(narrow)
}

/// Reads `input` to its end and [`decode`]s it.
///
/// # Errors
/// If reading fails, or the input is longer than `max_bytes`, or it is plainly not text.
pub fn text(input: impl Read, max_bytes: u64) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    (input.take(max_bytes.saturating_add(1))).read_to_end(&mut bytes)?;

    if bytes.len() as u64 > max_bytes {
        return Err(TextError::TooLong(max_bytes));
    }
    ensure_text(&bytes)?;
    Ok(decode(&bytes))
}

/// The bytes of `input` as they arrive, for [`text_of`] to take a line at a time.
pub(super) fn stream<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>, TextError> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;

    ensure_text(&start)?;
    Ok(Box::new(without_utf16(start, input)))
}

/// What is not UTF-8 is taken for the code page that Excel uses in the West; marks and numbers
/// are the same in all the others.
pub(super) fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
        text.into_owned()
    })
}

fn ensure_text(start: &[u8]) -> Result<(), TextError> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            Err(TextError::Packed)
        }
        [0, 0, ..] | [_, _, 0, 0, ..] | [0x89, b'P', b'N', b'G', ..] => Err(TextError::Binary),
        _ => Ok(()),
    }
}

/// `start` and then `rest`, without a byte-order mark and with UTF-16 turned into UTF-8.
fn without_utf16(start: impl AsRef<[u8]>, rest: impl Read) -> impl Read {
    let encoding = match start.as_ref() {
        [_, 0] | [_, 0, _, 0, ..] => Some(UTF_16LE),
        [0, _] | [0, _, 0, ..] => Some(UTF_16BE),
        _ => None,
    };

    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(rest))
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20..64 => format!("{} MB", bytes >> 20),
        _ => format!("{bytes} bytes"),
    }
}
