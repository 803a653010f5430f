//! `why`: each cell's score in its parts, beside minimax's verdict.

use crate::game::Cell;
use std::io;

use crate::game::{Cells, State};
use crate::solve::{Judge, Value};
use anyhow::Result;

use super::scorer::{Score, Scorer};
use crate::cli::board_view::label;
use crate::cli::output::{BAD, FAINT, GOOD, STRONG, UNSURE, say};

/// Minimax is asked about so many of the best cells, and about the one that was played.
const MAX_JUDGED_CELLS: usize = 9;

pub(super) struct Explanation {
    pub(super) position: State,
    /// The opponent's move in this position, if it is that which is explained.
    pub(super) played: Option<Cell>,
    pub(super) scorer: &'static str,
    learned_part: &'static str,
    /// Every free cell, the highest score first.
    pub(super) rows: Vec<Row>,
    pub(super) sharp: Option<Cells>,
}

pub(super) struct Row {
    pub(super) score: Score,
    is_judged: bool,
    /// What the move leads to for the side that makes it, if that is decided.
    pub(super) value: Option<Value>,
}

impl Explanation {
    pub(super) fn new(
        position: State,
        played: Option<Cell>,
        scorer: &Scorer,
        mut judge: Judge,
    ) -> Result<Self> {
        let ranking = scorer.ranking(&position)?;

        let mut judged: Vec<Cell> = ranking.iter().map(|score| score.cell).collect();
        judged.truncate(MAX_JUDGED_CELLS);
        judged.extend(played.filter(|cell| !judged.contains(cell)));
        let values = (position.small()).map(|small| judge.values_after(&small, &judged));

        let rows = ranking.into_iter().map(|score| {
            let place = judged.iter().position(|&cell| cell == score.cell);
            Row {
                score,
                is_judged: place.is_some(),
                value: place.and_then(|place| values.as_ref()?[place]),
            }
        });

        Ok(Self {
            sharp: position.small().and_then(|small| judge.sharp_moves(&small)),
            position,
            played,
            scorer: scorer.name(),
            learned_part: scorer.learned_part(),
            rows: rows.collect(),
        })
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let (scorer, side) = (self.scorer, self.position.to_move());

        match self.played.map(|cell| label(self.position.board(), cell)) {
            Some(name) => say!("\nHow {scorer} scores {side}'s choices before the move ({name}):")?,
            None => say!("\nHow {scorer} scores your choices now:")?,
        }

        let learned = self.learned_part;
        let judge = self
            .position
            .small()
            .map(|_| format!("   minimax, for {side}"));
        say!(
            "\n{STRONG}  cell    score =     win +   block + position + {learned:>8}{}{STRONG:#}",
            judge.unwrap_or_default()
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
        let name = label(self.position.board(), score.cell);
        let name = if self.played == Some(score.cell) {
            format!("({name})")
        } else {
            format!(" {name}")
        };

        format!(
            "  {name:<5}{:>8.2} {:>9.2} {:>9.2} {:>10.2} {:>10.2}{}",
            score.total,
            score.win,
            score.block,
            score.position,
            score.hidden,
            self.verdict(row).unwrap_or_default()
        )
    }

    fn verdict(&self, row: &Row) -> Option<String> {
        let cell = self.position.small().and(Some(row.score.cell))?;
        let is_sharp = self.sharp.is_some_and(|sharp| sharp.contains(cell));

        let value = match row.value {
            Some(Value::Win) => format!("{GOOD}win{GOOD:#}"),
            Some(Value::Draw) => "draw".into(),
            Some(Value::Loss) => format!("{BAD}loss{BAD:#}"),
            None => format!("{UNSURE}undecided{UNSURE:#}"),
        };
        Some(format!(
            "   {value}{}",
            if is_sharp { ", sharp" } else { "" }
        ))
    }
}
