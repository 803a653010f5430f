//! The columns of a log, and reading one row by them.

use crate::formats::sheet::{
    DecimalSign, Separator, bare, bare_name, column_named, excerpt, plain,
};
use crate::game::text::counted;
use crate::game::{Board, Rule, Variant};
use crate::train::log::{Metric, Point};

/// No count or loss is larger. Up to here a spreadsheet holds whole numbers exactly.
const MAX_VALUE: f64 = 1e15;

/// What a field holds where nothing was measured, as [`bare_name`] gives it.
const NOT_MEASURED: [&str; 5] = ["", "na", "nan", "null", "none"];

/// What a spreadsheet's last row may be called.
const SUMMARIES: [&str; 4] = ["total", "sum", "average", "mean"];

pub(super) struct Columns {
    separator: Separator,
    decimal_sign: DecimalSign,
    /// How many fields the header has, without the empty ones at its end.
    width: usize,
    games: usize,
    seed: Option<usize>,
    board: Option<usize>,
    metrics: Vec<(Metric, usize)>,
}

/// One row.
pub(super) struct Entry {
    pub(super) board: Variant,
    pub(super) seed: u64,
    pub(super) point: Point,
}

impl Columns {
    /// The columns that `row` names, if it is a log's header.
    pub(super) fn from_header(row: &str) -> Option<Self> {
        Separator::ALL.into_iter().find_map(|separator| {
            let names = separator.names(row);
            let column = |wanted: &str| column_named(&names, &[wanted]);

            let metrics: Vec<(Metric, usize)> = (Metric::ALL.iter())
                .filter_map(|&metric| Some((metric, column(&bare_name(metric.column()))?)))
                .collect();

            Some(Self {
                separator,
                decimal_sign: match separator {
                    Separator::Character(';') => DecimalSign::Comma,
                    _ => DecimalSign::Point,
                },
                width: names.iter().rposition(|name| !name.is_empty())? + 1,
                games: column("games").filter(|_| !metrics.is_empty())?,
                seed: column("seed"),
                board: column("board"),
                metrics,
            })
        })
    }

    /// Settles what `1.200` means, if a measurement in this row leaves no doubt, and says if it did.
    pub(super) fn learn_decimal_sign(&mut self, row: &str) -> bool {
        let fields = self.separator.split(row);
        let mut columns = self.metrics.iter();
        let shown = columns.find_map(|&(_, column)| DecimalSign::shown_by(fields.get(column)?));

        self.decimal_sign = shown.unwrap_or(self.decimal_sign);
        shown.is_some()
    }

    /// The row's entry, nothing if it measures nothing or only sums up, or what is wrong with it.
    pub(super) fn read(&self, row: &str) -> Result<Option<Entry>, String> {
        let fields = self.separator.split(row);

        if SUMMARIES.contains(&bare_name(fields.get(0).unwrap_or_default()).as_str()) {
            return Ok(None);
        }
        if fields.len() < self.width
            || fields
                .get(self.width)
                .is_some_and(|spare| self.is_shifted(spare))
        {
            let (found, width) = (counted(fields.len() as u64, "field"), self.width);
            return Err(format!("the row has {found}, but the header has {width}"));
        }

        let optional = |column: Option<usize>| {
            column
                .map(|c| bare(&fields[c]))
                .filter(|text| !text.is_empty())
        };
        let mut point = Point::new(self.whole_number("games", &fields[self.games])?);
        let mut is_measured = false;

        for &(metric, column) in &self.metrics {
            if let Some(value) = self.measurement(metric, &fields[column])? {
                point.set(metric, value);
                is_measured = true;
            }
        }

        let seed = optional(self.seed).map_or(Ok(0), |text| self.seed(text))?;
        let board = optional(self.board).map_or_else(|| usual_board(&point), board_named)?;
        Ok(is_measured.then_some(Entry { board, seed, point }))
    }

    /// A remark may follow the last column. A number there was pushed out by a stray separator.
    fn is_shifted(&self, first_spare_field: &str) -> bool {
        self.decimal_sign.parse(first_spare_field).is_some()
    }

    fn whole_number(&self, name: &str, text: &str) -> Result<u64, String> {
        let number = self.decimal_sign.parse(text);
        let whole =
            number.filter(|number| (0.0..=MAX_VALUE).contains(number) && number.fract() == 0.0);

        whole
            .map(|number| number as u64)
            .ok_or_else(|| refusal(name, text, "a whole number from 0 to 1e15"))
    }

    /// A spreadsheet rounds a long seed, which still tells one run from another.
    fn seed(&self, text: &str) -> Result<u64, String> {
        let rounded = || self.decimal_sign.parse(text).filter(|&seed| seed >= 0.0);

        (text.parse().ok())
            .or_else(|| rounded().map(|seed| seed as u64))
            .ok_or_else(|| refusal("seed", text, "a whole number"))
    }

    fn measurement(&self, metric: Metric, text: &str) -> Result<Option<f64>, String> {
        let (most, expected) = if metric.is_share() {
            (1.0, "a share from 0 to 1, or a percentage with its % sign")
        } else {
            (MAX_VALUE, "a number from 0 to 1e15")
        };

        match self.decimal_sign.parse(text) {
            Some(value) if (0.0..=most).contains(&value) => Ok(Some(value)),
            None if NOT_MEASURED.contains(&bare_name(text).as_str()) => Ok(None),
            _ => Err(refusal(metric.column(), text, expected)),
        }
    }
}

fn refusal(column: &str, text: &str, expected: &str) -> String {
    format!(
        "{:?} in the column {column} is not {expected}",
        excerpt(text.trim())
    )
}

/// Reads `4x4 k3` or `15x15 k5 standard`.
fn board_named(text: &str) -> Result<Variant, String> {
    let cleaned = plain(text);
    let numbers: Option<Vec<usize>> = cleaned
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(|digits| digits.parse().ok())
        .collect();

    match numbers.as_deref() {
        Some(&[rows, columns, k]) => {
            let is_standard = cleaned.to_lowercase().contains("standard");
            let rule = if is_standard {
                Rule::Standard
            } else {
                Rule::Freestyle
            };
            Variant::new((rows, columns), Some(k), rule).map_err(|error| error.to_string())
        }
        _ => Err(refusal("board", text, "a board such as 3x3 k3")),
    }
}

/// The board of a row that names none. Positions are held out only on larger boards than 3×3.
fn usual_board(point: &Point) -> Result<Variant, String> {
    let held_out = [
        Metric::HeldOutSound,
        Metric::EstimatedSound,
        Metric::ValueLoss,
    ];

    if held_out.iter().any(|&metric| point.get(metric).is_some()) {
        return Err(
            "the row names no board: add a column `board` with a value such as 4x4 k4".into(),
        );
    }
    Ok(Board::classic().into())
}
