//! A game's events as a person reads them. Each text ends its last line, unless it is a prompt.

use super::game::Game;
use super::opponent::Opponent;
use crate::analysis::{Assessment, Judgement, Review, Scores};
use crate::arena::loader::PlayerName;
use crate::cli::board_view::{BoardView, coloured, labels, line_labels};
use crate::cli::output::{BAD, FAINT, GOOD, STRONG, UNSURE};
use crate::game::move_list::PASS;
use crate::game::{Cell, Forfeit, Mark, Outcome, Rule, State, Swap2, Variant};
use crate::gomoku::Strength;
use crate::solve::Value;
use crate::train::LearnerKind;

pub(super) const HELP: &str = "\
In a game, type one of these on a line:
  5 or b2   play a cell, by its number or by its column and row
  hint      the value of the position, and the best moves
  why       the scores behind your opponent's last move, beside minimax's verdict
  why now   the same for the board as it stands
  undo      take back your last move
  pass      give up your turn, under renju
  resign    give up the game
  quit      leave";

const MOVES_ON_A_LINE: usize = 12;

pub(super) fn board(game: &Game, suggested: &[Cell]) -> String {
    let view = BoardView::new(&game.state, game.moves().last().copied(), suggested);
    format!("\n{view}\n\n")
}

pub(super) fn welcome(game: &Game, opponent: &Opponent) -> String {
    let role = match (game.swap2, game.first_side) {
        (Some(_), Mark::X) => "the first player of swap2".into(),
        (Some(_), Mark::O) => "the second player of swap2".into(),
        (None, side) => side.to_string(),
    };
    let mut text = match game.number {
        1 => introduction(game.state.board(), &role, opponent),
        number => format!("\n{STRONG}Game {number}.{STRONG:#} You are {role}.\n"),
    };
    text.extend(game.is_persons_turn().then(|| board(game, &[])));
    text
}

fn introduction(board: Variant, role: &str, opponent: &Opponent) -> String {
    let (name, seed) = (&opponent.agent.name, opponent.seed);
    let mut text = format!("You are {STRONG}{role}{STRONG:#} against {STRONG}{name}{STRONG:#}.\n");

    if let Some(source) = &opponent.source_of_estimates {
        text += &format!("Its labels were estimates, from {source}.\n");
    }

    let (k, middle, place) = (board.k(), board.centre(), board.coordinate(board.centre()));
    text.extend((board.rule() == Rule::Standard).then_some("Exactly "));
    text += &format!("{k} in a row wins. {FAINT}The seed is {seed}.{FAINT:#}\n");
    if board.rule() == Rule::Renju {
        text += "X may not make an overline, two fours or two threes. You may pass.\n";
    }
    text += &format!(
        "Type a cell, such as {middle} or {place}; or hint, why, undo, resign, help or quit.\n"
    );

    if opponent.name == PlayerName::Engine(Default::default()) {
        let levels = Strength::levels().collect::<Vec<_>>().join(", ");
        text += &format!(
            "{FAINT}For a gentler game: dooz play engine:LEVEL, with one of {levels}.{FAINT:#}\n"
        );
    }
    text
}

/// What is awaited, and the words that ask for it.
pub(super) fn prompt(game: &Game) -> (&'static str, String) {
    if game.is_over() {
        let words = format!("\n{STRONG}Rematch?{STRONG:#} (y, n, swap, undo, why) ");
        return ("rematch", words);
    }

    let (awaited, words) = match game.question() {
        Some(Swap2::Offer) => ("offer", "Your three stones (X O X, on one line)"),
        Some(Swap2::ChooseOrAdd) => (
            "choose_or_add",
            "Your side (x or o), or two more stones (O X, on one line)",
        ),
        Some(_) => ("choose", "Your side (x or o)"),
        None => ("move", &*format!("Your move, {}", game.person())),
    };
    (awaited, format!("{STRONG}{words}:{STRONG:#} "))
}

/// What an answer to swap2 has done. O moves next, whoever takes it.
pub(super) fn swap2(game: &Game, stones: &[Cell]) -> String {
    let names = labels(game.state.board(), stones.iter().copied());
    let (own, other) = (game.person(), game.person().other());

    let mut text = match game.swap2 {
        Some(Swap2::Chosen { by, .. }) if by == game.first_side => format!("You are {own}.\n"),
        Some(Swap2::Chosen { .. }) => {
            let taken =
                format!("Your opponent takes {other}, so you are {STRONG}{own}{STRONG:#}.\n");
            let played = (!stones.is_empty()).then(|| format!("O plays {names}.\n"));
            taken + &played.unwrap_or_default()
        }
        _ if game.is_persons_turn() => format!("Your opponent places {names}. O moves next.\n"),
        _ => String::new(),
    };
    text.extend(game.is_persons_turn().then(|| board(game, &[])));
    text
}

pub(super) fn swap2_hint(game: &Game, stones: &[Cell]) -> String {
    let names = labels(game.state.board(), stones.iter().copied());
    let answer = match stones.len() {
        0 => "take X".into(),
        1 => format!("take O, and play {names}"),
        _ => format!("offer {names}"),
    };
    format!("The engine would {answer}.\n{}", board(game, stones))
}

/// The board is drawn once a turn: after the reply, or after the game's last move.
pub(super) fn last_move(game: &Game, side: Mark, cell: Option<Cell>) -> String {
    match cell.map(|it| game.state.board().cell_name(it)) {
        Some(name) if side != game.person() => {
            format!("{side} plays {name}.\n{}", board(game, &[]))
        }
        _ if game.is_over() || game.is_persons_turn() => board(game, &[]),
        _ => String::new(),
    }
}

/// `guesser` is whose scores chose the move, where no search could say anything.
pub(super) fn hint(game: &Game, found: &Assessment, guesser: Option<&str>) -> String {
    let moves = alternatives(game.state.board(), &found.moves);
    let (value, outlook) = (coloured(found.standing.value), found.outlook());

    let mut text = match (found.standing.value, guesser) {
        (Some(Value::Win), _) => {
            format!("You can force a {value}, and that is proved: play {moves}.")
        }
        (Some(Value::Draw), _) => format!("Perfect play gives a {value}: play {moves}."),
        (Some(Value::Loss), _) => format!("Against perfect play this is a {value}: try {moves}."),
        (None, None) => format!("The engine would play {moves}. It sees {outlook}."),
        (None, Some(who)) => format!("Minimax is {value} here; {who} would play {moves}."),
    };
    if found.line.len() > 1 {
        let line = line_labels(game.state.board(), &found.line);
        text += &format!("\nThe main line is {line}.");
    }
    format!("{text}\n{}", board(game, &found.moves))
}

pub(super) fn why(state: &State, scores: &Scores, judged: &Judgement) -> String {
    let (board, side, scorer) = (state.board(), state.to_move(), scores.scorer);
    let mut text = match judged.played.map(|cell| board.cell_name(cell)) {
        Some(name) => format!("\nHow {scorer} scores {side}'s choices before the move ({name}):\n"),
        None => format!("\nHow {scorer} scores your choices now:\n"),
    };

    let learned = match scores.learner {
        LearnerKind::Perceptron => "hidden",
        LearnerKind::Classic => "cells",
        LearnerKind::Paths | LearnerKind::Q => "stored",
    };
    let parts = format!("score =     win +   block + position + {learned:>8}");
    text += &format!("\n{STRONG}  cell    {parts}   minimax, for {side}{STRONG:#}\n");

    for it in &scores.cells {
        let Some(&value) = judged.values.get(&it.cell) else {
            continue;
        };
        let name = match board.cell_name(it.cell) {
            name if judged.played == Some(it.cell) => format!("({name})"),
            name => format!(" {name}"),
        };
        let is_sharp = judged.sharp.is_some_and(|sharp| sharp.contains(it.cell));
        let (total, win, block, value) = (it.total, it.win, it.block, coloured(value));

        text += &format!("  {name:<5}{total:>8.2} {win:>9.2} {block:>9.2}");
        text += &format!(" {:>10.2} {:>10.2}   {value}", it.position, it.hidden);
        text += if is_sharp { ", sharp\n" } else { "\n" };
    }

    if let rest @ 1.. = scores.cells.len() - judged.values.len() {
        text += &format!("{FAINT}  and {rest} more, scored no higher{FAINT:#}\n");
    }
    text + "\n"
}

pub(super) fn end(game: &Game, review: Option<Review>) -> String {
    let board = game.state.board();
    let mut text = match game.forfeit {
        Some((side, Forfeit::Forbidden(cell, foul))) => {
            let name = board.cell_name(cell);
            format!("{side} plays {name}, which is forbidden: it makes {foul}.\n")
        }
        Some(_) => "You resign. ".into(),
        None => String::new(),
    };

    text += &match game.outcome() {
        Some(Outcome::Win(winner)) if winner == game.person() => {
            format!("{GOOD}You win.{GOOD:#}\n")
        }
        Some(Outcome::Win(winner)) => format!("{BAD}{winner} wins.{BAD:#}\n"),
        Some(Outcome::Draw) => format!("{STRONG}It is a draw.{STRONG:#}\n"),
        None => String::new(),
    };

    let name = |played: Option<Cell>| played.map_or(PASS.into(), |it| board.cell_name(it));
    let names: Vec<String> = game.record("").played().into_iter().map(name).collect();

    if !names.is_empty() {
        let lines = Vec::from_iter(names.chunks(MOVES_ON_A_LINE).map(|it| it.join(" ")));

        text += &format!("Moves: {}\n", lines.join("\n       "));
        text.extend(review.map(|review| first_mistakes(game, &review)));
    }

    let score = game.score();
    let (you, opponent, draws) = (score.you, score.opponent, score.draws);
    if you + opponent + draws > 0 {
        text += &format!("Score: you {you}, opponent {opponent}, drawn {draws}\n");
    }
    text
}

/// How far back minimax got, the first mistake, and the person's own first.
fn first_mistakes(game: &Game, review: &Review) -> String {
    let board = game.state.board();
    let mut findings = Vec::new();

    if let number @ 1.. = review.undecided_moves() {
        let made = &review.moves[number - 1];
        let (side, name) = (made.side, made.name(|cell| board.cell_name(cell)));

        let standing = match made.after.value {
            _ if number == review.moves.len() && game.state.is_over() => None,
            Some(Value::Win) => Some(format!("{side} could force a win")),
            Some(Value::Loss) => Some(format!("{} could force a win", side.other())),
            draw => draw.map(|_| "perfect play gave a draw".into()),
        };
        let standing = standing.map(|it| format!("\nAfter move {number}, {side}'s {name}, {it}."));

        findings.push(format!(
            "{UNSURE}undecided{UNSURE:#}; judging the moves up to number {number} needs more --advice-time.{}",
            standing.unwrap_or_default()
        ));
    }

    let first = review.mistakes().next();
    let own = review.mistakes().find(|made| made.side == game.person());

    for made in first.into_iter().chain(own.filter(|_| own != first)) {
        let (number, before, after) = (made.number, made.before, made.after);
        let name = made.name(|cell| board.cell_name(cell));
        let better = alternatives(board, &made.optimal);
        let whose = match made.side {
            side if side == game.person() => "your".into(),
            side => format!("{side}'s"),
        };

        findings.push(format!(
            "move {number}, {whose} {name}, turned a {before} into a {after}; better was {better}."
        ));
    }

    if findings.is_empty() {
        findings.push("none, by either side.".into());
    }
    format!("First mistake: {}\n", findings.join("\nThen: "))
}

/// Cells as a choice: `2, 4 or 6`.
fn alternatives(board: Variant, cells: &[Cell]) -> String {
    let names = labels(board, cells.iter().copied());

    match names.rsplit_once(' ') {
        Some((others, last)) => format!("{} or {last}", others.replace(' ', ", ")),
        None => names,
    }
}
