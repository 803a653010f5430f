//! One position, drawn and explained.

use anyhow::Result;
use dooz::game::{Board, Cells, Outcome, Position};
use dooz::solve::Value;

use super::analyst::{Analysis, Analyst};
use super::format::{Format, Formatter, Record};
use crate::cli::board_view::{BoardView, cell_name, cell_names};
use crate::cli::exit::{Exit, advice};
use crate::cli::output::{self, BAD, FAINT, GOOD, STRONG, UNSURE, note, say};

pub(super) fn run(
    position: Position,
    analyst: &mut Analyst,
    format: Option<Format>,
) -> Result<Exit> {
    let spinner = output::progress_bar(None).with_message("solving");
    let analysis = analyst.analyze(&position)?;
    drop(spinner);

    if let Some(format) = format {
        let record = Record {
            line: None,
            position,
            analysis,
            label: "",
        };
        say!("{}", Formatter::new(format).text_of(&record)?.trim_end())?;

        if let (Some(_), [player]) = (analysis.choice, &analyst.player_names()[..]) {
            note!("Move by {player}.");
        }
    } else {
        explain(
            &position,
            &analysis,
            analyst.player_names().first().copied(),
        )?;
    }

    if !analysis.is_partial {
        return Ok(Exit::Done);
    }
    match analysis.limit {
        Some(reason) => note!("Part of the answer is {reason}{}.", advice(reason)),
        None => note!("The sharp moves are out of reach: too many games can follow."),
    }
    Ok(Exit::Undecided)
}

fn explain(position: &Position, analysis: &Analysis, player: Option<&str>) -> Result<()> {
    let mover = position.to_move();
    let state = match position.outcome() {
        None => format!("{mover} to move"),
        Some(Outcome::Win(winner)) => format!("{winner} has won"),
        Some(Outcome::Draw) => "the game is drawn".into(),
    };
    let board = match position.board() {
        board if board == Board::classic() => String::new(),
        board => format!(" on {board}"),
    };

    let view =
        BoardView::new(position).suggest(analysis.sharp.or(analysis.optimal).unwrap_or_default());
    say!("{position}{board}: {STRONG}{state}{STRONG:#}\n\n{view}")?;

    if position.is_over() {
        return Ok(());
    }

    let unknown = || format!("{UNSURE}undecided{UNSURE:#}");
    let names = |cells: Cells| cell_names(position, cells);
    let value = analysis.value.map_or_else(unknown, |value| match value {
        Value::Win => format!("{GOOD}win{GOOD:#} for {mover}"),
        Value::Draw => format!("{STRONG}draw{STRONG:#}"),
        Value::Loss => format!("{BAD}loss{BAD:#} for {mover}"),
    });
    let sharp = analysis.sharp.map_or_else(unknown, |cells| {
        let meaning = match analysis.value {
            Some(Value::Win) => "the quickest win",
            Some(Value::Loss) => "the latest loss",
            _ => "the best chance against random play",
        };
        format!("{}  {FAINT}({meaning}){FAINT:#}", names(cells))
    });

    say!("\nValue    {value}")?;
    say!("Optimal  {}", analysis.optimal.map_or_else(unknown, names))?;
    say!("Sharp    {sharp}")?;

    match (player, analysis.choice) {
        (Some(player), Some(cell)) => {
            let holds = |cells: Option<Cells>| cells.map(|cells| cells.contains(cell));
            let grade = match (holds(analysis.optimal), holds(analysis.sharp)) {
                (_, Some(true)) => format!(", which is {GOOD}sharp{GOOD:#}"),
                (Some(true), _) => ", which is optimal".into(),
                (Some(false), _) => format!(", which is {BAD}a mistake{BAD:#}"),
                (None, _) => String::new(),
            };
            say!(
                "Move     {}{grade}  {FAINT}by {player}{FAINT:#}",
                cell_name(position, cell)
            )?;
        }
        (Some(player), None) => say!("Move     {}  {FAINT}by {player}{FAINT:#}", unknown())?,
        (None, _) => {
            say!("Move     {FAINT}no net knows this board: train one, or give --player{FAINT:#}")?
        }
    }
    Ok(())
}
