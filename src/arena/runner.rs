//! Plays many games at a time, and hands them on in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::openings::{Deal, Openings};
use crate::limits::locked;
use crate::player::{PlayedGame, PlayerError, Start};

/// A table takes more games at a time for as long as they are over this soon. So quick games seldom
/// wait for the lock, and slow ones are reported one by one.
const QUICK: Duration = Duration::from_millis(1);

/// Two players, who play one game after another.
pub(super) type Table<'a> = Box<dyn FnMut(Start) -> Result<PlayedGame, PlayerError> + Send + 'a>;

/// A game, and whether the solver found its opening level.
pub(super) type Finished = (PlayedGame, Option<bool>);

/// Plays a game at each table, the first on the caller's thread, until there are `games`.
///
/// `report` gets the games in order, and ends the match by answering false: those that are under
/// way then do not count. After an error it still gets every game that was finished.
pub(super) fn run(
    tables: Vec<Table>,
    openings: Openings,
    games: u32,
    report: impl FnMut(Vec<Finished>) -> bool + Send,
) -> Result<(), PlayerError> {
    let desk = Mutex::new(Desk {
        openings,
        undealt: 0..games,
        early: BTreeMap::new(),
        due: 0,
        report: Some(report),
        failure: None,
    });

    std::thread::scope(|scope| {
        let (mut tables, desk) = (tables.into_iter(), &desk);
        let own = tables.next();

        tables.for_each(|table| _ = scope.spawn(move || work(table, desk)));
        if let Some(table) = own {
            work(table, desk);
        }
    });

    let desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
    match (desk.report, desk.failure) {
        (Some(mut report), Some(failure)) => {
            report(desk.early.into_values().flatten().collect());
            Err(failure)
        }
        _ => Ok(()),
    }
}

struct Desk<'a, Report> {
    openings: Openings<'a>,
    undealt: Range<u32>,
    /// Runs of games that wait for earlier ones, by their first number.
    early: BTreeMap<u32, Vec<Finished>>,
    due: u32,
    /// It is gone once it has ended the match.
    report: Option<Report>,
    failure: Option<PlayerError>,
}

fn work(mut table: Table, desk: &Mutex<Desk<impl FnMut(Vec<Finished>) -> bool>>) {
    let mut size = 1;

    loop {
        let started = Instant::now();
        let Some((first, deals)) = locked(desk).deal(size) else {
            return;
        };

        let mut games = Vec::with_capacity(size);
        let ending = deals.into_iter().try_for_each(|deal| {
            let is_level = deal.is_level;
            table(deal.start()).map(|game| games.push((game, is_level)))
        });

        locked(desk).receive(first, games, ending);
        size = match started.elapsed() < QUICK {
            true => size * 2,
            false => size.div_ceil(2),
        };
    }
}

impl<Report: FnMut(Vec<Finished>) -> bool> Desk<'_, Report> {
    /// The next games and the number of the first, unless the match is over.
    fn deal(&mut self, size: usize) -> Option<(u32, Vec<Deal>)> {
        if self.undealt.is_empty() || self.report.is_none() || self.failure.is_some() {
            return None;
        }
        let first = self.undealt.start;

        let numbers = self.undealt.by_ref().take(size);
        let deals: Result<_, _> = numbers.map(|number| self.openings.deal(number)).collect();
        let deals = deals.map_err(|limit| self.failure = Some(limit.into()));
        Some((first, deals.ok()?))
    }

    fn receive(&mut self, first: u32, games: Vec<Finished>, ending: Result<(), PlayerError>) {
        self.failure = self.failure.take().or(ending.err());
        self.early.insert(first, games);

        while let Some(games) = self.early.remove(&self.due) {
            self.due += games.len() as u32;
            self.report.take_if(|report| !report(games));
        }
    }
}
