//! An analysed position as a row of a table, of a CSV file, or of JSON lines.
//!
//! A million rows pass through here, and most repeat a position. So its fields are written apart
//! from the line and the label around them, and can be used again.

use std::fmt::{self, Write};

use crate::analysis::{Analysis, Standing};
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

/// The columns of a table and of a CSV file, between the line and the label.
const COLUMNS: [&str; 8] = [
    "position", "k", "to_move", "result", "value", "optimal", "sharp", "move",
];
const ENGINE_COLUMNS: [&str; 2] = ["win_chance", "expected"];

/// Those of each candidate, as in `move_1`. A table has no room for the last.
const CANDIDATE_COLUMNS: [&str; 4] = ["move", "win_chance", "value", "line"];

/// Turns analyses into lines. The first one gets the header, and sets the table's widths.
pub(super) struct Formatter {
    format: Format,
    /// How many candidates a row has room for.
    top: usize,
    /// Each with its width.
    columns: Vec<(String, usize)>,
    is_started: bool,
    text: String,
}

impl Formatter {
    pub(super) fn new(format: Format, top: usize) -> Self {
        Self {
            format,
            top,
            columns: Vec::new(),
            is_started: false,
            text: String::new(),
        }
    }

    /// The part of a row that depends only on its position.
    pub(super) fn fields(&mut self, analysis: &Analysis) -> Result<String, fmt::Error> {
        if self.columns.is_empty() {
            self.columns = self.columns_for(analysis);
        }
        if self.format == Format::Json {
            return Ok(json_line(analysis));
        }

        let mut text = String::with_capacity(analysis.position.len() + 80);
        for (column, width) in &self.columns {
            let start = text.len();
            write_field(&mut text, analysis, column)?;
            self.format.end_field(&mut text, start, *width);
        }
        Ok(text)
    }

    fn columns_for(&self, first: &Analysis) -> Vec<(String, usize)> {
        let all_cells = first.board.small().map(|board| board.cells().to_string());

        let width = |column: &str| match column {
            "position" => first.position.len(),
            "result" => "ongoing".len(),
            "optimal" => all_cells.as_ref().map_or(0, |it| it.len().min(38)),
            "sharp" => 9,
            _ => 0,
        };

        let added = ENGINE_COLUMNS.iter().filter(|_| first.engine.is_some());
        let mut names: Vec<String> = COLUMNS.iter().chain(added).map(|&it| it.into()).collect();
        names.extend(first.forbidden.is_some().then(|| "forbidden".into()));

        let each = &CANDIDATE_COLUMNS[..if self.format == Format::Table { 3 } else { 4 }];
        for place in 1..=self.top {
            names.extend(each.iter().map(|name| format!("{name}_{place}")));
        }
        if self.top > 0 {
            names.extend(["threat", "defences"].map(String::from));
        }
        names
            .iter()
            .map(|it| (it.clone(), width(it).max(it.len())))
            .collect()
    }

    /// Puts `fields` between the number and the label of the line that they are about, if any.
    pub(super) fn row(
        &mut self,
        fields: &str,
        line: Option<u64>,
        label: &str,
    ) -> Result<&str, fmt::Error> {
        let (format, columns, text) = (self.format, &self.columns, &mut self.text);
        text.clear();

        if format == Format::Json {
            // An engine's moves have taken the name `line`.
            let has_engine = columns.iter().any(|it| it.0 == ENGINE_COLUMNS[0]);
            let name = if has_engine { "file_line" } else { "line" };
            let label = json_line(&Some(label).filter(|label| !label.is_empty()));

            match line.zip(fields.strip_suffix('}')) {
                Some((line, open)) => {
                    writeln!(text, "{open},\"{name}\":{line},\"label\":{label}}}")?
                }
                None => writeln!(text, "{fields}")?,
            }
            return Ok(text);
        }

        if !std::mem::replace(&mut self.is_started, true) {
            for (column, width) in [("line".into(), "line".len())].iter().chain(columns) {
                text.push_str(column);
                format.end_field(text, text.len() - column.len(), *width);
            }
            text.push_str("label\n");
        }

        let start = text.len();
        optional(text, line)?;
        format.end_field(text, start, "line".len());
        text.push_str(fields);

        match format {
            _ if label.is_empty() => {}
            Format::Csv => text.push_str(&csv_field(label)),
            _ => text.push_str(&harmless(&label.replace(['\n', '\t'], " "))),
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
        Ok(text)
    }
}

impl Format {
    /// Ends the field that begins at `start`. A table pads it, and shows an empty one as a dash.
    fn end_field(self, text: &mut String, start: usize, width: usize) {
        if self == Self::Csv {
            return text.push(',');
        }
        text.extend((text.len() == start).then_some('-'));
        let padding = (start + width).saturating_sub(text.len()) + 2;
        text.extend(std::iter::repeat_n(' ', padding));
    }
}

/// What is not known, or does not apply, is left empty.
fn write_field(text: &mut String, it: &Analysis, column: &str) -> fmt::Result {
    let threat = it.comparison.as_ref().and_then(|it| it.threat.as_ref());

    match column {
        "position" => text.write_str(&it.position),
        "k" => write!(text, "{}", it.k),
        "to_move" => optional(text, it.to_move.map(Mark::letter)),
        "result" => text.write_str(it.result),
        "value" => optional(text, it.value),
        "optimal" => listed(text, it.optimal.unwrap_or_default().iter()),
        "sharp" => listed(text, it.sharp.unwrap_or_default().iter()),
        "move" => optional(text, it.choice),
        "win_chance" => chance(
            text,
            it.engine.as_ref().map(|it| it.standing).unwrap_or_default(),
        ),
        "expected" => listed(text, it.engine.iter().flat_map(|it| &it.line).copied()),
        "forbidden" => listed(text, it.forbidden.iter().flatten().copied()),
        "threat" => listed(text, threat.iter().flat_map(|it| &it.line).copied()),
        "defences" => listed(
            text,
            threat.iter().flat_map(|it| &it.defences).map(|it| it.cell),
        ),
        _ => write_candidate(text, it, column).unwrap_or(Ok(())),
    }
}

fn write_candidate(text: &mut String, analysis: &Analysis, column: &str) -> Option<fmt::Result> {
    let (name, place) = column.rsplit_once('_')?;
    let candidates = &analysis.comparison.as_ref()?.candidates;
    let it = candidates.get(place.parse::<usize>().ok()? - 1)?;

    Some(match name {
        "move" => write!(text, "{}", it.cell),
        "win_chance" => chance(text, it.standing),
        "value" => optional(text, it.standing.value),
        _ => listed(text, it.line.iter().copied()),
    })
}

fn chance(text: &mut String, standing: Standing) -> fmt::Result {
    optional(text, standing.win_chance.map(|it| format!("{it:.3}")))
}

fn optional(text: &mut String, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(text, "{value}"))
}

fn listed(text: &mut String, mut cells: impl Iterator<Item = Cell>) -> fmt::Result {
    optional(text, cells.next())?;
    cells.try_for_each(|cell| write!(text, " {cell}"))
}
