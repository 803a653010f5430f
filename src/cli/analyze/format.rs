//! An analysed position as a row of a table, of a CSV file, or of JSON lines.
//!
//! A million rows pass through here, so each is written straight into one reused buffer.

use std::fmt::{self, Write};

use dooz::game::{Board, Cells, Mark, Outcome, Position};

use super::analyst::Analysis;
use crate::cli::output::harmless;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    #[value(alias = "jsonl")]
    Json,
}

/// What one row of the output is about.
pub(super) struct Record<'a> {
    /// The line of the file that it comes from, if it does.
    pub(super) line: Option<u64>,
    pub(super) position: Position,
    pub(super) analysis: Analysis,
    pub(super) label: &'a str,
}

/// The columns of a table and of a CSV file.
const COLUMNS: [&str; 10] = [
    "line", "position", "k", "to_move", "result", "value", "optimal", "sharp", "move", "label",
];

/// Turns records into lines. The first one gets the header, and sets the table's widths.
pub(super) struct Formatter {
    format: Format,
    widths: Option<[usize; COLUMNS.len()]>,
    text: String,
}

impl Formatter {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            widths: None,
            text: String::new(),
        }
    }

    pub(super) fn text_of(&mut self, record: &Record) -> Result<&str, fmt::Error> {
        self.text.clear();

        if self.format == Format::Json {
            write_json(&mut self.text, record)?;
            return Ok(&self.text);
        }

        if self.widths.is_none() {
            self.widths = Some(widths(record.position.board()));
            self.write_row(|text, column| text.write_str(COLUMNS[column]))?;
        }

        let format = self.format;
        self.write_row(|text, column| write_field(text, record, COLUMNS[column], format))?;
        Ok(&self.text)
    }

    fn write_row(&mut self, field: impl Fn(&mut String, usize) -> fmt::Result) -> fmt::Result {
        for (column, width) in self.widths.into_iter().flatten().enumerate() {
            let start = self.text.len();
            field(&mut self.text, column)?;
            let length = self.text.len() - start;

            match self.format {
                _ if column + 1 == COLUMNS.len() => {}
                Format::Csv => self.text.push(','),
                _ => {
                    let gap = width.saturating_sub(length.max(1)) + 2;
                    self.text.extend((length == 0).then_some('-'));
                    self.text.extend(std::iter::repeat_n(' ', gap));
                }
            }
        }

        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        Ok(())
    }
}

fn widths(board: Board) -> [usize; COLUMNS.len()] {
    let cells = board.cells().len();

    COLUMNS.map(|column| match column {
        "position" => (cells + board.rows() - 1).max(column.len()),
        "result" => "ongoing".len(),
        "optimal" => board.cells().to_string().len().clamp(column.len(), 38),
        "sharp" => 9,
        _ => column.len(),
    })
}

/// The word for how the game stands.
pub(in crate::cli) fn result_name(position: &Position) -> &'static str {
    match position.outcome() {
        None => "ongoing",
        Some(Outcome::Win(Mark::X)) => "x",
        Some(Outcome::Win(Mark::O)) => "o",
        Some(Outcome::Draw) => "draw",
    }
}

fn mover(position: &Position) -> Option<char> {
    (!position.is_over()).then(|| position.to_move().letter())
}

/// Writes one field. What is not known, or does not apply, is left empty.
fn write_field(text: &mut String, record: &Record, column: &str, format: Format) -> fmt::Result {
    fn optional(text: &mut String, value: Option<impl fmt::Display>) -> fmt::Result {
        value.map_or(Ok(()), |value| write!(text, "{value}"))
    }

    let Record {
        position, analysis, ..
    } = record;

    match column {
        "line" => optional(text, record.line),
        "position" => write!(text, "{position}"),
        "k" => write!(text, "{}", position.board().k()),
        "to_move" => optional(text, mover(position)),
        "result" => text.write_str(result_name(position)),
        "value" => optional(text, analysis.value),
        "optimal" => optional(text, analysis.optimal.map(|cells| Listed(cells, ' '))),
        "sharp" => optional(text, analysis.sharp.map(|cells| Listed(cells, ' '))),
        "move" => optional(text, analysis.choice),
        _ if format == Format::Csv => write_csv_text(text, record.label),
        _ => text.write_str(&harmless(&record.label.replace(['\n', '\t'], " "))),
    }
}

/// Writes a user's text so that a spreadsheet shows it, and never runs it as a formula.
fn write_csv_text(text: &mut String, label: &str) -> fmt::Result {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

    let is_number = |part: &str| part.parse::<f64>().is_ok_and(f64::is_finite);
    let needs_quotes = label.contains([',', ';', '"', '\n']);
    let label = harmless(&label.replace('\t', " ")).replace('"', "\"\"");

    text.extend(needs_quotes.then_some('"'));

    // Where a spreadsheet splits on semicolons, what follows one starts a cell too.
    for part in label.split_inclusive([';', '\n']) {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(FORMULA_STARTS);
        text.extend((is_formula && !is_number(part)).then_some('\''));
        text.push_str(part);
    }

    text.extend(needs_quotes.then_some('"'));
    Ok(())
}

fn write_json(text: &mut String, record: &Record) -> fmt::Result {
    fn field(
        text: &mut String,
        name: &str,
        [open, close]: [&str; 2],
        value: Option<impl fmt::Display>,
    ) -> fmt::Result {
        match value {
            Some(value) => write!(text, ",\"{name}\":{open}{value}{close}"),
            None => write!(text, ",\"{name}\":null"),
        }
    }

    const TEXT: [&str; 2] = ["\"", "\""];
    const LIST: [&str; 2] = ["[", "]"];
    const BARE: [&str; 2] = ["", ""];

    let Record {
        position, analysis, ..
    } = record;
    let listed = |cells| Listed(cells, ',');

    write!(text, "{{\"position\":\"{position}\"")?;
    field(text, "k", BARE, Some(position.board().k()))?;
    field(text, "to_move", TEXT, mover(position))?;
    field(text, "result", TEXT, Some(result_name(position)))?;
    field(text, "value", TEXT, analysis.value)?;
    field(text, "optimal", LIST, analysis.optimal.map(listed))?;
    field(text, "sharp", LIST, analysis.sharp.map(listed))?;
    field(text, "move", BARE, analysis.choice)?;

    if record.line.is_some() {
        let label = Some(record.label).filter(|label| !label.is_empty());
        field(text, "line", BARE, record.line)?;
        field(text, "label", BARE, label.map(serde_json::Value::from))?;
    }
    text.write_str("}\n")
}

/// Cells with this character between them.
struct Listed(Cells, char);

impl fmt::Display for Listed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.0.iter().enumerate() {
            if index > 0 {
                formatter.write_char(self.1)?;
            }
            cell.fmt(formatter)?;
        }
        Ok(())
    }
}
