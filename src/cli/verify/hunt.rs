//! `verify` on a board over 8×8, where a player can be refuted but never proved.

use std::io;

use anyhow::{Context, Result, ensure};
use dooz::any::AnyPosition;
use dooz::gomoku::{Board, Hunt};
use dooz::limits::Limits;
use dooz::player::Coverage;
use dooz::roster::Roster;
use dooz::store;
use dooz::verify::{self, Requirement};
use serde_json::json;

use super::{Args, json};
use crate::cli::board_view::BoardView;
use crate::cli::output::{self, BAD, STRONG, UNSURE, counted, say};
use crate::cli::{Exit, interrupt};

pub(super) fn run(args: &Args, roster: &Roster, board: Board, json: bool) -> Result<Exit> {
    ensure!(
        args.require == Requirement::Unbeatable,
        "nobody knows the {} moves on {board}: leave out --require, or measure the player with `dooz match`",
        args.require
    );

    let mut loaded = roster.load_gomoku(&args.player, board)?;
    let fallback =
        Limits::default().with_time(verify::usual_time(board.into(), Coverage::Observed));
    let limits = args.players.limits.limits_or(fallback);
    let hunter = store::gomoku::built_in();

    interrupt::catch();
    let spinner = output::progress_bar(None).with_message("looking for a game that beats it");
    let hunt = Hunt::run(&mut *loaded.player, board, hunter.net(), &limits);
    let hunt = hunt.with_context(|| loaded.name.clone())?;
    drop(spinner);

    if json {
        print_json(&loaded.name, board, &hunt)?;
    } else {
        print_text(&loaded.name, board, &hunt)?;
    }
    Ok(hunt.lost_game().map_or(Exit::Undecided, |_| Exit::NotMet))
}

fn print_json(name: &str, board: Board, hunt: &Hunt) -> io::Result<()> {
    let game = hunt.lost_game();
    let line = game.map(|game| Vec::from_iter(game.moves().iter().map(|cell| cell.number())));

    let mut object = json!({
        "player": name,
        "board": board.to_string(),
        "require": Requirement::Unbeatable.to_string(),
        "holds": game.map(|_| false),
        "undecided": game.is_none().then_some("time"),
        "unbeatable": game.map(|_| false),
        "sample": true,
        "games": hunt.games(),
        "losing_line": line,
        "losing_side": game.map(|_| "x"),
        "shortest": game.map(|_| false),
    });

    for field in json::PROOF_FIELDS {
        object[field] = json!(null);
    }
    output::json(&object)
}

fn print_text(name: &str, board: Board, hunt: &Hunt) -> io::Result<()> {
    say!("{STRONG}{name}{STRONG:#} on {board}\n")?;

    let Some(game) = hunt.lost_game() else {
        let games = counted(hunt.games(), "game");
        say!(
            "{UNSURE}Undecided:{UNSURE:#} as X it lost none of the {games} that the engine finished against it."
        )?;
        say!("That proves nothing, and no proof is within reach on this board.")?;
        return say!("Look for longer with --time-limit SECONDS, or measure it with `dooz match`.");
    };

    let last = game.moves().last().map(|cell| cell.number());
    let view = BoardView::any(AnyPosition::Large(game.clone())).last_move(last);
    let moves: String = game
        .moves()
        .iter()
        .map(|&cell| board.coordinate(cell))
        .collect();

    say!("{BAD}Beatable:{BAD:#} as X it loses this game.\n\n{view}\n")?;
    say!("Moves: {moves}")
}
