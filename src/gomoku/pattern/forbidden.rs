//! Renju's forbidden moves, read from the patterns. A search asks at every move of X's, so most
//! answers take four lookups. The rule itself is in `game::renju`, and a test holds this to it.

use super::{CellSet, Threat, Windows};
use crate::game::{Cell, Mark};

impl Windows {
    /// Whether X may not play on `cell`, which is one of the `free` cells.
    pub(super) fn is_forbidden(&mut self, cell: Cell, mut free: CellSet) -> bool {
        let lines = self.black_threats(cell);
        let count = |kind: fn(Threat) -> bool| lines.into_iter().filter(|&it| kind(it)).count();

        if lines.contains(&Threat::Five) {
            return false;
        } else if lines.contains(&Threat::Foul) || count(|it| it >= Threat::Four) > 1 {
            return true;
        } else if count(Threat::is_open_three) < 2 {
            return false;
        }

        // For each three, the cells that would make it a straight four.
        let geometry = self.geometry;
        let is_straight = |window| geometry.patterns.at(window).threats[0] == Threat::OpenFour;
        let mut extensions = [CellSet::default(); 4];

        for &sight in &geometry.sights[cell.index()] {
            let window = self.get(sight);
            let extends = lines[sight.direction()].is_open_three()
                && is_straight(window + sight.step(Mark::X))
                && !is_straight(window);
            extensions[sight.direction()].set(sight.cell(), extends);
        }

        free.set(cell, false);
        self.add(cell, Mark::X);
        let mut is_plain_move = |next| {
            !self.black_threats(next).contains(&Threat::Five) && !self.is_forbidden(next, free)
        };
        let is_true = |&cells: &CellSet| (cells & free).into_iter().any(&mut is_plain_move);
        let true_threes = extensions.into_iter().filter(is_true).count();
        self.remove(cell, Mark::X);

        true_threes > 1
    }

    #[inline(always)]
    pub(super) fn black_threats(&self, cell: Cell) -> [Threat; 4] {
        self.patterns(cell).map(|line| line.threats[0])
    }
}
