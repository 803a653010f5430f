//! Events as a person reads them.

use crate::game::Cell;
use std::io::{self, Write};

use crate::game::{Cells, Outcome, Rule};
use crate::gomoku::Strength;
use crate::solve::{Advice, Review, Slip, Value};

use super::event::Event;
use super::game::{Game, Move, Score};
use super::input;
use super::opponent::Opponent;
use crate::cli::board_view::{BoardView, label, labels};
use crate::cli::estimate;
use crate::cli::output::{self, BAD, FAINT, GOOD, STRONG, UNSURE, say};

/// No request is nearly this long, so the rest of a line is not worth repeating.
const MAX_ECHO_CHARACTERS: usize = 60;

const MOVES_ON_A_LINE: usize = 12;

pub(super) fn print(event: &Event, game: &Game) -> io::Result<()> {
    match event {
        &Event::Start { number, opponent } => {
            let side = game.person;
            match number {
                1 => welcome(game, opponent)?,
                _ => say!("\n{STRONG}Game {number}.{STRONG:#} You are {side}.")?,
            }

            if game.position().to_move() == game.person {
                print_board(game, Vec::new())?;
            }
            Ok(())
        }
        Event::Prompt => prompt(game),
        Event::Moved(made) => print_move(made, game),
        Event::Hint(advice) => print_hint(advice, game),
        &Event::Guess { scorer, cell } => {
            let name = label(game.board, cell);
            say!("Minimax is {UNSURE}undecided{UNSURE:#} here; {scorer} would play {name}.")?;
            print_board(game, vec![cell])
        }
        Event::Proved { value, line } => {
            let name = label(game.board, line[0]);

            if *value == Value::Win {
                say!("You can force a {GOOD}win{GOOD:#}, and that is proved: play {name}.")?;
            } else {
                say!(
                    "Against perfect play this is a {BAD}loss{BAD:#}, and that is proved: try {name}."
                )?;
            }
            say!(
                "The main line is {}.",
                labels(game.board, line.iter().copied())
            )?;
            print_board(game, vec![line[0]])
        }
        Event::Estimate(thought) => {
            let best = thought.best();
            let (name, outlook) = (label(game.board, best), estimate::outlook(thought));

            say!("The engine would play {name}. It sees {outlook}.")?;
            say!("It expects {}.", estimate::line(game.board, thought))?;
            print_board(game, vec![best])
        }
        Event::Why(explanation) => explanation.print(),
        Event::Undone(made) => {
            say!("You take back {}.", made.name())?;
            print_board(game, Vec::new())
        }
        Event::Help => {
            say!("{}", input::HELP)?;
            print_board(game, Vec::new())
        }
        Event::Refused(reason) => say!("{UNSURE}Sorry,{UNSURE:#} {reason}."),
        Event::End {
            outcome,
            review,
            score,
        } => print_end(*outcome, review, *score, game),
        &Event::Learned { steps } => {
            let steps = output::counted(steps as u64, "step");
            say!("The path memory has learned this game, and is saved with {steps}.")
        }
    }
}

/// Ends the prompt's line with what a pipe sent, so that a transcript reads as a typed game does.
pub(super) fn echo(line: &str) -> io::Result<()> {
    let start: String = line.chars().take(MAX_ECHO_CHARACTERS).collect();
    say!("{}", output::harmless(&start))
}

fn welcome(game: &Game, opponent: &Opponent) -> io::Result<()> {
    let (board, side, name, seed) = (game.board, game.person, opponent.name(), opponent.seed);
    say!("You are {STRONG}{side}{STRONG:#} against {STRONG}{name}{STRONG:#}.")?;

    if let Some(source) = opponent.source_of_estimates() {
        say!("Its labels were estimates, from {source}.")?;
    }

    let length = match board.rule() {
        Rule::Standard => format!("Exactly {}", board.k()),
        _ => board.k().to_string(),
    };
    say!("{length} in a row wins. {FAINT}The seed is {seed}.{FAINT:#}")?;

    let middle = board.centre();
    let place = board.coordinate(middle);
    say!("Type a cell, such as {middle} or {place}; or hint, why, undo, help or quit.")?;

    if opponent.is_default_engine {
        let levels = Strength::levels().collect::<Vec<_>>().join(", ");
        say!("{FAINT}For a gentler game: dooz play engine:LEVEL, with one of {levels}.{FAINT:#}")?;
    }
    Ok(())
}

fn prompt(game: &Game) -> io::Result<()> {
    let mut screen = anstream::stdout();

    if game.position().is_over() {
        write!(
            screen,
            "\n{STRONG}Rematch?{STRONG:#} (y, n, swap, undo, why) "
        )?;
    } else {
        write!(screen, "{STRONG}Your move, {}:{STRONG:#} ", game.person)?;
    }
    output::unless_closed(screen.flush())
}

fn print_board(game: &Game, suggested: Vec<Cell>) -> io::Result<()> {
    let view = BoardView::any(game.position()).last_move(game.cells().pop());
    say!("\n{}\n", view.suggest(suggested))
}

/// The board is drawn once a turn: after the reply, or after the game's last move.
fn print_move(made: &Move, game: &Game) -> io::Result<()> {
    if made.side() != game.person {
        say!("{} plays {}.", made.side(), made.name())?;
    } else if !made.after.is_over() {
        return Ok(());
    }
    print_board(game, Vec::new())
}

fn print_hint(advice: &Advice, game: &Game) -> io::Result<()> {
    let moves = alternatives(game, advice.moves);

    match advice.value {
        Value::Win => say!("You can force a {GOOD}win{GOOD:#}: play {moves}.")?,
        Value::Draw => say!("Perfect play gives a draw: play {moves}.")?,
        Value::Loss => say!("Against perfect play this is a {BAD}loss{BAD:#}: try {moves}.")?,
    }
    print_board(game, advice.moves.to_vec())
}

fn print_end(
    outcome: Option<Outcome>,
    review: &Review,
    score: Score,
    game: &Game,
) -> io::Result<()> {
    match outcome {
        Some(Outcome::Win(winner)) if winner == game.person => say!("{GOOD}You win.{GOOD:#}")?,
        Some(Outcome::Win(winner)) => say!("{BAD}{winner} wins.{BAD:#}")?,
        Some(Outcome::Draw) => say!("{STRONG}It is a draw.{STRONG:#}")?,
        None => {}
    }

    if !game.moves().is_empty() {
        let lines: Vec<String> = (game.cells().chunks(MOVES_ON_A_LINE))
            .map(|cells| labels(game.board, cells.iter().copied()))
            .collect();

        say!("Moves: {}", lines.join("\n       "))?;
        if game.board.small().is_some() {
            print_review(review, game)?;
        }
    }

    let Score {
        you,
        opponent,
        draws,
    } = score;
    if you + opponent + draws > 0 {
        say!("Score: you {you}, opponent {opponent}, drawn {draws}")?;
    }
    Ok(())
}

fn print_review(review: &Review, game: &Game) -> io::Result<()> {
    let is_whole = review.undecided_moves == 0;
    if !is_whole {
        print_reach(review, game)?;
    }

    let mistake = match (review.slips.first(), is_whole) {
        (None, true) => return say!("First mistake: none, by either side."),
        (None, false) => return Ok(()),
        (Some(mistake), _) => mistake,
    };
    let heading = if is_whole { "First mistake" } else { "Then" };
    say!("{heading}: {}", describe(mistake, game))?;

    let is_persons = |slip: &&Slip| slip.position.to_move() == game.person;
    match review.slips.iter().find(is_persons) {
        Some(own) if own.number > mistake.number => say!("Then: {}", describe(own, game)),
        _ => Ok(()),
    }
}

/// Says how far back minimax got, and how the game stood there.
fn print_reach(review: &Review, game: &Game) -> io::Result<()> {
    let number = review.undecided_moves;
    let made = &game.moves()[number - 1];

    say!(
        "First mistake: {UNSURE}undecided{UNSURE:#}; \
         judging the moves up to number {number} needs more --advice-time."
    )?;

    let standing = match review.first_value.filter(|_| !made.after.is_over()) {
        Some(Value::Win) => format!("{} could force a win", made.side().other()),
        Some(Value::Loss) => format!("{} could force a win", made.side()),
        Some(Value::Draw) => "perfect play gave a draw".into(),
        None => return Ok(()),
    };
    let name = made.name();
    say!("After move {number}, {}'s {name}, {standing}.", made.side())
}

fn describe(mistake: &Slip, game: &Game) -> String {
    let made = &game.moves()[mistake.number - 1];
    let whose = if made.side() == game.person {
        "your".into()
    } else {
        format!("{}'s", made.side())
    };

    format!(
        "move {}, {whose} {}, turned a {} into a {}; better was {}.",
        mistake.number,
        made.name(),
        mistake.better.value,
        mistake.value_after,
        alternatives(game, mistake.better.moves)
    )
}

/// Cells as a choice: `2, 4 or 6`.
fn alternatives(game: &Game, cells: Cells) -> String {
    let names = labels(game.board, cells.to_vec());

    match names.rsplit_once(' ') {
        Some((others, last)) => format!("{} or {last}", others.replace(' ', ", ")),
        None => names,
    }
}
