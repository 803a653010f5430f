//! Events as a program reads them: one object each.

use crate::analysis::review::Standing;
use crate::game::{Cells, Outcome};
use crate::solve::Slip;
use serde_json::{Value, json};

use super::event::Event;
use super::game::Game;
use super::input;
use super::why::Explanation;
use crate::cli::estimate;

/// Every object has the event's name, and the game's position after it.
pub(super) fn describe(event: &Event, game: &Game) -> Value {
    let mut object = fields(event, game);

    object["position"] = game.position().to_string().into();
    object
}

fn fields(event: &Event, game: &Game) -> Value {
    match event {
        Event::Start { number, opponent } => json!({
            "event": "start",
            "game": number,
            "board": game.board.to_string(),
            "you": game.person.letter(),
            "opponent": opponent.name(),
            "seed": opponent.seed,
            "estimated_labels": opponent.source_of_estimates().is_some(),
        }),
        Event::Prompt => json!({
            "event": "prompt",
            "for": if game.position().is_over() { "rematch" } else { "move" },
        }),
        Event::Moved(made) => json!({
            "event": "move",
            "by": if made.side() == game.person { "you" } else { "opponent" },
            "side": made.side().letter(),
            "move": made.cell,
        }),
        Event::Hint(advice) => json!({
            "event": "hint",
            "value": advice.value.to_string(),
            "moves": advice.moves.to_vec(),
        }),
        Event::Guess { cell, .. } => json!({
            "event": "hint",
            "value": null,
            "moves": [cell],
        }),
        Event::Proved { value, line } => json!({
            "event": "hint",
            "value": value.to_string(),
            "moves": [line[0]],
            "win_chance": Standing::Proved(*value).win_chance(),
            "line": line,
        }),
        Event::Estimate(thought) => json!({
            "event": "hint",
            "value": thought.proved_value().map(|value| value.to_string()),
            "moves": [thought.best()],
            "win_chance": thought.win_chance(),
            "line": estimate::numbers(thought),
        }),
        Event::Why(explanation) => why(explanation),
        Event::Undone(made) => json!({ "event": "undo", "move": made.cell }),
        Event::Help => json!({ "event": "help", "message": input::HELP }),
        Event::Refused(reason) => json!({ "event": "refused", "message": reason }),
        Event::End {
            outcome,
            review,
            score,
        } => json!({
            "event": "end",
            "result": Outcome::word(*outcome),
            "moves": game.cells(),
            "winning_line": game.position().winning_line(),
            "mistakes": review.slips.iter().map(mistake).collect::<Value>(),
            "undecided_moves": review.undecided_moves,
            "score": score,
        }),
        Event::Learned { steps } => json!({ "event": "learned", "steps": steps }),
    }
}

fn why(explanation: &Explanation) -> Value {
    let cells = explanation.rows.iter().map(|row| {
        json!({
            "cell": row.score.cell,
            "score": row.score.total,
            "win": row.score.win,
            "block": row.score.block,
            "position": row.score.position,
            "hidden": row.score.hidden,
            "value": row.value.map(|value| value.to_string()),
        })
    });

    json!({
        "event": "why",
        "scorer": explanation.scorer,
        "about": explanation.position.to_string(),
        "played": explanation.played,
        "cells": cells.collect::<Value>(),
        "sharp": explanation.sharp.map(Cells::numbers),
    })
}

fn mistake(slip: &Slip) -> Value {
    json!({
        "number": slip.number,
        "side": slip.position.to_move().letter(),
        "move": slip.played,
        "before": slip.better.value.to_string(),
        "after": slip.value_after.to_string(),
        "better": slip.better.moves.to_vec(),
    })
}
