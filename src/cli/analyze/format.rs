//! An analysed position as a row of a table, of a CSV file, or of JSON lines.
//!
//! A million rows pass through here, and most repeat a position. So its fields are written apart
//! from the line and the label around them, and can be used again.

use std::fmt::{self, Display, Write};

use crate::analysis::{Analysis, Standing};
use crate::cli::output::{harmless, json_line};
use crate::game::Mark;
use crate::game::text::csv_field;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    #[value(alias = "jsonl")]
    Json,
}

/// Turns analyses into lines. The first one gets the header, and sets the columns and their widths.
#[derive(Default)]
pub(super) struct Formatter {
    format: Format,
    /// How many candidates a row has room for.
    top: usize,
    /// Whether it has room for an engine's opinion, and for forbidden cells.
    extras: Option<(bool, bool)>,
    /// Those between the line and the label, each with its width.
    columns: Vec<(String, usize)>,
    is_started: bool,
    text: String,
}

impl Formatter {
    pub(super) fn new(format: Format, top: usize) -> Self {
        Self {
            format,
            top,
            ..Self::default()
        }
    }

    /// The part of a row that depends only on its position. What is not known is left empty.
    pub(super) fn fields(&mut self, it: &Analysis) -> String {
        let extras = (it.engine.is_some(), it.forbidden.is_some());
        let (has_engine, has_forbidden) = *self.extras.get_or_insert(extras);
        if self.format == Format::Json {
            return json_line(it);
        }

        let (mut text, mut place) = (String::with_capacity(it.position.len() + 80), 0);
        let mut field = |name: &str, value: &dyn Display| {
            if place == self.columns.len() {
                self.columns.push((name.into(), width(name, it)));
            }
            (self.format).write_field(&mut text, value, self.columns[place].1);
            place += 1;
        };

        field("position", &it.position);
        field("k", &it.k);
        field("to_move", &listed(it.to_move.map(Mark::letter)));
        field("result", &it.result);
        field("value", &listed(it.value));
        field("optimal", &listed(it.optimal.unwrap_or_default()));
        field("sharp", &listed(it.sharp.unwrap_or_default()));
        field("move", &listed(it.choice));

        if has_engine {
            let standing = it.engine.as_ref().map(|it| it.standing);
            let line = it.engine.iter().flat_map(|it| &it.line);
            field("win_chance", &chance(standing.unwrap_or_default()));
            field("expected", &listed(line));
        }
        if has_forbidden {
            field("forbidden", &listed(it.forbidden.iter().flatten()));
        }

        for rank in 1..=self.top {
            let it = (it.comparison.as_ref()).and_then(|it| it.candidates.get(rank - 1));
            let standing = it.map(|it| it.standing).unwrap_or_default();
            let mut field =
                |name: &str, value: &dyn Display| field(&format!("{name}_{rank}"), value);

            field("move", &listed(it.map(|it| it.cell)));
            field("win_chance", &chance(standing));
            field("value", &listed(standing.value));
            // A table has no room for the lines.
            if self.format == Format::Csv {
                field("line", &listed(it.iter().flat_map(|it| &it.line)));
            }
        }
        if self.top > 0 {
            let threat = it.comparison.iter().flat_map(|it| &it.threat);
            let defences = threat.clone().flat_map(|it| &it.defences);

            field("threat", &listed(threat.flat_map(|it| &it.line)));
            field("defences", &listed(defences.map(|it| it.cell)));
        }
        text
    }

    /// Puts `fields` between the number and the label of the line that they are about, if any.
    pub(super) fn row(&mut self, fields: &str, line: Option<u64>, label: &str) -> &str {
        let (format, text) = (self.format, &mut self.text);
        text.clear();

        if format == Format::Json {
            // An engine's moves have taken the name `line`.
            let has_engine = matches!(self.extras, Some((true, _)));
            let name = if has_engine { "file_line" } else { "line" };
            let label = json_line(&Some(label).filter(|label| !label.is_empty()));

            let _ = match line.zip(fields.strip_suffix('}')) {
                Some((line, open)) => writeln!(text, r#"{open},"{name}":{line},"label":{label}}}"#),
                None => writeln!(text, "{fields}"),
            };
            return text;
        }

        if !std::mem::replace(&mut self.is_started, true) {
            format.write_field(text, &"line", 0);
            for (name, width) in &self.columns {
                format.write_field(text, name, *width);
            }
            text.push_str("label\n");
        }

        format.write_field(text, &listed(line), "line".len());
        text.push_str(fields);

        match format {
            _ if label.is_empty() => {}
            Format::Csv => text.push_str(&csv_field(label)),
            _ => text.push_str(&harmless(&label.replace(['\n', '\t'], " "))),
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
        text
    }
}

impl Format {
    /// A table pads the field to `width`, and shows an empty one as a dash.
    fn write_field(self, text: &mut String, value: &dyn Display, width: usize) {
        let start = text.len();
        let _ = write!(text, "{value}");

        if self == Self::Csv {
            return text.push(',');
        }
        text.extend((text.len() == start).then_some('-'));
        let padding = (start + width).saturating_sub(text.len()) + 2;
        text.extend(std::iter::repeat_n(' ', padding));
    }
}

fn width(column: &str, first: &Analysis) -> usize {
    column.len().max(match (column, first.board.small()) {
        ("position", _) => first.position.len(),
        ("result", _) => "ongoing".len(),
        ("optimal", Some(board)) => board.cells().to_string().len().min(38),
        ("sharp", _) => 9,
        _ => 0,
    })
}

fn chance(standing: Standing) -> impl Display {
    listed(standing.win_chance.map(|it| format!("{it:.3}")))
}

/// The values with spaces between them. An `Option` is a list of one or none.
fn listed(values: impl IntoIterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |formatter| {
        for (place, value) in values.clone().into_iter().enumerate() {
            formatter.write_str(if place == 0 { "" } else { " " })?;
            value.fmt(formatter)?;
        }
        Ok(())
    })
}
