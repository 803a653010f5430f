//! Training logs, as dooz writes them or after a trip through a spreadsheet.

use std::io::Read;

use rustc_hash::FxHashMap;

use super::error::{ReadError, malformed};
use super::sheet::{
    Line, Lines, MAX_BYTES, Separator, bare, bare_name, column_named, excerpt, plain,
};
use crate::game::Variant;
use crate::game::text::counted;
use crate::train::log::{Log, Metric, Point};

/// A log is held in memory, so it may have this many lines and this many bytes of rows.
const MAX_LINES: u64 = 1_000_000;
const MAX_FILE_BYTES: usize = 256 << 20;

/// The header is looked for in this many rows.
const MAX_TITLE_ROWS: usize = 100;

/// No count or loss is larger. Up to here a spreadsheet holds whole numbers exactly.
const MAX_VALUE: f64 = 1e15;

/// What a field holds where nothing was measured, as [`bare_name`] gives it.
const NOT_MEASURED: [&str; 5] = ["", "na", "nan", "null", "none"];

/// What a spreadsheet's last row may be called.
const SUMMARIES: [&str; 4] = ["total", "sum", "average", "mean"];

/// Positions are held out only on larger boards than 3×3.
const HELD_OUT: [Metric; 3] = [
    Metric::HeldOutSound,
    Metric::EstimatedSound,
    Metric::ValueLoss,
];

const NO_HEADER: &str =
    "it is not a training log: no header has a column `games` beside one such as `loss`";
const NO_BOARD: &str = "the row needs a column `board`, with a value such as 4x4 k4";

/// Reads a log file, with any usual separator, number format and order of columns or rows.
///
/// It gives a log for each run, of which there is at least one, and for each row that was left out
/// its line and the reason.
pub fn logs(input: impl Read) -> Result<(Vec<Log>, Vec<String>), ReadError> {
    let (mut columns, rows) = read_rows(Lines::new(input)?)?;

    // What settles the meaning of `1.200` is a measurement that leaves no doubt.
    let shown = rows.iter().find_map(|row| {
        let fields = columns.separator.split(row.as_str());
        (columns.metrics.iter()).find_map(|&(_, column)| sign_shown_by(fields.get(column)?))
    });
    columns.decimal_sign = shown.unwrap_or(columns.decimal_sign);

    // For each board and seed: its latest run, and whether that has a row for game 0.
    let mut latest = FxHashMap::default();
    let (mut logs, mut bad_rows) = (Vec::<Log>::new(), Vec::new());

    for row in rows {
        let (board, seed, point) = match columns.read(&row) {
            Ok(Some(entry)) => entry,
            Ok(None) => continue,
            Err(reason) => {
                bad_rows.push(format!("line {}: {reason}", row.number));
                continue;
            }
        };

        // A seed that comes to game 0 a second time starts another run.
        let (run, has_started) = (latest.entry((board, seed))).or_insert((logs.len(), false));
        if point.games == 0 && std::mem::replace(has_started, true) {
            *run = logs.len();
        }
        match logs.get_mut(*run) {
            Some(log) => log.points.push(point),
            None => logs.push(Log {
                board,
                seed,
                points: vec![point],
            }),
        }
    }

    for log in &mut logs {
        log.points.sort_by_key(|point| point.games);
    }
    if logs.is_empty() {
        let first = bad_rows.first().map(String::as_str);
        return malformed(first.unwrap_or("it has a header, but no measurement below it"));
    }
    Ok((logs, bad_rows))
}

/// The header's columns, and the rows below it. Logs that were joined repeat the header.
fn read_rows(mut lines: Lines) -> Result<(Columns, Vec<Line>), ReadError> {
    let (mut header, mut rows) = (None, Vec::new());
    let (mut bytes, mut title_rows) = (0, 0);

    while title_rows < MAX_TITLE_ROWS
        && let Some(line) = lines.next()?
    {
        bytes += line.text.as_ref().map_or(MAX_BYTES, String::len);
        if line.number > MAX_LINES || bytes > MAX_FILE_BYTES {
            return malformed(format!(
                "it is past the limit of {MAX_LINES} lines and {} MB: leave some rows out",
                MAX_FILE_BYTES >> 20
            ));
        }

        match &header {
            None => {
                header = Columns::named_by(line.as_str()).map(|it| (it, line.text.clone()));
                title_rows += usize::from(header.is_none() && !line.is_filler());
            }
            Some((_, text)) if line.is_filler() || line.text == *text => {}
            Some(_) => rows.push(line),
        }
    }
    header.map_or(malformed(NO_HEADER), |(columns, _)| Ok((columns, rows)))
}

struct Columns {
    separator: Separator,
    /// A point or a comma. The other of the two parts thousands.
    decimal_sign: char,
    /// How many fields the header has, without the empty ones at its end.
    width: usize,
    games: usize,
    seed: Option<usize>,
    board: Option<usize>,
    metrics: Vec<(Metric, usize)>,
}

impl Columns {
    /// The columns that `row` names, if it is a log's header.
    fn named_by(row: &str) -> Option<Self> {
        Separator::ALL.into_iter().find_map(|separator| {
            let names = separator.names(row);
            let column = |wanted: &str| column_named(&names, &[wanted]);
            let games = column("games")?;

            let metrics: Vec<(Metric, usize)> = (Metric::ALL.iter())
                .filter_map(|&metric| Some((metric, column(&bare_name(metric.column()))?)))
                .collect();
            let has_semicolons = separator == Separator::Character(';');

            (!metrics.is_empty()).then_some(Self {
                separator,
                decimal_sign: if has_semicolons { ',' } else { '.' },
                width: names.iter().rposition(|name| !name.is_empty())? + 1,
                games,
                seed: column("seed"),
                board: column("board"),
                metrics,
            })
        })
    }

    /// The row's board, seed and point, nothing if it measures nothing or only sums up, or what is
    /// wrong with it.
    fn read(&self, row: &Line) -> Result<Option<(Variant, u64, Point)>, String> {
        let too_long = || format!("the row is longer than the limit of {MAX_BYTES} bytes");
        let row = row.text.as_ref().ok_or_else(too_long)?;
        let fields = self.separator.split(row);
        let number = |text: &str| parse_number(text, self.decimal_sign);

        if SUMMARIES.contains(&bare_name(fields.get(0).unwrap_or_default()).as_str()) {
            return Ok(None);
        }
        // A remark may follow the last column. A number there was pushed out by a stray separator.
        if fields.len() < self.width || fields.get(self.width).and_then(number).is_some() {
            let (found, width) = (counted(fields.len() as u64, "field"), self.width);
            return Err(format!("the row has {found}, but the header has {width}"));
        }

        let text = &fields[self.games];
        let games = number(text).filter(|&games| games <= MAX_VALUE && games.fract() == 0.0);
        let games = games.ok_or_else(|| refusal("games", text, "a whole number from 0 to 1e15"))?;
        let (mut point, mut is_measured) = (Point::new(games as u64), false);

        for &(metric, column) in &self.metrics {
            let (most, expected) = match metric.is_share() {
                true => (1.0, "a share from 0 to 1, or a percentage with its % sign"),
                false => (MAX_VALUE, "a number from 0 to 1e15"),
            };

            match number(&fields[column]) {
                Some(value) if value <= most => point.set(metric, value),
                None if NOT_MEASURED.contains(&bare_name(&fields[column]).as_str()) => continue,
                _ => return Err(refusal(metric.column(), &fields[column], expected)),
            }
            is_measured = true;
        }

        let filled =
            |column: Option<usize>| Some(bare(&fields[column?])).filter(|it| !it.is_empty());

        // A spreadsheet rounds a long seed, which still tells one run from another.
        let text = filled(self.seed).unwrap_or("0");
        let seed = (text.parse().ok()).or_else(|| number(text).map(|seed| seed as u64));
        let seed = seed.ok_or_else(|| refusal("seed", text, "a whole number"))?;

        let board = match filled(self.board).map(|text| plain(text).to_lowercase().parse()) {
            Some(board) => board.map_err(|error| format!("in the column board, {error}"))?,
            None if HELD_OUT.iter().all(|&it| point.get(it).is_none()) => Variant::CLASSIC,
            None => return Err(NO_BOARD.into()),
        };
        Ok(is_measured.then_some((board, seed, point)))
    }
}

/// The decimal sign that `text` must be using. `1,200` shows nothing; `0,125` and `1,25` do.
fn sign_shown_by(text: &str) -> Option<char> {
    let text = plain(text);
    let (whole, rest) = text.split_at(text.rfind(['.', ','])?);
    let sign = rest.chars().next()?;
    let other = if sign == '.' { ',' } else { '.' };

    let decimals = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    let is_fraction = decimals != 3 || bare(whole) == "0" || whole.contains(other);
    (decimals > 0 && is_fraction).then_some(sign)
}

/// Reads `1,234.5`, `1 234,5`, `1.2E+03` or `94.5%`. The number is finite, and not negative.
fn parse_number(text: &str, usual_sign: char) -> Option<f64> {
    let text = plain(text);
    let text = bare(&text);
    let percentage = text.strip_suffix('%');
    let (text, divisor) = percentage.map_or((text, 1.0), |text| (text.trim_end(), 100.0));

    let point = sign_shown_by(text).unwrap_or(usual_sign);
    let (whole, fraction) = text.split_at(text.find([point, 'e', 'E']).unwrap_or(text.len()));

    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }

    let digits = groups.concat() + &fraction.replace(point, ".");
    let number = digits.parse::<f64>().ok()? / divisor;
    (number.is_finite() && number >= 0.0).then_some(number)
}

fn refusal(column: &str, text: &str, expected: &str) -> String {
    let text = excerpt(text.trim());
    format!("{text:?} in the column {column} is not {expected}")
}
