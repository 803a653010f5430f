//! `dooz match`: exact odds or seeded games between two players, or a cross table of more.

mod args;
mod pair;
mod saved;
mod score;
mod table;

use std::collections::HashSet;

use crate::arena::contest::{Contest, Score};
use crate::player::PlayerError;
use anyhow::{Result, ensure};

use super::{Exit, exit, interrupt, output};
pub(super) use args::Args;
use saved::SavedGames;
use score::{Pairing, Results};

const MAX_PLAYERS: usize = 32;
const MAX_SAVED_GAMES: u64 = 1_000_000;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let count = args.names.len();
    ensure!(
        (2..=MAX_PLAYERS).contains(&count),
        "a match takes from 2 to {MAX_PLAYERS} players, as in `dooz match net random`"
    );

    ensure!(
        count == 2 || args.test().is_none(),
        "--gain tests one player against one other: name two"
    );

    let games = u64::from(args.games) * (count * (count - 1) / 2) as u64;
    ensure!(
        args.save.is_none() || games <= MAX_SAVED_GAMES,
        "at most {} games can be saved; lower --games",
        output::count(MAX_SAVED_GAMES)
    );

    let loader = args.players.loader(&args.names);
    let board = loader.board_for(&args.names, args.players.board.choice())?;
    let saved = (args.save.as_ref()).map(|path| SavedGames::new(path, args.force));
    let mut saved = saved.transpose()?;

    let contest = args.contest(&loader, board)?;

    // Games that were played are saved, even if the match was cut short.
    let pairings = pair_all(&contest, |pair| {
        pair::score(&contest, pair, args, |record| {
            if let Some(saved) = &mut saved {
                saved.add(record);
            }
        })
    });
    saved.map(SavedGames::write).transpose()?;

    let results = Results {
        board,
        names: contest.names().to_vec(),
        pairings: pairings?,
        test: args.test(),
        terms: args.describe(contest.opening()),
    };

    match results.pairings.as_slice() {
        pairings if json => {
            for pairing in pairings {
                output::json(&contest.to_json([pairing.first, pairing.second], &pairing.score))?;
            }
        }
        [only] if count == 2 => only.print(&results)?,
        _ => table::print(&results)?,
    }
    Ok(match results.test {
        _ if !results.is_whole() => Exit::BadInput,
        Some(_) if results.is_gain_shown().is_none() => Exit::Undecided,
        _ => Exit::Done,
    })
}

fn pair_all(
    contest: &Contest,
    mut score: impl FnMut([usize; 2]) -> Result<Score>,
) -> Result<Vec<Pairing>> {
    let players = contest.names().len();
    let mut pairings = Vec::new();
    let mut reported = HashSet::new();
    interrupt::catch();

    for first in 0..players {
        for second in first + 1..players {
            match score([first, second]) {
                Ok(score) => pairings.push(Pairing {
                    first,
                    second,
                    score,
                }),
                // One broken program must not cost the others their table.
                Err(error) if players > 2 && is_programs_fault(&error) => {
                    if reported.insert(error.root_cause().to_string()) {
                        exit::report(&error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(pairings)
}

fn is_programs_fault(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(PlayerError::Failed(_)))
}
