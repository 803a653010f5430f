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
    #[error("it is not a text file: save it as CSV in UTF-8")]
    Binary,
    /// The line with this number goes on for so long that its end was not waited for.
    #[error("line {0} does not end: put each row on a line of its own")]
    Endless(u64),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The bytes of `input`, without a byte-order mark and with UTF-16 turned into UTF-8.
pub(super) fn without_utf16<'a>(
    mut input: impl Read + 'a,
) -> Result<Box<dyn Read + 'a>, TextError> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;

    let encoding = match start[..] {
        [b'P', b'K', 3, 4] | [0xd0, 0xcf, 0x11, 0xe0] | [0x1f, 0x8b, ..] => {
            return Err(TextError::Packed);
        }
        [0, 0, ..] | [_, _, 0, 0] | [0x89, b'P', b'N', b'G'] => return Err(TextError::Binary),
        [_, 0, _, 0] => Some(UTF_16LE),
        [0, _, 0, _] => Some(UTF_16BE),
        _ => None,
    };

    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(input));
    Ok(Box::new(decoder))
}

/// One line as text. What is not UTF-8 is taken for the code page that Excel uses in the West;
/// marks and numbers are the same in all the others.
pub(super) fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
        text.into_owned()
    })
}
