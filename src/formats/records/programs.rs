//! The files of other programs: Piskvork's `.psq` and `.rec`, Yixin's `.sav`, and the score sheets
//! that game sites give out.

use super::draft::{Draft, Game, Parser, lines_before};
use super::lists::score_sheet;
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::excerpt;
use crate::game::{Forfeit, MAX_CELLS, Mark, Outcome, parse_size};

const PSQ_START: &str = "Piskvorky ";

/// Room for a full board's moves, and more.
const MAX_LINES: usize = 4 * MAX_CELLS;

/// The games and how each is read, if the text is one of these files.
pub(super) fn games(text: &str) -> Option<(Parser, Vec<Game>)> {
    let is_psq = |line: &str| line.trim_start_matches([' ', '"']).starts_with(PSQ_START);
    if text.lines().any(is_psq) {
        // Files may have been joined.
        return Some((psq, Game::each(text, text.split(PSQ_START).skip(1))));
    }

    // A `.sav` or a `.rec` does not say what it is, so its shape must.
    let counts: Vec<usize> = written(text).take(4).map(|it| numbers(it).len()).collect();
    let whole = || vec![Game::new(text, 0)];

    Some(match counts[..] {
        [1, 1, 1, 2] => (sav, whole()),
        [0, 0, 3, ..] if written(text).nth(2)?.matches(',').count() == 2 => (rec, whole()),
        _ => (tagged, Game::each(text, tagged_games(text)?)),
    })
}

/// A header, a line of `x,y,milliseconds` from 1 for each move, and the players' names.
fn psq(game: &str) -> Result<Draft, ReadError> {
    let lines = lines(game)?;
    let (header, lines) = lines.split_first().unwrap_or((&"", &[]));

    let Ok((columns, rows)) = parse_size(fields(header).next().unwrap_or_default()) else {
        return malformed(format!("the size in {:?} cannot be read", excerpt(header)));
    };

    // A botched line among the moves is reported, and does not end them.
    let last_move = lines.iter().rposition(|line| numbers(line).len() >= 2);
    let (moves, rest) = lines.split_at(last_move.map_or(0, |last| last + 1));

    let mut draft = timed(moves, 1);
    draft.size = Some((rows, columns));

    // The header ends in 1 if the second player began.
    if let [first, second, _, ..] = *rest {
        draft.players = [first, second].map(String::from);
        (draft.players).rotate_left(usize::from(fields(header).nth(2) == Some("1")));
    }

    // Gomocup's files end in a line such as `1,Standard15_2`: the winner and the league.
    let last = rest.last().unwrap_or(&"").to_lowercase();
    if let [winner @ ("0" | "1" | "2"), league] = fields(&last).collect::<Vec<_>>()[..] {
        let rules = ["freestyle", "standard", "renju", "caro"];
        let rule = rules.into_iter().find(|rule| league.starts_with(rule));
        draft.rule = rule.unwrap_or_default().into();
        draft.rule_line = game.trim_end().matches('\n').count() as u64;

        // A tournament has a clock, so with no time taken the first to move has failed at once.
        if !moves.iter().any(is_timed) {
            draft.opening = moves.len();
        }

        // Player 1 is the first to move after the opening.
        let first = Mark::BOTH[draft.opening % 2];
        draft.forfeit = Some(Forfeit::unexplained());
        draft.outcome = Some(match winner {
            "1" => Outcome::Win(first),
            "2" => Outcome::Win(first.other()),
            _ => Outcome::Draw,
        });
    }
    Ok(draft)
}

/// Two names, and then the moves as in a `.psq`, but from 0.
fn rec(game: &str) -> Result<Draft, ReadError> {
    let lines = lines(game)?;

    Ok(Draft {
        players: [lines[0].into(), lines[1].into()],
        ..timed(&lines[2..], 0)
    })
}

/// The height, the width, the number of moves, and then `row column` from 0 for each.
fn sav(game: &str) -> Result<Draft, ReadError> {
    let lines = lines(game)?;
    let [rows, columns, count] = [0, 1, 2].map(|line| numbers(lines[line])[0]);

    let moves = &lines[3..];
    if moves.len() != count {
        let found = moves.len();
        let reason = format!("as a .sav it announces {count} moves, but it has {found}");
        return malformed(reason);
    }

    let to_move = |line: &&str| match numbers(line)[..] {
        [row, column] => (line.to_string(), Ok(Some((row, column)))),
        _ => (line.to_string(), Err("it names no cell")),
    };
    Ok(Draft {
        size: Some((rows, columns)),
        moves: moves.iter().map(to_move).collect(),
        ..Draft::default()
    })
}

/// Reads lines of `x,y,milliseconds`, where `first` is the number of the first row and column.
fn timed(lines: &[&str], first: usize) -> Draft {
    // A number below the first lands far off the board.
    let from_zero = |number: usize| number.wrapping_sub(first);
    let to_move = |line: &&str| match numbers(line)[..] {
        [x, y, ..] => (line.to_string(), Ok(Some((from_zero(y), from_zero(x))))),
        _ => (line.to_string(), Err("it names no cell")),
    };

    // The stones of a set opening took no time. Where no move took any, there was no clock.
    Draft {
        moves: lines.iter().map(to_move).collect(),
        opening: lines.iter().position(is_timed).unwrap_or(0),
        ..Draft::default()
    }
}

fn is_timed(line: &&str) -> bool {
    numbers(line).get(2).is_some_and(|&time| time > 0)
}

fn written(text: &str) -> impl Iterator<Item = &str> {
    (text.lines().map(str::trim)).filter(|line| line.contains(|c: char| !",;\"".contains(c)))
}

fn lines(game: &str) -> Result<Vec<&str>, ReadError> {
    match written(game).nth(MAX_LINES + 1) {
        Some(_) => malformed(format!("it passes the limit of {MAX_LINES} lines")),
        None => Ok(written(game).collect()),
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split([',', ';', '\t']);
    (fields.map(|field| field.trim_matches([' ', '"']))).filter(|field| !field.is_empty())
}

fn numbers(line: &str) -> Vec<usize> {
    let numbers = fields(line).flat_map(str::split_whitespace).map(str::parse);
    numbers.collect::<Result<_, _>>().unwrap_or_default()
}

/// The name and the value in a line such as `[Black "Ada"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim().strip_prefix('[')?.strip_suffix("\"]")?;
    (inside.split_once(" \"")).filter(|(name, _)| name.chars().all(char::is_alphanumeric))
}

/// The text of each game, if the text starts with tags. A tag after moves starts the next game.
fn tagged_games(text: &str) -> Option<impl Iterator<Item = &str>> {
    let mut rest = text.trim_start();
    tag(rest.lines().next()?)?;

    Some(std::iter::from_fn(move || {
        let mut has_moves = false;
        let own = rest.split_inclusive('\n').take_while(|line| {
            has_moves |= tag(line).is_none() && !line.trim().is_empty();
            !has_moves || tag(line).is_none()
        });

        let game;
        (game, rest) = rest.split_at(own.map(str::len).sum());
        (!game.is_empty()).then_some(game)
    }))
}

/// Tags, and then a score sheet.
fn tagged(game: &str) -> Result<Draft, ReadError> {
    let (tags, moves): (Vec<&str>, Vec<&str>) =
        lines(game)?.iter().partition(|it| tag(it).is_some());
    let mut draft = score_sheet(&moves.join("\n"));

    for (name, value) in tags.into_iter().filter_map(tag) {
        match name {
            "Black" => draft.players[0] = value.into(),
            "White" => draft.players[1] = value.into(),
            "Result" => draft.outcome = draft.outcome.or(score_sheet(value).outcome),
            "Rule" | "Rules" => {
                (draft.rule, draft.rule_line) = (value.into(), lines_before("[Rule", game));
            }
            // The site's number for the game, and the board's side.
            "GameType" => draft.size = value.split(',').nth(1).and_then(|it| parse_size(it).ok()),
            _ => {}
        }
    }
    Ok(draft)
}
