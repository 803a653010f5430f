//! The paper's players and both learners, as O against a uniformly random X.
//!
//! Every figure is exact: each possible game is weighed by its chance.
//!
//! ```text
//! cargo run --release --example paper
//! ```

use std::error::Error;

use dooz::game::{Board, Cell, Cells, Mark, Position};
use dooz::limits::Limits;
use dooz::player::{Coverage, Minimax, Nature, Player, PlayerError, Random, Rules};
use dooz::solve::Oracle;
use dooz::train::{LearnerKind, Model, Recipe, Trainer};
use dooz::verify::exact_odds;

/// The paper's rules: 20 for a win, else 10 for a block, else a third rule that it leaves vague.
struct Reading {
    /// The weight of a cell that has this many lines through it.
    third_rule: fn(usize) -> usize,
}

/// 5 for each line, so that the centre and the corners outbid a block.
const LITERAL: Reading = Reading {
    third_rule: |lines| 5 * lines,
};

/// A corner, then the centre, then an edge; all of them below a block.
const CORNERS_FIRST: Reading = Reading {
    third_rule: |lines| match lines {
        3 => 5,
        4 => 4,
        _ => 3,
    },
};

impl Reading {
    fn weight(&self, position: &Position, cell: Cell) -> usize {
        let mover = position.to_move();

        if position.winning_cells(mover).contains(cell) {
            20
        } else if position.winning_cells(mover.other()).contains(cell) {
            10
        } else {
            (self.third_rule)(position.board().lines_through(cell).len())
        }
    }
}

impl Player for Reading {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let free = position.legal_moves().iter();
        let weight = |cell| self.weight(position, cell);
        let highest = free.clone().map(weight).max();

        Ok(free.filter(|&cell| Some(weight(cell)) == highest).collect())
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Listed)
    }
}

/// Of the optimal moves, those that beat random play most often.
struct Ceiling;

impl Player for Ceiling {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let verdict = Oracle::default().verdict(position)?;
        verdict.sharp().ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Listed)
    }
}

/// A learner, trained afresh by its default recipe.
fn train(learner: LearnerKind) -> Result<Model, Box<dyn Error>> {
    let mut trainer = Trainer::new(Recipe::new(Board::classic(), learner), Limits::default())?;

    trainer.run()?;
    Ok(trainer.into_model())
}

/// The table, in Markdown.
pub(crate) fn table() -> Result<String, Box<dyn Error>> {
    let players: [(&str, &dyn Player); 8] = [
        ("random", &Random::new()),
        ("rules, literal", &LITERAL),
        ("rules, corners first", &CORNERS_FIRST),
        ("rules, as in dooz", &Rules::new()),
        ("minimax", &Minimax::default()),
        ("the most that optimal moves can win", &Ceiling),
        ("trained net", &train(LearnerKind::Perceptron)?),
        ("trained path memory", &train(LearnerKind::Paths)?),
    ];

    let mut table = format!(
        "| {:<35} | Win % | Draw % | Loss % | Score % |\n\
         | {:-<35} | ----: | -----: | -----: | ------: |\n",
        "Player, as O", ""
    );

    for (name, player) in players {
        let odds = exact_odds(player, &Random::new(), Board::classic(), &Limits::default())?;
        let odds = odds.playing(Mark::O);

        let [win, draw, loss] = [odds.win(), odds.draw(), odds.loss()].map(|p| 100.0 * p.value());
        let score = 100.0 * odds.points();
        table += &format!("| {name:<35} | {win:5.2} | {draw:6.2} | {loss:6.2} | {score:7.2} |\n");
    }
    Ok(table)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", table()?);
    println!("\nThe score is the wins and half the draws. The paper reports 36% and 89%.");
    Ok(())
}
