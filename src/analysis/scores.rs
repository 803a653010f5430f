//! How a player scores the cells, and what perfect play says to that.

use std::collections::BTreeMap;

use super::assess::{is_late, move_values};
use super::error::AnalysisError;
use crate::arena::loader::{Loader, PlayerName};
use crate::formats::store;
use crate::game::{Cell, Cells, State};
use crate::gomoku;
use crate::limits::Limits;
use crate::net::{CellScore, Init, Net};
use crate::solve::{Oracle, Value};
use crate::train::LearnerKind;

/// Perfect play is asked about so many of the best cells, and about the one that was played.
const MAX_JUDGED_CELLS: usize = 9;

pub(crate) struct Scores {
    /// Whose they are, such as "the net".
    pub(crate) scorer: &'static str,
    pub(crate) learner: LearnerKind,
    /// Every legal move, the highest score first.
    pub(crate) cells: Vec<CellScore>,
}

impl Scores {
    pub(crate) fn judge(&self, state: &State, played: Option<Cell>, limits: Limits) -> Judgement {
        let best = self.cells.iter().take(MAX_JUDGED_CELLS);
        let mut cells: Vec<Cell> = best.map(|score| score.cell).collect();
        cells.extend(played.filter(|cell| !cells.contains(cell)));

        let values = move_values(state, &cells, limits);
        let late = state.small().filter(is_late);

        Judgement {
            played,
            values: cells.into_iter().zip(values).collect(),
            sharp: late.and_then(|position| Oracle::default().verdict(&position).ok()?.sharp()),
        }
    }
}

/// The player's own scores. For one that has none they are the built-in net's, or else the rules'.
pub(crate) fn scores(
    loader: &Loader,
    player: &PlayerName,
    state: &State,
) -> Result<Scores, AnalysisError> {
    let board = state.board();
    let mut learner = LearnerKind::Perceptron;

    let (scorer, mut cells) = if let Some(found) = loader.model_for(player, board)? {
        learner = found.model.recipe().learner;
        let scorer = match learner {
            LearnerKind::Paths => "the path memory",
            LearnerKind::Q => "the Q-table",
            _ => "the net",
        };
        (scorer, found.model.scores(state)?)
    } else if let PlayerName::Engine(engine) = player {
        ("the net", loader.engine_net(engine, board)?.1.scores(state))
    } else if let Some(model) = store::built_in(board).filter(|_| *player != PlayerName::Rules) {
        ("the built-in net", model.scores(state)?)
    } else if let Some(position) = state.small() {
        let rules =
            Net::new(position.board(), 0, 1, Init::Rules, 0).expect("it has no hidden units");
        ("the rule player", rules.scores(&position)?)
    } else {
        ("the rule player", gomoku::Net::default().scores(state))
    };

    cells.sort_by(|first, second| second.total.total_cmp(&first.total));
    Ok(Scores {
        scorer,
        learner,
        cells,
    })
}

/// What perfect play says to a player's scores.
pub(crate) struct Judgement {
    pub(crate) played: Option<Cell>,
    /// What each of the cells that were asked about leads to, if that is in reach.
    pub(crate) values: BTreeMap<Cell, Option<Value>>,
    pub(crate) sharp: Option<Cells>,
}
