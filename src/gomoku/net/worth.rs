//! What the patterns have come to be worth, read off by showing the net an example of each.

use super::Net;
use crate::game::{Cell, MAX_SIDE, Mark, Rule, State, Variant};
use crate::gomoku::pattern::Threat;

/// The row and the column of the cell that is asked about.
const CROSSING: usize = 7;

/// A cell that sees neither the examples nor the edge.
const IDLE: (usize, usize) = (15, 14);

/// How much higher a net scores a cell than one that is far from every mark.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// Where the mover would make the threat.
    pub making: f32,
    /// Where the other side would, so that a mark there blocks it.
    pub blocking: f32,
}

impl Threat {
    /// The threats whose example shows their worth alone, from the empty line up. Those of the
    /// two weakest are nothing but marks of the other side, and would show what those are worth.
    pub const TELLING: &[Self] = Self::ALL.split_at(Self::OpenOne as usize).1;

    /// A line on which X makes this threat by playing `*`.
    pub fn example(self) -> &'static str {
        match self {
            Self::Dead => "...o*o...",
            Self::One => "...o*....",
            Self::OpenOne => "....*....",
            Self::Two => "..ox*....",
            Self::OpenTwo => ".x..*....",
            Self::WideTwo => "...x*....",
            Self::Three => ".oxx*....",
            Self::OpenThree => ".xx.*....",
            Self::WideThree => "..xx*....",
            Self::Four => "oxxx*....",
            Self::OpenFour => ".xxx*....",
            Self::Five => "xxxx*....",
        }
    }
}

impl Net {
    /// The worth of the cell where the [examples](Threat::example) of two threats cross, on an
    /// otherwise empty board. For one threat alone, cross it with [`Threat::OpenOne`].
    pub fn worth(&self, across: Threat, down: Threat) -> Worth {
        let [making, blocking] = Mark::BOTH.map(|mover| {
            let position = crossing(across, down, mover);
            let scores = self.scores(&position);

            let score_at = |place| {
                let mut scores = scores.iter();
                let score =
                    scores.find(|score| position.board().row_and_column(score.cell) == place);
                score.map_or(0.0, |score| score.total)
            };
            score_at((CROSSING, CROSSING)) - score_at(IDLE)
        });
        Worth { making, blocking }
    }
}

fn crossing(across: Threat, down: Threat, mover: Mark) -> State {
    let board =
        Variant::gomoku(MAX_SIDE, MAX_SIDE, Rule::Freestyle).expect("it is the largest board");

    let [x, o] = ['x', 'o'].map(|letter| -> Vec<Cell> {
        let places = |threat: Threat| {
            let found = threat.example().match_indices(letter);
            found.map(|(place, _)| CROSSING - 4 + place)
        };
        let in_row = places(across).filter_map(|column| board.cell_at(CROSSING, column));
        let in_column = places(down).filter_map(|row| board.cell_at(row, CROSSING));

        in_row.chain(in_column).collect()
    });
    State::set_up(board, [&x, &o], mover)
}
