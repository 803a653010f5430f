//! SGF, the Smart Game Format: `(;GM[4]SZ[15];B[hh];W[ii])`.
//!
//! The parser nests each node in the one before, and takes a file whole or not at all. So it is
//! handed one game's main line, of bounded length.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree};

use super::draft::{Draft, Move};
use super::error::Fault;
use crate::formats::error::excerpt;
use crate::game::move_list::Place;
use crate::game::{MAX_SIDE, Mark, Outcome};

const MAX_NODES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

pub(super) fn is_in(text: &str) -> bool {
    start_of_game(text).is_some_and(|start| text[start..].contains('['))
}

fn start_of_game(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('(').map(|(start, _)| start);
    starts.find(|start| text[start + 1..].trim_start().starts_with(';'))
}

/// The text of each game. What stands between them, such as a mail's header, is passed over.
pub(super) fn games(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[start_of_game(text)?..];

        let mut depth = 0;
        let last = structure(text).find(|&(_, sign)| {
            depth += i64::from(sign == b'(') - i64::from(sign == b')');
            depth == 0
        });

        let game;
        (game, text) = text.split_at(last.map_or(text.len(), |(last, _)| last + 1));
        Some(game)
    })
}

/// Each `(`, `;` and `)` that is outside the values, and where it is.
fn structure(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_in_value, mut is_escaped) = (false, false);

    text.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = is_in_value,
            b'[' | b']' => is_in_value = byte == b'[',
            _ => {}
        }
        !is_in_value && b"(;)".contains(&byte)
    })
}

/// The properties along the first variation of every branch. That line ends at the first `)`.
fn main_line(game: &str) -> Result<Vec<Prop>, Fault> {
    let end = structure(game).find(|&(_, sign)| sign == b')');
    let line = &game[..end.ok_or(Fault::CutShort)?.0];
    let count = |wanted| structure(line).filter(|&(_, sign)| sign == wanted).count();

    if line.len() > MAX_BYTES {
        return Err(Fault::Limit(MAX_BYTES >> 20, "MB in its main line"));
    }
    if count(b';') > MAX_NODES {
        return Err(Fault::Limit(MAX_NODES, "nodes in its main line"));
    }

    // Without a root that names the game, the parser would read the cells as Go's.
    let whole = format!("(;GM[4]{line}{})", ")".repeat(count(b'(')));
    let trees = sgf_parse::parse(&whole).map_err(|fault| Fault::Syntax(fault.to_string()))?;

    let Some(GameTree::Unknown(root)) = trees.first() else {
        return Err(Fault::CutShort);
    };
    let nodes = root.main_variation().skip(1);
    Ok(nodes.flat_map(|node| node.properties.clone()).collect())
}

pub(super) fn draft(game: &str) -> Result<Draft, Fault> {
    let properties = main_line(game)?;
    check_game(&properties)?;

    let mut draft = Draft::default();
    for property in properties {
        match property {
            Prop::SZ((columns, rows)) => draft.size = Some((rows.into(), columns.into())),
            Prop::RU(rule) => draft.rule = rule.text,
            Prop::GC(comment) => draft.k = line_length(&comment.text),
            Prop::PB(name) => draft.players[0] = name.text,
            Prop::PW(name) => draft.players[1] = name.text,
            Prop::RE(result) => draft.outcome = outcome(&result.text),
            Prop::PL(Color::Black) => draft.to_move = Some(Mark::X),
            Prop::PL(Color::White) => draft.to_move = Some(Mark::O),
            Prop::AB(points) => set_up(&mut draft, points, Some(Mark::X))?,
            Prop::AW(points) => set_up(&mut draft, points, Some(Mark::O))?,
            Prop::AE(points) => set_up(&mut draft, points, None)?,
            Prop::B(point) => draft.moves.push(to_move(Mark::X, &point)),
            Prop::W(point) => draft.moves.push(to_move(Mark::O, &point)),
            Prop::Invalid(name, values) if ["SZ", "B", "W", "AB", "AW"].contains(&&*name) => {
                let values = excerpt(&values.join("]["));
                return Err(Fault::Unreadable(format!("{name}[{values}]")));
            }
            _ => {}
        }
    }

    // Some programs end a game with a pass. On 20×20, `tt` is a cell.
    let has_tt = draft.size == Some((MAX_SIDE, MAX_SIDE));
    let is_pass = |made: &mut Move| match &made.text[1..] {
        "[tt]" => !has_tt,
        point => ["[]", "[pass]", "[resign]"].contains(&point),
    };
    while draft.moves.pop_if(is_pass).is_some() {}

    Ok(draft)
}

/// Files of both games may lack `GM`, but only Go has a komi.
fn check_game(properties: &[Prop]) -> Result<(), Fault> {
    let has_komi = |it: &Prop| matches!(it, Prop::Unknown(name, _) if name == "KM");
    let game = properties.iter().find_map(|property| match property {
        Prop::GM(game) => Some(*game),
        _ => None,
    });

    match game.or(properties.iter().any(has_komi).then_some(1)) {
        None | Some(4) => Ok(()),
        Some(1) => Err(Fault::OtherGame("Go".into())),
        Some(other) => Err(Fault::OtherGame(format!("another kind, GM[{other}]"))),
    }
}

/// Each of `points` is a cell, or two corners of a rectangle: `aa:cb`.
fn set_up(
    draft: &mut Draft,
    points: impl IntoIterator<Item = String>,
    mark: Option<Mark>,
) -> Result<(), Fault> {
    for point in points.into_iter().filter(|point| !point.is_empty()) {
        if !draft.moves.is_empty() {
            return Err(Fault::LateSetUp(draft.moves.len()));
        }

        let (first, last) = point.split_once(':').unwrap_or((&point, &point));
        let corner = |text| {
            let corner = place(text).filter(|&(row, column)| row.max(column) < MAX_SIDE);
            corner.ok_or_else(|| Fault::StrayMark(excerpt(&point)))
        };
        let (first, last) = (corner(first)?, corner(last)?);

        for row in &mut draft.set_up[first.0.min(last.0)..=first.0.max(last.0)] {
            row[first.1.min(last.1)..=first.1.max(last.1)].fill(mark);
        }
    }
    Ok(())
}

fn to_move(side: Mark, point: &str) -> Move {
    Move {
        side,
        place: place(point),
        text: format!("{}[{point}]", ['B', 'W'][side as usize]),
    }
}

fn place(point: &str) -> Option<Place> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');

    match *point.trim().as_bytes() {
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Some((index(row), index(column)))
        }
        _ => None,
    }
}

/// The k in a comment of ours: `4 in a row; …`.
fn line_length(comment: &str) -> Option<usize> {
    comment.split_once(" in a row;")?.0.parse().ok()
}

fn outcome(result: &str) -> Option<Outcome> {
    match result.trim().to_lowercase().split('+').next()? {
        "b" => Some(Outcome::Win(Mark::X)),
        "w" => Some(Outcome::Win(Mark::O)),
        "0" | "draw" => Some(Outcome::Draw),
        _ => None,
    }
}
