//! `dooz match`: exact odds or seeded games between two players, or a cross table of more.

mod report;
mod saved;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::ArgPredicate;

use super::args::{PLAYERS, PlayerArgs};
use super::output::{self, UNSURE, note};
use super::{Exit, exit, input, interrupt};
use crate::arena::loader::PlayerName;
use crate::arena::{Contest, Event, MatchSettings, Score, Sprt, Tally};
use crate::formats;
use crate::game::{Forfeit, Variant};
use crate::player::PlayerError;
use report::Report;
use saved::SavedGames;

const MAX_PLAYERS: usize = 32;
const MAX_SAVED_GAMES: u64 = 1_000_000;

/// Past this many forfeits in a pair's games, the rest are only counted.
const MAX_REPORTED_FORFEITS: u64 = 10;

const EXAMPLES: &str = "\
Examples:
  dooz match net random                                  exact odds, as X and as O
  dooz match net mcts:5000 --size 8x8 -k 5 --games 400   seeded games, with a 95% interval
  dooz match engine:5000n:new.dooz engine:5000n --gain 20   play until it is clear which is stronger
  dooz match net rules random minimax                    a cross table
  dooz match engine:hard engine:medium --swap2           the players make the openings
  dooz match rules 'exec:python3 bot.py' --save games.csv
  dooz match engine brain:./pbrain-wine --size 15x15 --move-time 0.2 --save games.sgf";

#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
pub(super) struct Args {
    /// Two players, or up to 32 for a cross table
    #[arg(value_name = "PLAYER", required = true)]
    names: Vec<PlayerName>,

    /// How many games each pair plays in all, where there are no exact odds [default: 200, or up to 20,000 with --gain]
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(default_value_if("gain", ArgPredicate::IsPresent, "20000"))]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MatchSettings::MAX_GAMES as i64))]
    #[arg(hide_default_value = true)]
    games: u32,

    /// Stop as soon as the games show that the first player is stronger, or rule out a lead of this size
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..=400))]
    gain: Option<u16>,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many moves of each game are drawn by lot [default: 2, or 4 under the referee of five in a row]
    #[arg(long, value_name = "MOVES")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MatchSettings::MAX_OPENING as i64))]
    opening: Option<u8>,

    /// Start from these openings in turn, each from both sides: a line such as h8i9j10 for each
    #[arg(long, value_name = "FILE", conflicts_with = "opening")]
    openings: Option<PathBuf>,

    /// Open each game by swap2. The players take turns to offer, unless --opening 3 or --openings gives the offers
    #[arg(long)]
    swap2: bool,

    /// Play games even where exact odds are possible
    #[arg(long)]
    sample: bool,

    /// Play games, and save each as it ends: as SGF if the name ends in .sgf, else as CSV
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    save: Option<PathBuf>,

    /// Replace a file that holds something else
    #[arg(long, requires = "save")]
    force: bool,

    #[command(flatten)]
    players: PlayerArgs,
}

impl Args {
    fn check(&self) -> Result<()> {
        let count = self.names.len();
        ensure!(
            (2..=MAX_PLAYERS).contains(&count),
            "a match takes from 2 to {MAX_PLAYERS} players, as in `dooz match net random`"
        );
        ensure!(
            count == 2 || self.gain.is_none(),
            "--gain tests one player against one other: name two"
        );

        let games = u64::from(self.games) * (count * (count - 1) / 2) as u64;
        ensure!(
            self.save.is_none() || games <= MAX_SAVED_GAMES,
            "at most {} games can be saved; lower --games",
            output::count(MAX_SAVED_GAMES)
        );
        Ok(())
    }

    fn settings(&self, board: Variant) -> Result<MatchSettings> {
        let openings = self.openings.as_deref().map(|path| {
            let read = || anyhow::Ok(formats::openings(input::open(path)?, board)?);
            read().with_context(|| format!("cannot use the openings in {}", input::name(path)))
        });
        let (openings, notes) = openings.transpose()?.unwrap_or_default();
        input::tell(&notes);

        Ok(MatchSettings {
            games: self.games,
            seed: self.seed,
            opening: self.opening.map(usize::from),
            openings,
            swap2: self.swap2,
            sprt: self.gain.map(|gain| Sprt { gain: gain.into() }),
            wants_games: self.sample || self.save.is_some(),
        })
    }

    /// How the games are played, where a drawn opening has so many moves.
    fn describe(&self, opening: usize) -> String {
        let openings = match (&self.openings, opening) {
            (Some(path), _) => format!("from the openings in {}", input::name(path)),
            (None, 0) => "from the empty board".into(),
            (None, moves) => format!("with {moves}-move openings"),
        };
        let clock = (self.players.move_time).map_or(String::new(), |time| {
            format!(", {} s a move", time.as_secs_f64())
        });

        let sides = match self.swap2 {
            true => "by swap2, roles",
            false => "sides",
        };

        format!("{openings}, {sides} alternating{clock}, seed {}", self.seed)
    }
}

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    args.check()?;
    let loader = args.players.loader(&args.names);
    let board = loader.board_for(&args.names, args.players.board.choice())?;
    let saved = (args.save.as_ref()).map(|path| SavedGames::new(path, args.force, board));
    let mut saved = saved.transpose()?;
    let mut contest = Contest::new(&loader, &args.names, board, args.settings(board)?)?;

    let (count, mut scores, mut reported) = (args.names.len(), Vec::new(), HashSet::new());
    interrupt::catch();

    for pair in (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])) {
        match score(&mut contest, board, pair, &mut saved) {
            Ok(score) => scores.push((pair, score)),
            // One broken program must not cost the others their table.
            Err(error)
                if count > 2 && matches!(error.downcast_ref(), Some(PlayerError::Failed(_))) =>
            {
                if reported.insert(error.root_cause().to_string()) {
                    exit::report(&error);
                }
            }
            Err(error) => {
                saved.map(SavedGames::close);
                return Err(error);
            }
        }
    }

    let is_saved = saved.is_none_or(SavedGames::close);
    let report = Report {
        board,
        terms: args.describe(contest.opening()),
        gain: args.gain,
        names: contest.names,
        scores,
    };
    report.print(json)?;

    let has_answer = |score: &Score| score.sample.as_ref().and_then(|it| it.gain_shown).is_some();
    Ok(match args.gain {
        _ if !(is_saved && report.is_whole()) => Exit::BadInput,
        Some(_) if !has_answer(&report.scores[0].1) => Exit::Undecided,
        _ => Exit::Done,
    })
}

/// Scores one pair, and shows and saves its games as they come.
fn score(
    contest: &mut Contest,
    board: Variant,
    pair: [usize; 2],
    saved: &mut Option<SavedGames>,
) -> Result<Score> {
    let names = pair.map(|it| contest.names[it].clone());
    let sprt = contest.settings.sprt;
    let bar = output::progress_bar(Some(contest.settings.games.into()));
    bar.set_message(names.join(" v "));
    let mut so_far = Tally::default();

    let score = contest.play(pair, |event| match event {
        Event::TooManyToWeigh(limit) => {
            bar.suspend(|| note!("The exact odds are {limit}, so games are played instead."));
        }
        Event::Game(game, tally) => {
            so_far = *tally;
            if let Some(saved) = saved {
                saved.add(game, &names);
            }

            if let Some(forfeit) = &game.forfeit
                && tally.forfeits.iter().sum::<u64>() <= MAX_REPORTED_FORFEITS
            {
                let loser = &names[usize::from(game.outcome.score_for(game.side) > 0)];
                let (number, turn) = (tally.games(), game.moves.len() + 1);
                let reason = output::harmless(&forfeit.to_string());
                let place = match forfeit {
                    Forfeit::Forbidden(cell, _) => format!(" ({})", board.coordinate(*cell)),
                    _ => String::new(),
                };
                let what = format!("in game {number}, at move {turn}{place}, by {loser}: {reason}");

                bar.suspend(|| note!("{UNSURE}Forfeit{UNSURE:#} {what}"));
            }
        }
        Event::Pause => {
            if let Some(saved) = saved {
                saved.flush(&bar);
            }
            let games = so_far.games();
            bar.set_position(games);

            if let Some(evidence) = sprt.map(|sprt| sprt.evidence(&so_far)) {
                let message = format!("{games} games, evidence {evidence:+.2} (it ends at ±1)");
                bar.set_message(message);
            }
        }
    });

    if so_far.games() == 0 {
        return Ok(score?);
    }
    score.with_context(|| {
        let games = output::counted(so_far.games(), "game");
        let (first, points) = (&names[0], output::percent(so_far.overall().points()));
        format!("after {games}, in which {first} took {points} of the points")
    })
}
