//! SGF, the Smart Game Format: `(;GM[4]SZ[15];B[hh];W[ii])`.
//!
//! The parser nests each node in the one before, and takes a file whole or not at all. So it is
//! handed one game's main line, of bounded length.

use encoding_rs::{Encoding, UTF_8};
use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree};

use super::draft::{Draft, lines_before};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{self, LOST_LETTER, excerpt};
use crate::game::move_list::Place;
use crate::game::sgf::colour;
use crate::game::{Forfeit, MAX_SIDE, Mark, Outcome, Rule};

const MAX_NODES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

pub(super) fn is_start(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix('(');
    rest.is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The file as text, in the encoding that its `CA` names.
pub(super) fn decode(bytes: &[u8]) -> String {
    let after = (bytes.windows(3).position(|it| it == b"CA[")).map(|start| &bytes[start + 3..]);
    let label = after.and_then(|after| after.split(|&byte| byte == b']').next());
    let named = label.and_then(Encoding::for_label);

    // A label that could be read as ASCII cannot be right in naming UTF-16.
    let text = sheet::decode(bytes, named.map_or(UTF_8, Encoding::output_encoding));
    if text.contains(LOST_LETTER) {
        without_second_bytes(&text)
    } else {
        text
    }
}

/// In GBK and Shift-JIS a letter's second byte may be `\` or `]`. Left over from a letter that was
/// lost, it would move the end of its value, and take a move along.
fn without_second_bytes(text: &str) -> String {
    let ends_value = |after: &str| {
        let after = after.trim_start();
        let next = after.trim_start_matches(|c: char| c.is_ascii_uppercase());
        next.starts_with('[') || after.starts_with([';', '(', ')'])
    };
    let is_kept = |&(place, sign): &(usize, char)| {
        let is_suspect = sign == '\\' || sign == ']' && !ends_value(&text[place + 1..]);
        !is_suspect || text[..place].ends_with(|c: char| c.is_ascii())
    };
    text.char_indices().filter(is_kept).map(|it| it.1).collect()
}

pub(super) fn games(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut starts = text.match_indices('(').map(|(start, _)| &text[start..]);
        text = starts.find(|rest| is_start(rest))?;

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
fn main_line(game: &str) -> Result<Vec<Prop>, ReadError> {
    let Some((end, _)) = structure(game).find(|&(_, sign)| sign == b')') else {
        return malformed("it is cut short: a bracket is not closed");
    };
    let line = &game[..end];
    let count = |wanted| structure(line).filter(|&(_, sign)| sign == wanted).count();

    let passes =
        |limit, unit| malformed(format!("its main line passes the limit of {limit} {unit}"));
    if line.len() > MAX_BYTES {
        return passes(MAX_BYTES >> 20, "MB");
    } else if count(b';') > MAX_NODES {
        return passes(MAX_NODES, "nodes");
    }

    // Without a root that names the game, the parser would read the cells as Go's.
    match sgf_parse::parse(&format!("(;GM[4]{line}{})", ")".repeat(count(b'(')))).as_deref() {
        Ok([GameTree::Unknown(root), ..]) => {
            let nodes = root.main_variation().skip(1);
            Ok(nodes.flat_map(|node| node.properties.clone()).collect())
        }
        _ => malformed("it is not well-formed SGF: a ] in a text is written \\]"),
    }
}

pub(super) fn draft(game: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::default();
    let (mut moves, mut kind) = (Vec::new(), None);
    let (mut comment, mut result, mut ending) = (String::new(), String::new(), String::new());

    for property in main_line(game)? {
        match property {
            // Files of both games may lack `GM`, but only Go has a komi.
            Prop::GM(number) => kind = Some(number),
            Prop::Unknown(name, _) if name == "KM" => kind = kind.or(Some(1)),
            Prop::SZ((columns, rows)) => draft.size = Some((rows.into(), columns.into())),
            Prop::RU(rule) => draft.rule = rule.text,
            Prop::GC(text) => comment = text.text,
            Prop::PB(name) => draft.players[0] = name.text,
            Prop::PW(name) => draft.players[1] = name.text,
            Prop::RE(text) => result = text.text.trim().to_lowercase(),
            Prop::PL(Color::Black) => draft.to_move = Some(Mark::X),
            Prop::PL(Color::White) => draft.to_move = Some(Mark::O),
            Prop::AB(points) => set_up(&mut draft, points, Some(Mark::X), moves.len())?,
            Prop::AW(points) => set_up(&mut draft, points, Some(Mark::O), moves.len())?,
            Prop::AE(points) => set_up(&mut draft, points, None, moves.len())?,
            Prop::B(point) => moves.push((Mark::X, point)),
            Prop::W(point) => moves.push((Mark::O, point)),
            // In these two, c-gomoku-cli marks its set stones and says how the game ended.
            Prop::C(text) if text.text == "opening move" => draft.opening = moves.len(),
            Prop::Invalid(name, values) if name == "TE" => ending = values.concat(),
            Prop::Invalid(name, values) if ["SZ", "B", "W", "AB", "AW"].contains(&&*name) => {
                let values = excerpt(&values.join("]["));
                return malformed(format!("{name}[{values}] cannot be read"));
            }
            _ => {}
        }
    }

    draft.other_game = match kind {
        None | Some(4) => None,
        // Editors that were made for Go may name only the rule right.
        Some(1) if draft.rule.parse::<Rule>() == Ok(Rule::Renju) => None,
        Some(1) => Some("Go".into()),
        Some(other) => Some(format!("another kind, GM[{other}]")),
    };
    draft.rule_line = lines_before("RU[", game);
    read_result(&mut draft, &result, &comment, ending);

    // On 20×20, `tt` is a cell.
    let has_tt = draft.size == Some((MAX_SIDE, MAX_SIDE));
    let is_pass = |point: &str| ["", "pass"].contains(&point) || point == "tt" && !has_tt;

    // Some programs write the loser's giving up as a move.
    moves.pop_if(|(_, point)| point == "resign");

    for (turn, (side, point)) in moves.iter().enumerate() {
        let place = match place(point) {
            _ if turn > 0 && moves[turn - 1].0 == *side => {
                Err("the other side is to move, and a pass is written B[] or W[]")
            }
            _ if is_pass(point) => Ok(None),
            place => place.map(Some).ok_or("it names no cell"),
        };
        (draft.moves).push((format!("{}[{point}]", colour(*side)), place));
    }

    draft.to_move = moves.first().map(|&(side, _)| side).or(draft.to_move);
    Ok(draft)
}

/// Reads `RE`, and the comment in which dooz keeps what SGF has no property for:
/// `4 in a row; opening moves: 2; swap2; the loser forfeited: …`.
/// `ending` is the verdict of c-gomoku-cli, which leaves a forbidden move out of its record.
fn read_result(draft: &mut Draft, result: &str, comment: &str, ending: String) {
    let after = |words: &str| comment.split_once(words).map(|(_, rest)| rest);
    let opening = after("opening moves: ").and_then(|rest| rest.split(';').next()?.parse().ok());

    draft.k = (comment.split_once(" in a row;")).and_then(|(k, _)| k.parse().ok());
    draft.opening = opening.unwrap_or(draft.opening);
    draft.swap2 = draft.k.is_some() && comment.split("; ").nth(2) == Some("swap2");

    let (winner, way) = result.split_once('+').unwrap_or((result, ""));
    draft.outcome = match winner {
        "b" => Some(Outcome::Win(Mark::X)),
        "w" => Some(Outcome::Win(Mark::O)),
        "0" | "draw" => Some(Outcome::Draw),
        _ => None,
    };

    let reason = after("the loser forfeited: ").map(String::from);
    let late = "it ran out of time".into();
    let faults = ["forbidden move", "illegal move", "crash"];

    draft.forfeit = match way {
        "t" | "time" => Some(Forfeit::OnTime(reason.unwrap_or(late))),
        "f" | "forfeit" => Some(reason.map_or_else(Forfeit::unexplained, Forfeit::ByFault)),
        "r" | "resign" => Some(Forfeit::Resignation),
        _ if ending.contains("time forfeit") => Some(Forfeit::OnTime(ending)),
        _ if faults.iter().any(|it| ending.contains(it)) => Some(Forfeit::ByFault(ending)),
        _ => None,
    };
}

/// Each of `points` is a cell, or two corners of a rectangle: `aa:cb`.
fn set_up(
    draft: &mut Draft,
    points: impl IntoIterator<Item = String>,
    mark: Option<Mark>,
    moves: usize,
) -> Result<(), ReadError> {
    for point in points.into_iter().filter(|point| !point.is_empty()) {
        if moves > 0 {
            return malformed(format!(
                "marks are set up after move {moves}: dooz takes them only before the first move"
            ));
        }

        let (first, last) = point.split_once(':').unwrap_or((&point, &point));
        let Some((first, last)) = place(first).zip(place(last)) else {
            let name = excerpt(&point);
            return malformed(format!("the set-up mark {name:?} is not on the board"));
        };

        for row in first.0.min(last.0)..=first.0.max(last.0) {
            for column in first.1.min(last.1)..=first.1.max(last.1) {
                match mark {
                    Some(side) => draft.set_up.insert((row, column), side),
                    None => draft.set_up.remove(&(row, column)),
                };
            }
        }
    }
    Ok(())
}

fn place(point: &str) -> Option<Place> {
    match *point.trim().to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(((row - b'a').into(), (column - b'a').into()))
        }
        _ => None,
    }
}
