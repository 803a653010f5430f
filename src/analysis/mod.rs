//! All that can be said of a position: its value, its best moves, and a player's move.
//!
//! ```
//! use dooz::{analysis::Analyst, game::Position, arena::loader::Loader, solve::Value};
//!
//! let position: Position = "o../xxo/.x.".parse()?;
//! let analysis = Analyst::new(None, Loader::default()).analyze(&position.into())?;
//!
//! assert_eq!((analysis.value, analysis.choice), (Some(Value::Draw), position.board().cell(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bench;
pub mod review;
pub(crate) mod tree;

use std::ops::RangeInclusive;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::arena::loader::{LoadError, Loaded, Loader, PlayerName};
use crate::formats::store;
use crate::game::{Cell, Cells, Position, State, Variant};
use crate::gomoku::{EnginePlayer, Net, Prover, SearchResult};
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::solve::{Oracle, Value};

/// One hard position must not feel like a hang.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// On a large board the prover gets so many nodes: few if the net finds the game open, where a
/// proof is rare, so that a file of quiet positions stays quick.
const NODES_IF_OPEN: u64 = 50;
const NODES_IF_ONE_SIDED: u64 = 3_000;
const OPEN_CHANCES: RangeInclusive<f32> = 0.1..=0.9;

/// Answers are remembered up to this number, which is more than 3×3 has positions.
const MAX_REMEMBERED: usize = 20_000;

/// What is known of a position. A finished game has none of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The result of perfect play, for the side to move.
    pub value: Option<Value>,
    /// The moves that keep the value.
    pub optimal: Option<Cells>,
    /// Those of them that win soonest, lose latest or set the best trap.
    pub sharp: Option<Cells>,
    /// The player's move. Ties are always broken in the same way, so that it is repeatable.
    pub choice: Option<Cell>,
    /// What the player thinks, if it is the engine.
    pub thought: Option<SearchResult>,
    /// Whether something above is missing from a game that goes on, because it is out of reach.
    pub is_partial: bool,
    /// The limit that was reached, if allowing more may help.
    pub limit: Option<Undecided>,
}

/// Why there is no analysis.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The player cannot be made for the position's board.
    #[error(transparent)]
    Loader(#[from] LoadError),
    /// The player failed.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// A stop was requested.
    #[error("the analysis was not finished")]
    Stopped(#[from] Undecided),
}

enum Adviser {
    Player(Loaded),
    Engine(Loaded<EnginePlayer>),
}

/// Asks the oracle and one player about positions on any boards.
pub struct Analyst {
    player: Option<PlayerName>,
    loader: Loader,
    advisers: Vec<(Variant, Option<Adviser>)>,
    oracle: Oracle,
    /// The built-in net, once it has guided the prover.
    guide: Option<Net>,
    remembered: FxHashMap<Position, Analysis>,
}

impl Analyst {
    /// Without a `player`, the move is the net's, where the board has one. A search gets three
    /// seconds, unless the loader has a [time limit](Loader::with_time_limit).
    pub fn new(player: Option<PlayerName>, loader: Loader) -> Self {
        let loader = loader.with_usual_time(TIME_FOR_A_POSITION);

        Self {
            player,
            oracle: Oracle::new(loader.search_limits()),
            loader,
            advisers: Vec::new(),
            guide: None,
            remembered: FxHashMap::default(),
        }
    }

    /// What is out of reach is left out of the answer, which says so.
    ///
    /// # Errors
    /// If the player cannot be made or fails, or a stop is requested.
    pub fn analyze(&mut self, position: &State) -> Result<Analysis, AnalysisError> {
        let small = position.small();
        if let Some(analysis) = small.and_then(|small| self.remembered.get(&small)) {
            return Ok(analysis.clone());
        }

        let mut analysis = Analysis::default();
        let adviser = self.adviser_for(position.board())?;

        if !position.is_over() {
            match adviser.map(|adviser| adviser.advise(position, &mut analysis)) {
                Some(Err(PlayerError::Undecided(reason))) => analysis.give_up(reason)?,
                advised => _ = advised.transpose()?,
            }
            if let Err(reason) = self.ask_oracle(position, &mut analysis) {
                analysis.give_up(reason)?;
            }
        }

        if self.remembered.len() >= MAX_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered
            .extend(small.map(|small| (small, analysis.clone())));
        Ok(analysis)
    }

    /// The player that was asked for.
    pub fn player(&self) -> Option<&PlayerName> {
        self.player.as_ref()
    }

    /// Whether the player is the engine, whose analyses have a [thought](Analysis::thought).
    pub fn has_engine(&self) -> bool {
        matches!(self.player, Some(PlayerName::Engine(_)))
    }

    /// The names of the players that were asked so far.
    pub fn player_names(&self) -> Vec<&str> {
        let advisers = self.advisers.iter().flat_map(|(_, adviser)| adviser);
        advisers.map(Adviser::name).collect()
    }

    fn ask_oracle(&mut self, position: &State, analysis: &mut Analysis) -> Result<(), Undecided> {
        let Some(position) = &position.small() else {
            return self.ask_prover(position, analysis);
        };

        // The value is often within reach where the list of all optimal moves is not.
        analysis.value = Some(self.oracle.value(position)?);

        let verdict = self.oracle.verdict(position)?;
        analysis.optimal = Some(verdict.optimal());
        analysis.sharp = verdict.sharp();
        analysis.is_partial |= verdict.sharp().is_none();
        Ok(())
    }

    fn ask_prover(&mut self, position: &State, analysis: &mut Analysis) -> Result<(), Undecided> {
        let built_in = || store::gomoku::built_in().net().clone();
        let net = self.guide.get_or_insert_with(built_in);

        let nodes = if OPEN_CHANCES.contains(&net.win_chance(position)) {
            NODES_IF_OPEN
        } else {
            NODES_IF_ONE_SIDED
        };
        let (net, limits) = (net.clone(), self.loader.search_limits());
        let finding = Prover { net, limits, nodes }.solve(position);

        analysis.value = finding.value();
        finding.limit.map_or(Ok(()), Err)
    }

    /// The player for `board`, which is made when first needed.
    fn adviser_for(&mut self, board: Variant) -> Result<Option<&mut Adviser>, LoadError> {
        // An outside program is started only once, however many small boards it is asked about.
        let is_shared = matches!(
            self.player,
            Some(PlayerName::Exec(_) | PlayerName::Python(..))
        );
        let serves = |own: Variant| {
            own == board || is_shared && own.small().is_some() && board.small().is_some()
        };
        let known = self.advisers.iter().position(|&(own, _)| serves(own));

        let place = known.unwrap_or(self.advisers.len());
        if known.is_none() {
            let adviser = self.load(board)?;
            self.advisers.push((board, adviser));
        }
        Ok(self.advisers[place].1.as_mut())
    }

    fn load(&self, board: Variant) -> Result<Option<Adviser>, LoadError> {
        let name = self.player.as_ref().unwrap_or(&PlayerName::Net);

        if let PlayerName::Engine(engine) = name {
            let engine = self.loader.load_engine(engine, board.five()?)?;
            return Ok(Some(Adviser::Engine(engine)));
        }

        match self.loader.load(name, board) {
            Err(LoadError::NoNet(_)) if self.player.is_none() => Ok(None),
            player => Ok(Some(Adviser::Player(player?))),
        }
    }
}

impl Adviser {
    fn name(&self) -> &str {
        match self {
            Self::Player(player) => &player.name,
            Self::Engine(loaded) => &loaded.name,
        }
    }

    fn advise(&mut self, position: &State, analysis: &mut Analysis) -> Result<(), PlayerError> {
        analysis.choice = match self {
            Self::Player(loaded) => match loaded.player.as_player().zip(position.small()) {
                Some((player, small)) => player.choices(&small)?.first(),
                None => Some(loaded.player.pick(position, 0)?),
            },
            Self::Engine(loaded) => {
                analysis.thought = loaded.player.think(position);
                analysis.thought.as_ref().map(|it| it.best())
            }
        };
        Ok(())
    }
}

impl Analysis {
    /// Notes that a limit was reached. A stop is passed on.
    fn give_up(&mut self, reason: Undecided) -> Result<(), Undecided> {
        if reason == Undecided::Stopped {
            return Err(reason);
        }

        self.is_partial = true;
        self.limit = Some(reason);
        Ok(())
    }
}
