//! One position, drawn and explained.

use crate::analysis::{Analysis, Analyst};
use crate::game::{Board, Cell, Cells, Outcome, Position, State};
use crate::solve::Value;
use anyhow::Result;

use super::format::{Format, Formatter, Record};
use crate::cli::advice::on_limit;
use crate::cli::board_view::{BoardView, cell_names, label};
use crate::cli::estimate;
use crate::cli::exit::Exit;
use crate::cli::output::{self, BAD, FAINT, GOOD, STRONG, UNSURE, note, say};

pub(super) fn run(position: &State, analyst: &mut Analyst, format: Option<Format>) -> Result<Exit> {
    let spinner = output::progress_bar(None).with_message("solving");
    let analysis = analyst.analyze(position)?;
    drop(spinner);

    if let Some(format) = format {
        let record = Record {
            line: None,
            position,
            analysis: &analysis,
            label: "",
        };
        say!(
            "{}",
            Formatter::new(format, analyst.has_engine())
                .text_of(&record)?
                .trim_end()
        )?;

        if let (Some(_), [player]) = (analysis.choice, &analyst.player_names()[..]) {
            note!("Move by {player}.");
        }
    } else {
        explain(position, &analysis, analyst.player_names().first().copied())?;
    }

    if !analysis.is_partial {
        return Ok(Exit::Done);
    }
    match analysis.limit {
        Some(reason) => note!("Part of the answer is {reason}{}.", on_limit(reason)),
        None => note!("The sharp moves are out of reach: too many games can follow."),
    }
    Ok(Exit::Undecided)
}

fn explain(position: &State, analysis: &Analysis, player: Option<&str>) -> Result<()> {
    let (mover, board) = (position.to_move(), position.board());
    let state = match position.outcome() {
        None => format!("{mover} to move"),
        Some(Outcome::Win(winner)) => format!("{winner} has won"),
        Some(Outcome::Draw) => "the game is drawn".into(),
    };

    let (title, suggested) = match position.small() {
        Some(small) => {
            let best = analysis.sharp.or(analysis.optimal).unwrap_or_default();
            let is_classic = small.board() == Board::classic();
            let title = if is_classic {
                small.to_string()
            } else {
                format!("{small} on {board}")
            };
            (title, best.to_vec())
        }
        None => (board.to_string(), analysis.choice.into_iter().collect()),
    };
    let view = BoardView::any(position.clone()).suggest(suggested);
    say!("{title}: {STRONG}{state}{STRONG:#}\n\n{view}")?;

    if position.is_over() {
        return Ok(());
    }

    let value = analysis.value.map_or_else(unknown, |value| match value {
        Value::Win => format!("{GOOD}win{GOOD:#} for {mover}"),
        Value::Draw => format!("{STRONG}draw{STRONG:#}"),
        Value::Loss => format!("{BAD}loss{BAD:#} for {mover}"),
    });
    say!("\nValue    {value}")?;

    if let Some(small) = position.small() {
        print_best_moves(&small, analysis)?;
    }

    match (player, analysis.choice) {
        (Some(player), Some(cell)) => {
            let grade = position
                .small()
                .map_or(String::new(), |_| grade(cell, analysis));
            say!(
                "Move     {}{grade}  {FAINT}by {player}{FAINT:#}",
                label(board, cell)
            )?;
        }
        (Some(player), None) => say!("Move     {}  {FAINT}by {player}{FAINT:#}", unknown())?,
        (None, _) => {
            say!("Move     {FAINT}no net knows this board: train one, or give --player{FAINT:#}")?
        }
    }

    if let Some(thought) = &analysis.thought {
        say!(
            "Engine   for {mover} it sees {}",
            estimate::outlook(thought)
        )?;
        say!("Line     {}", estimate::line(board, thought))?;
    } else if position.small().is_none() {
        say!("{FAINT}For a search, with a win chance and a line, add --player engine.{FAINT:#}")?;
    }
    Ok(())
}

fn unknown() -> String {
    format!("{UNSURE}undecided{UNSURE:#}")
}

fn print_best_moves(position: &Position, analysis: &Analysis) -> Result<()> {
    let names = |cells: Cells| cell_names(position, cells);
    let sharp = analysis.sharp.map_or_else(unknown, |cells| {
        let meaning = match analysis.value {
            Some(Value::Win) => "the quickest win",
            Some(Value::Loss) => "the latest loss",
            _ => "the best chance against random play",
        };
        format!("{}  {FAINT}({meaning}){FAINT:#}", names(cells))
    });

    say!("Optimal  {}", analysis.optimal.map_or_else(unknown, names))?;
    Ok(say!("Sharp    {sharp}")?)
}

/// What minimax says of the player's move, as the tail of a sentence.
fn grade(cell: Cell, analysis: &Analysis) -> String {
    let holds = |cells: Option<Cells>| Some(cells?.contains(cell));

    match (holds(analysis.optimal), holds(analysis.sharp)) {
        (_, Some(true)) => format!(", which is {GOOD}sharp{GOOD:#}"),
        (Some(true), _) => ", which is optimal".into(),
        (Some(false), _) => format!(", which is {BAD}a mistake{BAD:#}"),
        (None, _) => String::new(),
    }
}
