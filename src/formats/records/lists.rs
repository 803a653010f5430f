//! Lists of moves: one on each line, on a score sheet, or in a table as `match --save` writes it.
//! A file of openings for a match is such a list too.

use std::io::Read;

use super::draft::{Draft, Game, MAX_GAMES};
use crate::formats::boards::{BOARD_NAMES, LIST_NAMES};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{Lines, MAX_BYTES, Separator, column_named, plain};
use crate::game::{
    Cell, Forfeit, Mark, Note, Outcome, Record, State, Variant, move_list, parse_size,
};

const MAX_OPENINGS: usize = 200_000;

pub(super) enum Layout {
    Bare,
    /// One game runs over the lines.
    Sheet,
    /// What stands between the fields, and the names in the header.
    Table(Separator, Vec<String>),
}

/// The layout and the games, if the text has lists of moves.
pub(super) fn games(text: &str) -> Result<Option<(Layout, Vec<Game>)>, ReadError> {
    let mut lines = Lines::new(text.as_bytes())?;
    let (mut rows, mut header, mut layout) = (Vec::new(), None, None);

    while rows.len() <= MAX_GAMES
        && let Some(line) = lines.next()?
    {
        if line.is_filler() {
            continue;
        }
        let row = line.text.ok_or(ReadError::TooLong(MAX_BYTES))?;

        // What comes before the first game is a title. Joined files repeat their header.
        if header.is_none()
            && let (separator, names) = as_header(&row, &Separator::ALL[..4])
            && column_named(&names, &LIST_NAMES).is_some()
        {
            let table = Layout::Table(separator, names);
            (rows, header, layout) = (Vec::new(), Some(row), Some(table));
        } else if header.as_ref() != Some(&row) && (layout.is_some() || is_list(&row)) {
            layout.get_or_insert(Layout::Bare);
            rows.push(Game::new(row, line.number - 1));
        }
    }

    let texts: Vec<&str> = rows.iter().map(|row| &*row.text).collect();
    if header.is_none() && is_sheet(&texts) {
        return Ok(Some((Layout::Sheet, vec![Game::new(texts.join("\n"), 0)])));
    }
    Ok(layout.map(|layout| (layout, rows)))
}

/// A botched list counts too: it must be reported. A drawing's numbered rows do not.
fn is_list(row: &str) -> bool {
    let list = score_sheet(row).list.unwrap_or_default();
    let first = list.split([' ', ',']).next().unwrap_or_default();
    let is_drawn = list.contains(['/', '|']) || list.contains(" .");

    let is_pass = move_list::is_pass(&list);
    !is_drawn && (move_list::is_list(&list, true) || is_pass || first.parse::<i64>().is_ok())
}

/// Whether one game runs over the lines: a move on each, or numbered as on a score sheet.
fn is_sheet(rows: &[&str]) -> bool {
    let is_one_move = |row: &&&str| match row.trim() {
        pair if pair.contains(',') => pair.len() <= 5 && pair.matches(',').count() == 1,
        cell => cell.chars().count() <= 3 && !cell.contains(' ') || move_list::is_pass(cell),
    };
    let is_start = |row: &&str| matches!(row.split_whitespace().next(), Some("1." | "Moves:"));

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
    pub(super) fn draft(&self, row: &str) -> Draft {
        let Self::Table(separator, names) = self else {
            return score_sheet(row);
        };

        let fields = separator.split(row);
        let field = |wanted: &[&str]| Some(fields.get(column_named(names, wanted)?)?.trim());
        let mut draft = score_sheet(field(&LIST_NAMES).unwrap_or(row));

        // The game's name is taken apart, so that a rule which is not played is refused as that.
        let name = Vec::from_iter(field(&["board"]).unwrap_or_default().split_whitespace());
        if let [size, k, rule @ ..] = &name[..]
            && let (Ok(size), Some(Ok(k))) = (parse_size(size), k.strip_prefix('k').map(str::parse))
        {
            (draft.size, draft.k) = (Some(size), Some(k));
            draft.rule = match rule {
                [] => "freestyle".into(),
                words => words.join(" "),
            };
        }
        if let Some(rule) = field(&["rule", "rules"]).filter(|rule| !rule.is_empty()) {
            draft.rule = rule.into();
        }

        // In a match's table, a game that stops early was forfeited.
        let set = field(&["opening"]).map(str::parse::<f64>);
        if let (Some(_), Some(Ok(set))) = (field(&["moves"]), set) {
            draft.opening = set as usize;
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

/// Reads an opening from each line: moves such as `b2a1`, or offsets such as `0,0, -1,-1`.
/// Each must leave the game open. The notes say what had to be assumed.
pub fn openings(
    input: impl Read,
    board: Variant,
) -> Result<(Vec<Vec<Cell>>, Vec<Note>), ReadError> {
    let (mut openings, mut notes) = (Vec::new(), Vec::new());
    let mut lines = Lines::new(input)?;
    let mut column = None;

    while let Some(line) = lines.next()? {
        if line.is_filler() {
            continue;
        }
        let refusal = |why: &str| ReadError::Malformed(format!("line {}: {why}", line.number));
        let row = line.text.as_deref();
        let row = row.ok_or_else(|| refusal(&format!("it is longer than {MAX_BYTES} bytes")))?;

        let list = match column {
            Some((between, column)) => Separator::split(between, row).get(column).map(String::from),
            None if let Some(found) = column_in(row) => {
                column = Some(found);
                continue;
            }
            None => Some(row.into()),
        };
        let list = list.ok_or_else(|| refusal("it holds no moves"))?;

        let mut state = State::start(board);
        let note = state.replay(&plain(&list));
        let note = note.map_err(|fault| refusal(&fault.to_string()))?;
        let turns = Record::between(State::start(board), &state).moves;

        if turns.contains(&None) {
            return Err(refusal("an opening may hold no pass"));
        } else if state.is_over() {
            let why = "the game is over after these moves; an opening must leave it open";
            return Err(refusal(why));
        } else if openings.len() == MAX_OPENINGS {
            return malformed(format!(
                "it holds more than {MAX_OPENINGS} openings: leave some out"
            ));
        }
        openings.push(state.moves().to_vec());
        notes.extend(note.filter(|note| !notes.contains(note)));
    }

    if openings.is_empty() {
        return malformed("it holds no opening: write one on each line, such as h8i9j10");
    }
    Ok((openings, notes))
}

/// What parts the fields of `row`, of these `separators`, and its names as a header.
fn as_header(row: &str, separators: &[Separator]) -> (Separator, Vec<String>) {
    let separator = separators.iter().find(|it| it.is_in(row));
    let separator = *separator.unwrap_or(&Separator::Character('\t'));
    (separator, separator.names(row))
}

/// Where the openings are, if `row` is a header with a column such as `moves`.
fn column_in(row: &str) -> Option<(Separator, usize)> {
    let (separator, names) = as_header(row, &Separator::ALL);
    let column = column_named(&names, &LIST_NAMES).or(column_named(&names, &BOARD_NAMES))?;
    Some((separator, column))
}
