//! A position's value, all its good moves, and a player's move.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::assess::{Assessment, Assessor, Effort, PROVER_NODE_COST};
use crate::arena::loader::{LoadError, Loader, PlayerName};
use crate::game::{Cell, Cells, Mark, Outcome, State, Variant};
use crate::gomoku::SearchResult;
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::solve::Value;

/// One hard position must not feel like a hang.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// On a large board the prover gets so many nodes: few if the net finds the game open, where a
/// proof is rare, so that a file of quiet positions stays quick.
const NODES_IF_OPEN: u64 = 50;
const NODES_IF_ONE_SIDED: u64 = 3_000;

/// What is known of a position. A finished game has only its result.
#[derive(Debug, Serialize)]
pub struct Analysis {
    pub(crate) position: String,
    pub(crate) board: Variant,
    pub(crate) k: usize,
    pub(crate) to_move: Option<Mark>,
    pub(crate) result: &'static str,
    pub(crate) value: Option<Value>,
    pub(crate) optimal: Option<Cells>,
    pub(crate) sharp: Option<Cells>,
    /// The player's move. Ties are always broken in the same way, so that it is repeatable.
    #[serde(rename = "move")]
    pub(crate) choice: Option<Cell>,
    /// What the player thinks, if it is the engine.
    #[serde(flatten, serialize_with = "chance_and_line")]
    pub(crate) engine: Option<Assessment>,
    /// Whether something is missing from a game that goes on, because it is out of reach.
    #[serde(skip)]
    pub(crate) is_partial: bool,
    /// The limit that was reached, if allowing more may help.
    #[serde(skip)]
    pub(crate) limit: Option<Undecided>,
}

fn chance_and_line<S: Serializer>(engine: &Option<Assessment>, to: S) -> Result<S::Ok, S::Error> {
    let fields = engine.as_ref().map(|it| {
        let line = Some(&it.line).filter(|line| !line.is_empty());
        let chance = it.standing.win_chance.map(|it| (it * 1e4).round() / 1e4);
        json!({ "win_chance": chance, "line": line })
    });
    fields.serialize(to)
}

/// Why a player said nothing of a position.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    /// It cannot be made for the position's board.
    #[error(transparent)]
    Loader(#[from] LoadError),
    /// It failed.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// A stop was requested.
    #[error("the analysis was not finished")]
    Stopped(#[from] Undecided),
}

/// Asks a player for its move, and an engine also for what it thinks.
type Ask = Box<dyn FnMut(&State) -> Result<(Option<Cell>, Option<SearchResult>), PlayerError>>;

/// Asks the oracle and one player about positions on any boards.
///
/// ```
/// use dooz::{analysis::Analyst, game::Position};
///
/// let position: Position = "o../xxo/.x.".parse()?;
/// let loader = dooz::arena::loader::Loader::new(Default::default());
/// let analysis = Analyst::new(None, loader).analyze(&position.into())?;
///
/// assert_eq!(serde_json::to_value(analysis)?["optimal"][0], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyst {
    pub(crate) player: Option<PlayerName>,
    /// The names of the players that were made so far.
    pub(crate) names: Vec<String>,
    loader: Loader,
    loaded: Vec<(Variant, Option<Ask>)>,
    assessor: Assessor,
}

impl Analyst {
    /// Without a `player`, the move is the net's, where the board has one. A search gets three
    /// seconds, unless the loader has a time limit.
    pub fn new(player: Option<PlayerName>, mut loader: Loader) -> Self {
        loader.limits = loader.limits.with_time(TIME_FOR_A_POSITION);

        Self {
            player,
            names: Vec::new(),
            assessor: Assessor::new(loader.search_limits()),
            loader,
            loaded: Vec::new(),
        }
    }

    /// What is out of reach is left out of the answer.
    pub fn analyze(&mut self, state: &State) -> Result<Analysis, AnalysisError> {
        let is_engine = matches!(self.player, Some(PlayerName::Engine(_)));
        let mut analysis = Analysis {
            position: state.to_string(),
            board: state.board(),
            k: state.board().k(),
            to_move: (!state.is_over()).then(|| state.to_move()),
            result: Outcome::word(state.outcome()),
            value: None,
            optimal: None,
            sharp: None,
            choice: None,
            engine: is_engine.then(Assessment::default),
            is_partial: false,
            limit: None,
        };

        let player = self.player_for(state.board())?;
        if !state.is_over() {
            match player.map_or(Ok((None, None)), |ask| ask(state)) {
                Ok((choice, result)) => {
                    analysis.choice = choice;
                    analysis.engine = result.map(Assessment::of_search);
                }
                Err(PlayerError::Undecided(reason)) => analysis.limit = Some(reason),
                Err(failure) => return Err(failure.into()),
            }
            analysis.limit = self.solve(state, &mut analysis).err().or(analysis.limit);
        }

        if analysis.limit == Some(Undecided::Stopped) {
            return Err(Undecided::Stopped.into());
        }
        analysis.is_partial |= analysis.limit.is_some();
        Ok(analysis)
    }

    fn solve(&mut self, state: &State, analysis: &mut Analysis) -> Result<(), Undecided> {
        let Some(position) = state.small() else {
            let nodes = match self.assessor.engine().net.win_chance(state) {
                0.1..=0.9 => NODES_IF_OPEN,
                _ => NODES_IF_ONE_SIDED,
            };
            let effort = Effort::Nodes(nodes * PROVER_NODE_COST);
            let found = self.assessor.prover(effort).solve(state);

            analysis.value = found.value;
            return found.limit.map_or(Ok(()), Err);
        };

        // The value is often within reach where the list of all optimal moves is not.
        analysis.value = Some(self.assessor.oracle.value(&position)?);

        let verdict = self.assessor.oracle.verdict(&position)?;
        (analysis.optimal, analysis.sharp) = (Some(verdict.optimal), verdict.sharp());
        analysis.is_partial = verdict.sharp().is_none();
        Ok(())
    }

    /// The player for `board`, which is made when first needed.
    fn player_for(&mut self, board: Variant) -> Result<Option<&mut Ask>, LoadError> {
        // An outside program is started only once, however many small boards it is asked about.
        use PlayerName::{Exec, Python};
        let is_shared = matches!(self.player, Some(Exec(_) | Python(..)));
        let serves =
            |own: Variant| own == board || is_shared && own.small().and(board.small()).is_some();

        let known = self.loaded.iter().position(|&(own, _)| serves(own));
        let place = known.unwrap_or(self.loaded.len());

        if known.is_none() {
            let ask = match self.load(board) {
                Err(LoadError::NoNet(_)) if self.player.is_none() => None,
                ask => Some(ask?),
            };
            self.loaded.push((board, ask));
        }
        Ok(self.loaded[place].1.as_mut())
    }

    fn load(&mut self, board: Variant) -> Result<Ask, LoadError> {
        let name = self.player.as_ref().unwrap_or(&PlayerName::Net);

        if let PlayerName::Engine(engine) = name {
            let mut engine = self.loader.load_engine(engine, board.five()?)?;
            self.names.push(engine.name);

            return Ok(Box::new(move |state| {
                let result = engine.player.think(state);
                Ok((result.as_ref().map(SearchResult::best), result))
            }));
        }

        let mut agent = self.loader.load(name, board)?;
        self.names.push(agent.name);

        Ok(Box::new(move |state| {
            match agent.player.as_player().zip(state.small()) {
                Some((player, position)) => Ok((player.choices(&position)?.first(), None)),
                None => Ok((Some(agent.player.pick(state, 0)?), None)),
            }
        }))
    }
}
