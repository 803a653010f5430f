//! Text for a message or a spreadsheet: counts in words, and a user's text made safe.

use csv::{QuoteStyle, WriterBuilder};

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// `text` without the control characters that would drive a terminal. Line breaks stay.
pub(crate) fn harmless(text: &str) -> String {
    let is_control = |character: char| character.is_control() && character != '\n';
    text.replace(is_control, "\u{fffd}")
}

/// A count with its thousands set apart: `4,520`.
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A count and its noun, whose plural adds an s.
///
/// ```
/// assert_eq!(dooz::game::text::counted(1, "game"), "1 game");
/// assert_eq!(dooz::game::text::counted(4520, "game"), "4,520 games");
/// ```
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", with_commas(number))
}

pub(crate) fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` as one CSV field, which a spreadsheet shows and never runs as a formula, and which holds
/// no control character but a line break.
pub(crate) fn csv_field(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }

    // Some spreadsheets split on semicolons, which the crate does not expect.
    let style = if text.contains(';') {
        QuoteStyle::Always
    } else {
        QuoteStyle::Necessary
    };
    let mut writer = WriterBuilder::new()
        .quote_style(style)
        .buffer_capacity(64)
        .from_writer(Vec::new());

    // Writing to memory cannot fail.
    let _ = writer.write_record([guarded(text)]);
    let mut row = writer.into_inner().unwrap_or_default();
    row.pop();
    String::from_utf8(row).unwrap_or_default()
}

/// `text` with a `'` wherever a spreadsheet may see a cell start, and a formula in it.
fn guarded(text: &str) -> String {
    let text = harmless(&text.replace('\t', " "));
    let mut guarded = String::new();

    for part in text.split_inclusive([';', '\n']) {
        let is_formula = (part.trim_start_matches([' ', '"'])).starts_with(FORMULA_STARTS);

        if is_formula && !part.parse::<f64>().is_ok_and(f64::is_finite) {
            guarded.push('\'');
        }
        guarded.push_str(part);
    }
    guarded
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_guarded_and_a_number_is_not() {
        assert_eq!(super::csv_field("=SUM(A1,B1)"), "\"'=SUM(A1,B1)\"");
        assert_eq!(super::csv_field("-1"), "-1");
    }
}
