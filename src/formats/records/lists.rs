//! Lists of moves: one on each line, on a score sheet, or in a table as `match --save` writes it.

use super::draft::Draft;
use crate::formats::boards::LIST_NAMES;
use crate::formats::error::ReadError;
use crate::formats::sheet::{Lines, MAX_BYTES, Separator, column_named, plain};
use crate::game::{Forfeit, Mark, Outcome, Variant, move_list};

pub(super) enum Layout {
    Bare,
    /// One game runs over the lines.
    Sheet,
    /// What stands between the fields, and the names in the header.
    Table(Separator, Vec<String>),
}

/// The layout and the first `most` games, if the text has lists of moves.
pub(super) fn games(text: &str, most: usize) -> Result<Option<(Layout, Vec<String>)>, ReadError> {
    let mut lines = Lines::new(text.as_bytes())?;
    let (mut rows, mut header, mut layout) = (Vec::new(), None, None);

    while rows.len() < most
        && let Some(line) = lines.next()?
    {
        if line.is_filler() {
            continue;
        }
        let row = line.text.ok_or(ReadError::TooLong(MAX_BYTES))?;

        // What comes before the first game is a title. Joined files repeat their header.
        if header.is_none()
            && let Some(table) = Layout::of_header(&row)
        {
            (rows, header, layout) = (Vec::new(), Some(row), Some(table));
        } else if header.as_ref() != Some(&row) && (layout.is_some() || is_list(&row)) {
            layout.get_or_insert(Layout::Bare);
            rows.push(row);
        }
    }

    if header.is_none() && is_sheet(&rows) {
        return Ok(Some((Layout::Sheet, vec![rows.join("\n")])));
    }
    Ok(layout.map(|layout| (layout, rows)))
}

/// A botched list counts too: it must be reported. A drawing's numbered rows do not.
fn is_list(row: &str) -> bool {
    let list = score_sheet(row).list.unwrap_or_default();
    let first = list.split([' ', ',']).next().unwrap_or_default();
    let is_drawn = list.contains(['/', '|']) || list.contains(" .");

    !is_drawn && (move_list::is_list(&list, true) || first.parse::<i64>().is_ok())
}

/// Whether one game runs over the lines: a move on each, or numbered as on a score sheet.
fn is_sheet(rows: &[String]) -> bool {
    let is_one_move = |row: &&String| match row.trim() {
        pair if pair.contains(',') => pair.len() <= 5 && pair.matches(',').count() == 1,
        cell => cell.chars().count() <= 3 && !cell.contains(' '),
    };
    let is_start = |row: &String| matches!(row.split_whitespace().next(), Some("1." | "Moves:"));

    rows.len() > 1 && rows.iter().filter(is_one_move).count() * 2 > rows.len()
        || rows.first().is_some_and(is_start) && !rows[1..].iter().any(is_start)
}

/// Reads moves among what a score sheet adds: their numbers, a choice of sides after a set opening,
/// the result, and the heading that `play` prints.
pub(super) fn score_sheet(text: &str) -> Draft {
    let text = plain(text);
    let lines = text.lines().filter_map(|line| line.split(" #").next());
    let (mut draft, mut moves) = (Draft::default(), Vec::new());

    for word in lines.flat_map(str::split_whitespace) {
        match word.to_lowercase().as_str() {
            "1-0" => draft.outcome = Some(Outcome::Win(Mark::X)),
            "0-1" => draft.outcome = Some(Outcome::Win(Mark::O)),
            "1/2-1/2" => draft.outcome = Some(Outcome::Draw),
            "black" | "white" | "swap" => draft.opening = moves.len(),
            "moves:" | "--" | "*" => {}
            _ if word.ends_with('.') && word.parse::<f32>().is_ok() => {}
            _ => moves.push(word),
        }
    }

    draft.list = Some(moves.join(" "));
    draft
}

impl Layout {
    fn of_header(row: &str) -> Option<Self> {
        let separator = Separator::ALL[..4].iter().find(|it| it.is_in(row));
        let separator = *separator.unwrap_or(&Separator::Character('\t'));
        let names = separator.names(row);

        column_named(&names, &LIST_NAMES).map(|_| Self::Table(separator, names))
    }

    pub(super) fn draft(&self, row: &str) -> Draft {
        let Self::Table(separator, names) = self else {
            return score_sheet(row);
        };

        let fields = separator.split(row);
        let field = |wanted: &[&str]| Some(fields.get(column_named(names, wanted)?)?.trim());
        let mut draft = score_sheet(field(&LIST_NAMES).unwrap_or(row));

        if let Some(Ok(board)) = field(&["board"]).map(str::parse::<Variant>) {
            (draft.size, draft.k) = (Some(board.size()), Some(board.k()));
            draft.rule = board.rule().to_string();
        }

        // In a match's table, a game that stops early was forfeited.
        if let (Some(_), Some(Ok(set))) = (field(&["moves"]), field(&["opening"]).map(str::parse)) {
            draft.opening = set;
            draft.forfeit = Some(Forfeit::unexplained());
        }

        let result = field(&["result"]).unwrap_or_default();
        let stated = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw]
            .into_iter()
            .find(|&outcome| result.eq_ignore_ascii_case(Outcome::word(Some(outcome))));
        draft.outcome = stated.or(draft.outcome);

        let players = [["x", "black"], ["o", "white"]];
        draft.players = players.map(|names| field(&names).unwrap_or_default().into());
        draft
    }
}
