//! `why`: each cell's score in its parts, beside minimax's verdict.

use std::io;

use anyhow::Result;
use dooz::game::{Cell, Cells, Position};
use dooz::net::CellScore;
use dooz::solve::Value;

use super::coach::Coach;
use super::opponent::Scorer;
use crate::cli::board_view::cell_name;
use crate::cli::output::{BAD, FAINT, GOOD, STRONG, UNSURE, say};

/// Minimax is asked about so many of the best cells, and about the one that was played.
const MAX_JUDGED_CELLS: usize = 9;

pub(super) struct Explanation {
    pub(super) position: Position,
    /// The opponent's move in this position, if it is that which is explained.
    pub(super) played: Option<Cell>,
    pub(super) scorer: &'static str,
    is_path_memory: bool,
    /// Every free cell, the highest score first.
    pub(super) rows: Vec<Row>,
    pub(super) sharp: Option<Cells>,
}

pub(super) struct Row {
    pub(super) score: CellScore,
    is_judged: bool,
    /// What the move leads to for the side that makes it, if that is decided.
    pub(super) value: Option<Value>,
}

impl Explanation {
    pub(super) fn new(
        position: Position,
        played: Option<Cell>,
        scorer: &Scorer,
        coach: &Coach,
    ) -> Result<Self> {
        let ranking = scorer.ranking(&position)?;

        let mut judged: Vec<Cell> = ranking.iter().map(|score| score.cell).collect();
        judged.truncate(MAX_JUDGED_CELLS);
        judged.extend(played.filter(|cell| !judged.contains(cell)));
        let values = coach.values_after(&position, &judged);

        let rows = ranking.into_iter().map(|score| {
            let place = judged.iter().position(|&cell| cell == score.cell);
            Row {
                score,
                is_judged: place.is_some(),
                value: place.and_then(|place| values[place]),
            }
        });

        Ok(Self {
            position,
            played,
            scorer: scorer.name(),
            is_path_memory: scorer.is_path_memory(),
            rows: rows.collect(),
            sharp: coach.sharp_moves(&position),
        })
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let (scorer, side) = (self.scorer, self.position.to_move());

        match self.played.map(|cell| cell_name(&self.position, cell)) {
            Some(name) => say!("\nHow {scorer} scores {side}'s choices before the move ({name}):")?,
            None => say!("\nHow {scorer} scores your choices now:")?,
        }

        let learned = if self.is_path_memory {
            "stored"
        } else {
            "hidden"
        };
        say!(
            "\n{STRONG}  cell    score =     win +   block + position + {learned:>8}   \
             minimax, for {side}{STRONG:#}"
        )?;

        for row in self.rows.iter().filter(|row| row.is_judged) {
            say!("{}", self.line(row))?;
        }
        match self.rows.iter().filter(|row| !row.is_judged).count() {
            0 => say!(""),
            rest => say!("{FAINT}  and {rest} more, scored no higher{FAINT:#}\n"),
        }
    }

    fn line(&self, row: &Row) -> String {
        let score = row.score;
        let name = cell_name(&self.position, score.cell);
        let name = if self.played == Some(score.cell) {
            format!("({name})")
        } else {
            format!(" {name}")
        };

        let verdict = match row.value {
            Some(Value::Win) => format!("{GOOD}win{GOOD:#}"),
            Some(Value::Draw) => "draw".into(),
            Some(Value::Loss) => format!("{BAD}loss{BAD:#}"),
            None => format!("{UNSURE}undecided{UNSURE:#}"),
        };
        let is_sharp = self.sharp.is_some_and(|sharp| sharp.contains(score.cell));

        format!(
            "  {name:<4} {:>8.2} {:>9.2} {:>9.2} {:>10.2} {:>10.2}   {verdict}{}",
            score.total,
            score.win,
            score.block,
            score.position,
            score.hidden,
            if is_sharp { ", sharp" } else { "" }
        )
    }
}
