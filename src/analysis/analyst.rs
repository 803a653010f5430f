//! A position's value, all its good moves, and a player's move.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::assess::{Assessment, Assessor};
use super::compare::{Comparison, Listener, NODES_IF_ONE_SIDED, OPEN_GAME, Question};
use super::error::AnalysisError;
use crate::arena::loader::{EngineName, LoadError, Loader, PlayerName};
use crate::formats::store;
use crate::game::{Cell, Cells, Foul, MAX_CELLS, Mark, Outcome, Position, Rule, State, Variant};
use crate::gomoku::{Prover, SearchResult};
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::solve::Value;

/// One hard position must not feel like a hang.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// On a large board the prover gets few nodes if the net finds the game open, so that a file of
/// quiet positions stays quick.
const NODES_IF_OPEN: u64 = 50;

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
    /// Under renju: the cells that the side to move may not play, and the reason for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forbidden: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fouls: Option<Vec<Foul>>,
    /// The best moves, if they were asked for.
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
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
    /// How many of the best moves to compare. With 0 there is no comparison.
    pub top: usize,
    pub(crate) player: Option<PlayerName>,
    /// The names of the players that were made so far.
    pub(crate) names: Vec<String>,
    loader: Loader,
    loaded: Vec<(Variant, Option<Ask>)>,
    assessor: Assessor,
}

impl Analyst {
    /// No board has more moves to compare.
    pub const MAX_TOP: usize = MAX_CELLS;

    /// Without a `player`, the move is the net's, where the board has one. A search gets three
    /// seconds, unless the loader has a time limit.
    pub fn new(player: Option<PlayerName>, mut loader: Loader) -> Self {
        loader.limits = loader.limits.with_time(TIME_FOR_A_POSITION);

        Self {
            top: 0,
            player,
            names: Vec::new(),
            assessor: Assessor::new(loader.search_limits()),
            loader,
            loaded: Vec::new(),
        }
    }

    /// What is out of reach is left out of the answer.
    pub fn analyze(&mut self, state: &State) -> Result<Analysis, AnalysisError> {
        self.analyze_aloud(state, &|_| {})
    }

    /// The same, and `listener` hears how the comparison stands. A stop ends that with what it has.
    pub fn analyze_aloud(
        &mut self,
        state: &State,
        listener: Listener<'_>,
    ) -> Result<Analysis, AnalysisError> {
        let is_engine = matches!(self.player, Some(PlayerName::Engine(_)));
        let is_renju = state.board().rule() == Rule::Renju;
        let (forbidden, fouls) = is_renju.then(|| state.forbidden().unzip()).unzip();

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
            forbidden,
            fouls,
            comparison: (self.top > 0).then(Comparison::default),
            is_partial: false,
            limit: None,
        };

        self.player_for(state.board())?;
        if state.is_over() {
            return Ok(analysis);
        }

        analysis.limit = self.solve(state, &mut analysis).err();
        if self.top > 0 {
            self.compare(state, &mut analysis, listener)?;
        }

        if analysis.choice.is_none()
            && let Some(ask) = self.player_for(state.board())?
        {
            match ask(state) {
                Ok((choice, result)) => {
                    analysis.choice = choice;
                    analysis.engine = result.map(Assessment::of_search);
                }
                Err(PlayerError::Undecided(it)) => analysis.limit = analysis.limit.or(Some(it)),
                // The stop may have ended an outside program.
                Err(_) if self.top > 0 && self.loader.limits.stop().is_requested() => {}
                Err(failure) => return Err(failure.into()),
            }
        }

        analysis.limit = self.loader.limits.stop().check().err().or(analysis.limit);
        if analysis.limit == Some(Undecided::Stopped) && self.top == 0 {
            return Err(Undecided::Stopped.into());
        }
        analysis.is_partial |= analysis.limit.is_some();
        Ok(analysis)
    }

    /// What an answer may be remembered by. Only on a small board does a position come again.
    pub(crate) fn key(state: &State) -> Option<Position> {
        state.small()
    }

    fn solve(&mut self, state: &State, analysis: &mut Analysis) -> Result<(), Undecided> {
        let limits = self.loader.search_limits();

        let Some(position) = state.small() else {
            let net = store::net_for(state.board());
            let nodes = match OPEN_GAME.contains(&net.win_chance(state).into()) {
                true => NODES_IF_OPEN,
                false => NODES_IF_ONE_SIDED,
            };
            let found = Prover { net, limits, nodes }.solve(state);

            analysis.value = found.value;
            return found.limit.map_or(Ok(()), Err);
        };

        // The value is often within reach where the list of all optimal moves is not.
        self.assessor.oracle.set_time(limits.time());
        analysis.value = Some(self.assessor.oracle.value(&position)?);

        let verdict = self.assessor.oracle.verdict(&position)?;
        (analysis.optimal, analysis.sharp) = (Some(verdict.optimal), verdict.sharp());
        analysis.is_partial = verdict.sharp().is_none();
        Ok(())
    }

    /// Asks the solver, or the engine where the solver has failed. If that engine is the player,
    /// its first candidate is its move.
    fn compare(
        &mut self,
        state: &State,
        analysis: &mut Analysis,
        listener: Listener<'_>,
    ) -> Result<(), LoadError> {
        let (board, count) = (state.board(), self.top);
        let question = Question {
            state,
            count,
            listener,
        };

        let found = if analysis.optimal.is_some() || board.five().is_err() {
            let best = analysis.sharp.or(analysis.optimal).unwrap_or_default();
            let time = (self.loader.move_time).unwrap_or(self.loader.search_limits().time());
            let (found, is_whole) = question.by_solver(&mut self.assessor, best, time);

            analysis.limit = analysis.limit.or((!is_whole).then_some(Undecided::Time));
            found
        } else {
            let (name, is_player) = match self.name_for(board) {
                PlayerName::Engine(name) => (name, true),
                _ => (EngineName::default(), false),
            };
            let mut engine = self.loader.load_engine(&name, board)?.player;
            let found = question.by_engine(&mut engine, analysis.value);
            let best = &found.candidates[0];

            analysis.choice = is_player.then_some(best.cell);
            if let Some(engine) = &mut analysis.engine {
                (engine.standing, engine.line) = (best.standing, best.line.clone());
            }
            found
        };

        analysis.value = analysis.value.or(found.value);
        analysis.comparison = Some(found);
        Ok(())
    }

    fn name_for(&self, board: Variant) -> PlayerName {
        match &self.player {
            Some(name) => name.clone(),
            None if self.top > 0 && board.small().is_none() => {
                PlayerName::Engine(EngineName::default())
            }
            None => PlayerName::Net,
        }
    }

    /// The player for `board`, which is made when first needed.
    fn player_for(&mut self, board: Variant) -> Result<Option<&mut Ask>, LoadError> {
        // An outside program is started only once, however many small boards it is asked about.
        use PlayerName::{Exec, Python};
        let is_shared = matches!(self.player, Some(Exec(_) | Python(..)));
        let serves =
            |own: Variant| own == board || is_shared && own.small().and(board.small()).is_some();

        if let Some(place) = self.loaded.iter().position(|&(own, _)| serves(own)) {
            return Ok(self.loaded[place].1.as_mut());
        }
        let ask = match self.load(board) {
            Err(LoadError::NoNet(_)) if self.player.is_none() => None,
            ask => Some(ask?),
        };
        Ok(self.loaded.push_mut((board, ask)).1.as_mut())
    }

    fn load(&mut self, board: Variant) -> Result<Ask, LoadError> {
        let name = &self.name_for(board);

        if let PlayerName::Engine(engine) = name {
            let mut engine = self.loader.load_engine(engine, board)?;
            self.names.push(engine.name);

            return Ok(Box::new(move |state| {
                let result = engine.player.think(state);
                Ok((result.as_ref().map(SearchResult::best), result))
            }));
        }

        let mut agent = self.loader.load(name, board)?;
        self.names.push(agent.name.clone());

        Ok(Box::new(move |state| {
            Ok((Some(agent.pick_preferring(state, 0, |_| true)?), None))
        }))
    }
}
