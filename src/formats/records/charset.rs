//! SGF names its own encoding, in `CA[…]`.
//!
//! That matters beyond the names: in GBK and Shift-JIS a letter's second byte may be `\` or `]`.

use encoding_rs::{Encoding, GB18030, SHIFT_JIS, UTF_8, WINDOWS_1252};

/// The text of a file that is in neither UTF-8 nor UTF-16. Each game may have its own encoding.
pub(super) fn declared(bytes: &[u8]) -> Option<String> {
    if bytes.contains(&0) || str::from_utf8(bytes).is_ok() {
        return None;
    }

    let mut encoding = named_in(bytes).unwrap_or_else(|| guessed(bytes));
    let ends = (1..bytes.len()).filter(|&end| bytes[end..].starts_with(b"(;"));
    let (mut text, mut start) = (String::new(), 0);

    for end in ends.chain([bytes.len()]) {
        let part = &bytes[start..end];

        encoding = named_in(part).unwrap_or(encoding);
        text += &encoding.decode_without_bom_handling(part).0;
        start = end;
    }
    Some(text)
}

fn named_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|it| it == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;

    // Editors save a file anew, and leave its label.
    let is_believed = |encoding: &&'static Encoding| {
        encoding.is_ascii_compatible() && (*encoding != UTF_8 || str::from_utf8(bytes).is_ok())
    };
    Encoding::for_label(label).filter(is_believed)
}

/// SGF's default is Latin-1, in which a backslash hardly ever follows an accent.
fn guessed(bytes: &[u8]) -> &'static Encoding {
    let has_wide_letters = (bytes.windows(2)).any(|pair| !pair[0].is_ascii() && pair[1] == b'\\');
    let fits = |encoding: &&'static Encoding| !encoding.decode_without_bom_handling(bytes).1;

    let wide = [SHIFT_JIS, GB18030].into_iter().find(fits);
    wide.filter(|_| has_wide_letters).unwrap_or(WINDOWS_1252)
}
