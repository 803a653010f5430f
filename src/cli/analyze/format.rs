//! An analysed position as a row of a table, of a CSV file, or of JSON lines.
//!
//! A million rows pass through here, so each is written straight into one reused buffer.

use std::fmt::{self, Write};

use serde::Serialize;

use crate::analysis::Analysis;
use crate::cli::output::{harmless, json_line};
use crate::game::text::csv_field;
use crate::game::{Cell, Mark};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    #[value(alias = "jsonl")]
    Json,
}

/// The columns of a table and of a CSV file, before the engine's and the label.
const COLUMNS: [&str; 9] = [
    "line", "position", "k", "to_move", "result", "value", "optimal", "sharp", "move",
];
const ENGINE_COLUMNS: [&str; 2] = ["win_chance", "expected"];

/// The line of a file that a position comes from, and its label.
type Source<'a> = Option<(u64, &'a str)>;

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    analysis: &'a Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    /// The same, where `line` is the engine's.
    #[serde(skip_serializing_if = "Option::is_none")]
    file_line: Option<u64>,
    label: Option<&'a str>,
}

/// Turns analyses into lines. The first one gets the header, and sets the table's widths.
pub(super) struct Formatter {
    format: Format,
    /// Each with its width.
    columns: Vec<(&'static str, usize)>,
    text: String,
}

impl Formatter {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            columns: Vec::new(),
            text: String::new(),
        }
    }

    pub(super) fn row(&mut self, analysis: &Analysis, source: Source) -> Result<&str, fmt::Error> {
        self.text.clear();

        match (self.format, source) {
            (Format::Json, None) => self.text = json_line(analysis) + "\n",
            (Format::Json, Some((line, label))) => {
                let row = JsonRow {
                    analysis,
                    line: analysis.engine.is_none().then_some(line),
                    file_line: analysis.engine.is_some().then_some(line),
                    label: Some(label).filter(|label| !label.is_empty()),
                };
                self.text = json_line(&row) + "\n";
            }
            (format, _) => {
                if self.columns.is_empty() {
                    self.columns = columns(analysis);
                    self.write_row(|text, column| text.write_str(column))?;
                }
                self.write_row(|text, column| write_field(text, analysis, source, column, format))?;
            }
        }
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
        self.text.write_char('\n')
    }
}

fn columns(first: &Analysis) -> Vec<(&'static str, usize)> {
    let all_cells = first.board.small().map(|board| board.cells().to_string());

    let width = |column: &str| match column {
        "position" => first.position.len(),
        "result" => "ongoing".len(),
        "optimal" => all_cells.as_ref().map_or(0, |it| it.len().min(38)),
        "sharp" => 9,
        _ => 0,
    };

    let added = ENGINE_COLUMNS.iter().filter(|_| first.engine.is_some());
    let names = COLUMNS.iter().chain(added).chain(&["label"]);
    names.map(|&it| (it, width(it).max(it.len()))).collect()
}

/// What is not known, or does not apply, is left empty.
fn write_field(
    text: &mut String,
    it: &Analysis,
    source: Source,
    column: &str,
    format: Format,
) -> fmt::Result {
    fn optional(text: &mut String, value: Option<impl fmt::Display>) -> fmt::Result {
        value.map_or(Ok(()), |value| write!(text, "{value}"))
    }

    fn listed(text: &mut String, mut cells: impl Iterator<Item = Cell>) -> fmt::Result {
        optional(text, cells.next())?;
        cells.try_for_each(|cell| write!(text, " {cell}"))
    }

    let chance = it.engine.as_ref().and_then(|it| it.standing.win_chance);
    let label = source.unwrap_or_default().1;

    match column {
        "line" => optional(text, source.map(|(line, _)| line)),
        "position" => text.write_str(&it.position),
        "k" => write!(text, "{}", it.k),
        "to_move" => optional(text, it.to_move.map(Mark::letter)),
        "result" => text.write_str(it.result),
        "value" => optional(text, it.value),
        "optimal" => listed(text, it.optimal.unwrap_or_default().iter()),
        "sharp" => listed(text, it.sharp.unwrap_or_default().iter()),
        "move" => optional(text, it.choice),
        "win_chance" => optional(text, chance.map(|chance| format!("{chance:.3}"))),
        "expected" => listed(text, it.engine.iter().flat_map(|it| &it.line).copied()),
        _ if format == Format::Csv => text.write_str(&csv_field(label)),
        _ => text.write_str(&harmless(&label.replace(['\n', '\t'], " "))),
    }
}
