//! Piskvork's `.psq`: a header, a line of `x,y,milliseconds` for each move, and the players' names.

use super::draft::{Draft, Move};
use super::error::Fault;
use crate::formats::error::excerpt;
use crate::game::move_list::Place;
use crate::game::{MAX_SIDE, Mark, parse_size};

const HEADER: &str = "Piskvorky ";

/// Room for a full board's moves, and more.
const MAX_LINES: usize = 4 * MAX_SIDE * MAX_SIDE;

pub(super) fn is_in(text: &str) -> bool {
    games(text).any(|game| game.starts_with(|first: char| first.is_ascii_digit()))
}

/// The text of each game, from its size on. Files may have been joined end to end.
pub(super) fn games(text: &str) -> impl Iterator<Item = &str> {
    text.split(HEADER).skip(1)
}

pub(super) fn draft(game: &str) -> Result<Draft, Fault> {
    let lines = game.split(['\r', '\n']).map(str::trim);
    let mut lines = lines.filter(|line| line.contains(char::is_alphanumeric));

    let header = lines.next().unwrap_or_default();
    let (columns, rows) = parse_size(fields(header).next().unwrap_or_default())
        .map_err(|_| Fault::Unreadable(format!("the size in {:?}", excerpt(header))))?;

    let lines: Vec<&str> = lines.take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        return Err(Fault::Limit(MAX_LINES, "lines"));
    }

    // A botched line among the moves is reported, and does not end them.
    let last_move = lines.iter().rposition(|line| place(line).is_some());
    let (moves, rest) = lines.split_at(last_move.map_or(0, |last| last + 1));
    let to_move = |(turn, line): (usize, &&str)| Move {
        side: Mark::BOTH[turn % 2],
        place: place(line),
        text: line.to_string(),
    };

    Ok(Draft {
        size: Some((rows, columns)),
        rule: rest
            .last()
            .and_then(|line| league(line))
            .unwrap_or_default(),
        players: players(header, rest),
        moves: moves.iter().enumerate().map(to_move).collect(),
        ..Draft::default()
    })
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split([',', ';', '\t']);
    (fields.map(|field| field.trim_matches([' ', '"']))).filter(|field| !field.is_empty())
}

/// Columns and rows count from 1, so a 0 lands far off the board.
fn place(line: &str) -> Option<Place> {
    let mut numbers = fields(line).map(|field| field.parse::<usize>().ok());
    let (column, row) = (numbers.next()??, numbers.next()??);

    Some((row.wrapping_sub(1), column.wrapping_sub(1)))
}

/// The header ends in 1 if the second player began.
fn players(header: &str, rest: &[&str]) -> [String; 2] {
    match *rest {
        [first, second, _, ..] if fields(header).nth(2) == Some("1") => [second, first],
        [first, second, _, ..] => [first, second],
        _ => ["", ""],
    }
    .map(String::from)
}

/// Gomocup's files end in a line such as `1,Standard15_2`, which is all that tells the rule.
fn league(line: &str) -> Option<String> {
    let name = fields(line).nth(1)?.to_lowercase();
    let mut rules = ["standard", "renju", "caro"].into_iter();

    rules.find(|rule| name.starts_with(rule)).map(String::from)
}
