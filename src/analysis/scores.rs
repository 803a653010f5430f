//! How a player scores the cells, and what perfect play says to that.

use serde::Serialize;

use super::analyst::AnalysisError;
use super::assess::{is_late, move_values};
use crate::arena::loader::{Loader, PlayerName};
use crate::formats::store;
use crate::game::{Cell, Cells, State};
use crate::gomoku;
use crate::limits::Limits;
use crate::net::{CellScore, Init, Net, TIE};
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
    /// The cells that share the highest score.
    pub(crate) fn choices(&self) -> Vec<Cell> {
        let best = (self.cells.iter()).take_while(|it| it.total >= self.cells[0].total - TIE);
        best.map(|it| it.cell).collect()
    }
}

/// The player's own scores. For one that has none they are the built-in net's, or else the rules'.
pub(crate) fn scores(
    loader: &Loader,
    player: &PlayerName,
    state: &State,
) -> Result<Scores, AnalysisError> {
    let board = state.board();
    let own = board.small().map(|small| loader.small_model(player, small));
    let mut learner = LearnerKind::Perceptron;

    let (scorer, mut cells) = if let Some(found) = own.transpose()?.flatten() {
        learner = found.model.recipe().learner;
        let scorer = match learner {
            LearnerKind::Paths => "the path memory",
            LearnerKind::Q => "the Q-table",
            _ => "the net",
        };
        (scorer, found.model.scores(state)?)
    } else if board.five().is_ok()
        && let Some(net) = loader.gomoku_net(player, board)?
    {
        ("the net", net.player.scores(state))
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

/// Each cell's score in its parts, beside what the move leads to.
#[derive(Serialize)]
pub(crate) struct Explanation {
    pub(crate) scorer: &'static str,
    #[serde(skip)]
    pub(crate) learner: LearnerKind,
    pub(crate) about: State,
    /// The move that was made there, if it is that which is explained.
    pub(crate) played: Option<Cell>,
    pub(crate) cells: Vec<ExplainedCell>,
    pub(crate) sharp: Option<Cells>,
}

#[derive(Serialize)]
pub(crate) struct ExplainedCell {
    pub(crate) cell: Cell,
    pub(crate) score: f32,
    pub(crate) win: f32,
    pub(crate) block: f32,
    pub(crate) position: f32,
    pub(crate) hidden: f32,
    /// For the side that plays it.
    pub(crate) value: Option<Value>,
    #[serde(skip)]
    pub(crate) is_judged: bool,
}

impl Explanation {
    pub(crate) fn new(scores: Scores, about: State, played: Option<Cell>, limits: Limits) -> Self {
        let best = scores.cells.iter().take(MAX_JUDGED_CELLS);
        let mut judged: Vec<Cell> = best.map(|score| score.cell).collect();
        judged.extend(played.filter(|cell| !judged.contains(cell)));
        let values = move_values(&about, &judged, limits);

        let cells = scores.cells.iter().map(|score| {
            let place = judged.iter().position(|&cell| cell == score.cell);
            ExplainedCell {
                cell: score.cell,
                score: score.total,
                win: score.win,
                block: score.block,
                position: score.position,
                hidden: score.hidden,
                value: place.and_then(|place| values[place]),
                is_judged: place.is_some(),
            }
        });
        let late = about.small().filter(is_late);

        Self {
            scorer: scores.scorer,
            learner: scores.learner,
            cells: cells.collect(),
            sharp: late.and_then(|position| Oracle::default().verdict(&position).ok()?.sharp()),
            about,
            played,
        }
    }
}
