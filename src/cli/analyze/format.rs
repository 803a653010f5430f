//! An analysed position as a row of a table, of a CSV file, or of JSON lines.
//!
//! A million rows pass through here, so each is written straight into one reused buffer.

use std::fmt::{self, Write};

use crate::analysis::Analysis;
use crate::game::text::csv_field;
use crate::game::{Outcome, State, Variant};

use crate::cli::output::{harmless, json_line};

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
    pub(super) position: &'a State,
    pub(super) analysis: &'a Analysis,
    pub(super) label: &'a str,
}

/// The columns of a table and of a CSV file.
const COLUMNS: [&str; 10] = [
    "line", "position", "k", "to_move", "result", "value", "optimal", "sharp", "move", "label",
];

/// What the engine adds, before the label.
const ENGINE_COLUMNS: [&str; 2] = ["win_chance", "expected"];

/// Turns records into lines. The first one gets the header, and sets the table's widths.
pub(super) struct Formatter {
    format: Format,
    has_engine: bool,
    /// Each with its width.
    columns: Vec<(&'static str, usize)>,
    text: String,
}

impl Formatter {
    pub(super) fn new(format: Format, has_engine: bool) -> Self {
        Self {
            format,
            has_engine,
            columns: Vec::new(),
            text: String::new(),
        }
    }

    pub(super) fn text_of(&mut self, record: &Record) -> Result<&str, fmt::Error> {
        self.text.clear();

        if self.format == Format::Json {
            write_json(&mut self.text, record, self.has_engine)?;
            return Ok(&self.text);
        }

        if self.columns.is_empty() {
            self.columns = columns(record.position.board(), self.has_engine);
            self.write_row(|text, column| text.write_str(column))?;
        }

        let format = self.format;
        self.write_row(|text, column| write_field(text, record, column, format))?;
        Ok(&self.text)
    }

    fn write_row(&mut self, field: impl Fn(&mut String, &str) -> fmt::Result) -> fmt::Result {
        for &(column, width) in &self.columns {
            let start = self.text.len();
            field(&mut self.text, column)?;
            let length = self.text.len() - start;

            match self.format {
                _ if column == "label" => {}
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

fn columns(board: Variant, has_engine: bool) -> Vec<(&'static str, usize)> {
    let (rows, columns) = board.size();
    let all_cells = board
        .small()
        .map_or(0, |small| small.cells().to_string().len());

    let width = |column: &str| match column {
        "position" => (rows * columns + rows - 1).max(column.len()),
        "result" => "ongoing".len(),
        "optimal" => all_cells.clamp(column.len(), 38),
        "sharp" => 9,
        _ => column.len(),
    };

    let (before, label) = COLUMNS.split_at(COLUMNS.len() - 1);
    let added = ENGINE_COLUMNS.iter().filter(|_| has_engine);
    let names = before.iter().chain(added).chain(label);
    names.map(|&column| (column, width(column))).collect()
}

fn mover(position: &State) -> Option<char> {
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
    let thought = analysis.thought.as_ref();

    match column {
        "line" => optional(text, record.line),
        "position" => write!(text, "{position}"),
        "k" => write!(text, "{}", position.board().k()),
        "to_move" => optional(text, mover(position)),
        "result" => text.write_str(Outcome::word(position.outcome())),
        "value" => optional(text, analysis.value),
        "optimal" => optional(text, analysis.optimal.map(|cells| listed(cells, ' '))),
        "sharp" => optional(text, analysis.sharp.map(|cells| listed(cells, ' '))),
        "move" => optional(text, analysis.choice),
        "win_chance" => optional(text, thought.map(|it| format!("{:.3}", it.win_chance()))),
        "expected" => optional(text, thought.map(|it| listed(&it.line, ' '))),
        _ if format == Format::Csv => text.write_str(&csv_field(record.label)),
        _ => text.write_str(&harmless(&record.label.replace(['\n', '\t'], " "))),
    }
}

fn write_json(text: &mut String, record: &Record, has_engine: bool) -> fmt::Result {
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
    let result = Outcome::word(position.outcome());
    let list = |cells| listed(cells, ',');

    write!(text, "{{\"position\":\"{position}\"")?;
    field(text, "k", BARE, Some(position.board().k()))?;
    field(text, "to_move", TEXT, mover(position))?;
    field(text, "result", TEXT, Some(result))?;
    field(text, "value", TEXT, analysis.value)?;
    field(text, "optimal", LIST, analysis.optimal.map(list))?;
    field(text, "sharp", LIST, analysis.sharp.map(list))?;
    field(text, "move", BARE, analysis.choice)?;

    if has_engine {
        let thought = analysis.thought.as_ref();
        let chance = thought.map(|it| format!("{:.4}", it.win_chance()));

        field(text, "win_chance", BARE, chance)?;
        field(text, "line", LIST, thought.map(|it| listed(&it.line, ',')))?;
    }

    if record.line.is_some() {
        let label = Some(record.label).filter(|label| !label.is_empty());
        let name = if has_engine { "file_line" } else { "line" };

        field(text, name, BARE, record.line)?;
        field(
            text,
            "label",
            BARE,
            label.map(|it| json_line(&serde_json::Value::from(it))),
        )?;
    }
    text.write_str("}\n")
}

/// Cells with `gap` between them.
fn listed(cells: impl IntoIterator<Item: fmt::Display> + Copy, gap: char) -> impl fmt::Display {
    fmt::from_fn(move |formatter| {
        for (index, cell) in cells.into_iter().enumerate() {
            if index > 0 {
                formatter.write_char(gap)?;
            }
            fmt::Display::fmt(&cell, formatter)?;
        }
        Ok(())
    })
}
