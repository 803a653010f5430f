//! What happens in a game: its fields are the JSON, and `print` words it for a person.

use std::io::{self, Write};

use serde::Serialize;

use super::game::{Game, Score};
use super::opponent::Opponent;
use crate::analysis::{Assessment, Explanation, Review};
use crate::arena::loader::PlayerName;
use crate::cli::board_view::{BoardView, labels, line_labels};
use crate::cli::output::{self, BAD, FAINT, GOOD, STRONG, UNSURE, say};
use crate::game::{Cell, Mark, Outcome, Rule, Variant};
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
  quit      leave";

const MOVES_ON_A_LINE: usize = 12;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event<'a> {
    Start {
        game: u64,
        you: Mark,
        opponent: &'a str,
        seed: u64,
        estimated_labels: bool,
    },
    /// A line of input is awaited.
    Prompt {
        r#for: &'static str,
    },
    Move {
        by: &'static str,
        side: Mark,
        r#move: Cell,
    },
    Hint {
        #[serde(flatten)]
        found: Assessment,
        /// Whose scores chose the move, where no search could say anything.
        #[serde(skip)]
        guesser: Option<&'static str>,
    },
    Why(Explanation),
    Undo {
        r#move: Cell,
    },
    Help {
        message: &'static str,
    },
    Refused {
        message: &'a str,
    },
    /// The game is over, or was left.
    End {
        result: &'static str,
        moves: &'a [Cell],
        winning_line: Vec<Cell>,
        mistakes: Vec<Mistake>,
        undecided_moves: usize,
        score: Score,
        #[serde(skip)]
        review: Option<Review>,
    },
    Learned {
        steps: usize,
    },
}

#[derive(Serialize)]
pub(super) struct Mistake {
    number: usize,
    side: Mark,
    r#move: Cell,
    before: Value,
    after: Value,
    better: Vec<Cell>,
}

impl<'a> Event<'a> {
    pub(super) fn start(game: &Game, opponent: &'a Opponent) -> Self {
        Self::Start {
            game: game.number,
            you: game.person,
            opponent: &opponent.agent.name,
            seed: opponent.seed,
            estimated_labels: opponent.source_of_estimates.is_some(),
        }
    }

    pub(super) fn end(game: &'a Game, review: Option<Review>) -> Self {
        let moves = review.iter().flat_map(|review| &review.moves);
        let mistakes = moves.filter(|made| made.mistake).filter_map(|made| {
            Some(Mistake {
                number: made.number,
                side: made.side,
                r#move: made.played,
                before: made.before.value?,
                after: made.after.value?,
                better: made.optimal.clone(),
            })
        });

        Self::End {
            result: Outcome::word(game.state.outcome()),
            moves: game.moves(),
            winning_line: game.state.winning_line(),
            mistakes: mistakes.collect(),
            undecided_moves: (review.as_ref()).map_or(game.moves().len(), Review::undecided_moves),
            score: game.score(),
            review,
        }
    }

    pub(super) fn print(&self, game: &Game, opponent: &Opponent) -> io::Result<()> {
        let (board, person) = (game.state.board(), game.person);
        let draw = |suggested: &[Cell]| {
            let view = BoardView::any(game.state.clone()).last_move(game.moves().last().copied());
            say!("\n{}\n", view.suggest(suggested))
        };

        match self {
            Self::Start { .. } => {
                match game.number {
                    1 => welcome(board, person, opponent)?,
                    number => say!("\n{STRONG}Game {number}.{STRONG:#} You are {person}.")?,
                }
                if game.state.to_move() == person {
                    draw(&[])
                } else {
                    Ok(())
                }
            }
            Self::Prompt { .. } => {
                let prompt = match game.state.outcome() {
                    Some(_) => format!("\n{STRONG}Rematch?{STRONG:#} (y, n, swap, undo, why) "),
                    None => format!("{STRONG}Your move, {person}:{STRONG:#} "),
                };
                let mut screen = anstream::stdout();
                output::unless_closed(write!(screen, "{prompt}").and_then(|()| screen.flush()))
            }
            // The board is drawn once a turn: after the reply, or after the game's last move.
            &Self::Move { side, r#move, .. } if side != person => {
                say!("{side} plays {}.", board.cell_name(r#move)).and_then(|()| draw(&[]))
            }
            Self::Move { .. } if game.state.is_over() => draw(&[]),
            Self::Move { .. } => Ok(()),
            Self::Hint { found, guesser } => {
                print_hint(board, found, *guesser).and_then(|()| draw(&found.moves))
            }
            Self::Why(explanation) => print_scores(explanation),
            &Self::Undo { r#move } => {
                say!("You take back {}.", board.cell_name(r#move)).and_then(|()| draw(&[]))
            }
            Self::Help { message } => say!("{message}").and_then(|()| draw(&[])),
            Self::Refused { message } => say!("{UNSURE}Sorry,{UNSURE:#} {message}."),
            Self::End {
                review, mistakes, ..
            } => print_end(game, review.as_ref(), mistakes),
            &Self::Learned { steps } => {
                let steps = output::counted(steps as u64, "step");
                say!("The path memory has learned this game, and is saved with {steps}.")
            }
        }
    }
}

fn welcome(board: Variant, person: Mark, opponent: &Opponent) -> io::Result<()> {
    let (name, seed) = (&opponent.agent.name, opponent.seed);
    say!("You are {STRONG}{person}{STRONG:#} against {STRONG}{name}{STRONG:#}.")?;

    if let Some(source) = &opponent.source_of_estimates {
        say!("Its labels were estimates, from {source}.")?;
    }

    let exactly = if board.rule() == Rule::Standard {
        "Exactly "
    } else {
        ""
    };
    let (k, middle, place) = (board.k(), board.centre(), board.coordinate(board.centre()));
    say!("{exactly}{k} in a row wins. {FAINT}The seed is {seed}.{FAINT:#}")?;
    say!("Type a cell, such as {middle} or {place}; or hint, why, undo, help or quit.")?;

    if opponent.name == PlayerName::Engine(Default::default()) {
        let levels = Strength::levels().collect::<Vec<_>>().join(", ");
        say!("{FAINT}For a gentler game: dooz play engine:LEVEL, with one of {levels}.{FAINT:#}")?;
    }
    Ok(())
}

fn print_hint(board: Variant, found: &Assessment, guesser: Option<&str>) -> io::Result<()> {
    let moves = alternatives(board, &found.moves);

    match (found.standing.value, guesser) {
        (Some(Value::Win), _) => {
            say!("You can force a {GOOD}win{GOOD:#}, and that is proved: play {moves}.")?
        }
        (Some(Value::Draw), _) => say!("Perfect play gives a draw: play {moves}.")?,
        (Some(Value::Loss), _) => {
            say!("Against perfect play this is a {BAD}loss{BAD:#}: try {moves}.")?
        }
        (None, None) => say!(
            "The engine would play {moves}. It sees {}.",
            found.outlook()
        )?,
        (None, Some(who)) => {
            say!("Minimax is {UNSURE}undecided{UNSURE:#} here; {who} would play {moves}.")?
        }
    }
    if found.line.len() > 1 {
        say!("The main line is {}.", line_labels(board, &found.line))?;
    }
    Ok(())
}

fn print_scores(explanation: &Explanation) -> io::Result<()> {
    let Explanation {
        scorer,
        about,
        played,
        cells,
        sharp,
        learner,
    } = explanation;
    let (board, side) = (about.board(), about.to_move());

    match played.map(|cell| board.cell_name(cell)) {
        Some(name) => say!("\nHow {scorer} scores {side}'s choices before the move ({name}):")?,
        None => say!("\nHow {scorer} scores your choices now:")?,
    }

    let learned = match learner {
        LearnerKind::Perceptron => "hidden",
        LearnerKind::Classic => "cells",
        LearnerKind::Paths | LearnerKind::Q => "stored",
    };
    let parts = format!("score =     win +   block + position + {learned:>8}");
    say!("\n{STRONG}  cell    {parts}   minimax, for {side}{STRONG:#}")?;

    for it in cells.iter().filter(|it| it.is_judged) {
        let name = match board.cell_name(it.cell) {
            name if *played == Some(it.cell) => format!("({name})"),
            name => format!(" {name}"),
        };
        let value = match it.value {
            Some(Value::Win) => format!("{GOOD}win{GOOD:#}"),
            Some(Value::Draw) => "draw".into(),
            Some(Value::Loss) => format!("{BAD}loss{BAD:#}"),
            None => format!("{UNSURE}undecided{UNSURE:#}"),
        };
        let is_sharp = sharp.is_some_and(|sharp| sharp.contains(it.cell));

        let (score, win, block, lines) = (it.score, it.win, it.block, it.position);
        let parts = format!("{win:>9.2} {block:>9.2} {lines:>10.2} {:>10.2}", it.hidden);
        let sharp = if is_sharp { ", sharp" } else { "" };
        say!("  {name:<5}{score:>8.2} {parts}   {value}{sharp}")?;
    }

    match cells.iter().filter(|it| !it.is_judged).count() {
        0 => say!(""),
        rest => say!("{FAINT}  and {rest} more, scored no higher{FAINT:#}\n"),
    }
}

fn print_end(game: &Game, review: Option<&Review>, mistakes: &[Mistake]) -> io::Result<()> {
    match game.state.outcome() {
        Some(Outcome::Win(winner)) if winner == game.person => say!("{GOOD}You win.{GOOD:#}")?,
        Some(Outcome::Win(winner)) => say!("{BAD}{winner} wins.{BAD:#}")?,
        Some(Outcome::Draw) => say!("{STRONG}It is a draw.{STRONG:#}")?,
        None => {}
    }

    if !game.moves().is_empty() {
        let names = |cells: &[Cell]| labels(game.state.board(), cells.iter().copied());
        let lines: Vec<String> = game.moves().chunks(MOVES_ON_A_LINE).map(names).collect();
        say!("Moves: {}", lines.join("\n       "))?;

        review.map_or(Ok(()), |review| print_review(game, review, mistakes))?;
    }

    let Score {
        you,
        opponent,
        draws,
    } = game.score();
    if you + opponent + draws > 0 {
        say!("Score: you {you}, opponent {opponent}, drawn {draws}")?;
    }
    Ok(())
}

/// Names the first mistake and the person's own first, or says how far back minimax got.
fn print_review(game: &Game, review: &Review, mistakes: &[Mistake]) -> io::Result<()> {
    let board = game.state.board();
    let mut heading = "First mistake";

    if let number @ 1.. = review.undecided_moves() {
        say!(
            "First mistake: {UNSURE}undecided{UNSURE:#}; \
             judging the moves up to number {number} needs more --advice-time."
        )?;
        heading = "Then";

        let made = &review.moves[number - 1];
        let (side, name) = (made.side, board.cell_name(made.played));
        let is_end = number == review.moves.len() && game.state.is_over();

        let standing = made
            .after
            .value
            .filter(|_| !is_end)
            .map(|value| match value {
                Value::Win => format!("{side} could force a win"),
                Value::Draw => "perfect play gave a draw".into(),
                Value::Loss => format!("{} could force a win", side.other()),
            });
        standing.map_or(Ok(()), |it| {
            say!("After move {number}, {side}'s {name}, {it}.")
        })?;
    } else if mistakes.is_empty() {
        say!("First mistake: none, by either side.")?;
    }

    let own = mistakes.iter().position(|it| it.side == game.person);
    let shown = (0..mistakes.len()).filter(|&place| place == 0 || Some(place) == own);

    for mistake in shown.map(|place| &mistakes[place]) {
        let Mistake {
            number,
            side,
            before,
            after,
            ..
        } = mistake;
        let whose = if *side == game.person {
            "your".into()
        } else {
            format!("{side}'s")
        };
        let (name, better) = (
            board.cell_name(mistake.r#move),
            alternatives(board, &mistake.better),
        );

        say!(
            "{heading}: move {number}, {whose} {name}, turned a {before} into a {after}; better was {better}."
        )?;
        heading = "Then";
    }
    Ok(())
}

/// Cells as a choice: `2, 4 or 6`.
fn alternatives(board: Variant, cells: &[Cell]) -> String {
    let names = labels(board, cells.iter().copied());

    match names.rsplit_once(' ') {
        Some((others, last)) => format!("{} or {last}", others.replace(' ', ", ")),
        None => names,
    }
}
