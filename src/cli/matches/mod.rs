//! `dooz match`: exact odds or seeded games between two players, or a cross table of more.

mod args;
mod gomoku;
mod saved;
mod score;
mod small;
mod table;

use std::collections::HashSet;

use anyhow::{Result, ensure};
use dooz::player::PlayerError;
use dooz::record::Record;
use dooz::roster::Roster;
use dooz::variant::Variant;

use super::{Exit, exit, interrupt, output};
pub(super) use args::Args;
use saved::SavedGames;
use score::{Openings, Pairing, Results, Score};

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

    let roster = args.players.roster(&args.names);
    let board = roster.board_for(&args.names, args.players.board.choice())?;
    let saved = (args.save.as_ref()).map(|path| SavedGames::new(path, args.force));
    let mut saved = saved.transpose()?;

    // Games that were played are saved, even if the match was cut short.
    let results = play_all(args, &roster, board, |record| {
        if let Some(saved) = &mut saved {
            saved.add(record);
        }
    });
    saved.map(SavedGames::write).transpose()?;
    let results = results?;

    match results.pairings.as_slice() {
        pairings if json => {
            for pairing in pairings {
                output::json(&pairing.to_json(&results))?;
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

fn play_all(
    args: &Args,
    roster: &Roster,
    board: Variant,
    mut keep: impl FnMut(&Record),
) -> Result<Results> {
    let mut is_refereed_as_five = false;
    for name in &args.names {
        is_refereed_as_five |= roster.is_for_five(name)?;
    }

    if let Some(small) = board.small().filter(|_| !is_refereed_as_five) {
        let referee = small::Referee::new(args, small)?;
        let load = |name| small::Entrant::load(roster, name, small);
        let players: Vec<_> = args.names.iter().map(load).collect::<Result<_>>()?;

        return Ok(Results {
            board,
            names: players.iter().map(|it| it.loaded.name.clone()).collect(),
            pairings: pair_all(&players, |pair| referee.score(pair, &mut keep))?,
            test: args.test(),
            terms: args.describe(dooz::verify::Match::DEFAULT_OPENING),
        });
    }

    let terms = gomoku::terms(args, roster, board.try_into()?)?;
    let load = |name| gomoku::Entrant::load(roster, name, board.try_into()?);
    let players: Vec<_> = args.names.iter().map(load).collect::<Result<_>>()?;

    Ok(Results {
        board,
        names: players.iter().map(|player| player.name.clone()).collect(),
        pairings: pair_all(&players, |pair| {
            let tally = gomoku::play(&terms, args, pair, &mut keep)?;
            Ok(Score::Played(tally, Openings::default()))
        })?,
        test: args.test(),
        terms: args.describe(dooz::gomoku::Match::DEFAULT_OPENING),
    })
}

fn pair_all<P>(
    players: &[P],
    mut score: impl FnMut([&P; 2]) -> Result<Score>,
) -> Result<Vec<Pairing>> {
    let mut pairings = Vec::new();
    let mut reported = HashSet::new();
    interrupt::catch();

    for (first, a) in players.iter().enumerate() {
        for (second, b) in players.iter().enumerate().skip(first + 1) {
            match score([a, b]) {
                Ok(score) => pairings.push(Pairing {
                    first,
                    second,
                    score,
                }),
                // One broken program must not cost the others their table.
                Err(error) if players.len() > 2 && is_programs_fault(&error) => {
                    if reported.insert(format!("{error:#}")) {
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
