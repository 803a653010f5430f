//! A review in words: as sentences, as JSON, and as the comments and variations of an SGF.

use serde_json::{Value as Json, json};

use super::verdicts::{Review, ReviewedMove};
use crate::game::move_list::PASS;
use crate::game::sgf::{Annotation, Glyph, SgfKind, Variation};
use crate::game::text::{counted, harmless, shortened};
use crate::game::{Cell, Forfeit, Mark, Outcome, Rule};
use crate::solve::Value;

const MAX_NAME_CHARACTERS: usize = 48;

/// Here and below, `name` writes a cell.
impl ReviewedMove {
    pub(crate) fn name(&self, name: impl Fn(Cell) -> String) -> String {
        self.played.map_or(PASS.into(), name)
    }

    /// What stands out.
    pub(crate) fn remark(&self, name: impl Fn(Cell) -> String) -> Option<String> {
        let (other, points) = (self.side.other(), 100.0 * self.cost);

        let what = match (self.mistake, self.missed_win, self.allowed_win) {
            _ if let Some(foul) = self.foul => format!("it is forbidden, as it makes {foul}"),
            (false, false, false) => return self.set.then(|| "set by the opening".into()),
            (false, _, true) => return Some(format!("{other} now has a forced win (proved)")),
            (true, true, true) => "missed a forced win and allowed one (proved)".into(),
            (_, true, false) => "missed a forced win (proved)".into(),
            (true, false, true) => "allowed a forced win (proved)".into(),
            (true, false, false) => format!("cost {points:.0} points of win chance (estimate)"),
        };

        match self.best.filter(|_| self.mistake || self.missed_win) {
            Some(best) => Some(format!("{what}; better was {}", name(best))),
            None => Some(what),
        }
    }

    /// How the move is punished, and the win that it missed: a sentence for each that there is.
    pub(crate) fn lines(&self, name: impl Fn(Cell) -> String) -> Vec<String> {
        let names = |line: &[Cell]| Vec::from_iter(line.iter().map(|&it| name(it))).join(" ");

        let (answer, line) = (self.answer(), names(&self.line));
        let punished = (!line.is_empty()).then(|| format!("{answer}: {line}."));
        let missed =
            (self.missed_win).then(|| format!("The better line: {}.", names(&self.best_line)));

        punished.into_iter().chain(missed).collect()
    }

    /// What the opponent gets by the line after the move.
    fn answer(&self) -> String {
        let (other, standing) = (self.side.other(), self.after.opposite());

        match standing.value {
            Some(Value::Win) => format!("{other} then wins"),
            Some(Value::Draw) => format!("{other} then draws"),
            _ => format!("{other} then answers ({standing})"),
        }
    }
}

impl Review {
    /// The players and the game, as one line that is safe to print.
    pub(crate) fn title(&self) -> String {
        let safe = |name| harmless(&shortened(name, MAX_NAME_CHARACTERS));
        let [x, o] = Mark::BOTH.map(|side| match self.record.players[side as usize].as_str() {
            "" => side.to_string(),
            name => format!("{side}: {}", safe(name)),
        });

        // A game's name leaves the usual rule out, but here it may have been assumed.
        let board = self.record.board();
        let is_implied = board.small().is_none() && board.rule() == Rule::Freestyle;
        let rule = if is_implied { " freestyle" } else { "" };
        format!("{x} against {o}, on {board}{rule}")
    }

    /// The result, the mistakes and the decisive move, a sentence each. `name` writes a cell.
    pub fn summary(&self, name: impl Fn(Cell) -> String) -> Vec<String> {
        let [x, o] = Mark::BOTH.map(|side| self.mistakes().filter(|it| it.side == side).count());
        let mut lines = vec![format!("{} Mistakes: {x} by X, {o} by O.", self.result())];

        if let set @ 1.. = self.record.opening as u64 {
            let stones = counted(set, "stone");
            let way = if self.record.swap2 { " by swap2" } else { "" };
            lines.push(format!(
                "The opening of {stones} was set{way}, and is nobody's mistake."
            ));
        }
        if let undecided @ 1.. = self.undecided_moves() {
            lines.push(format!("The moves up to number {undecided} are undecided."));
        }
        lines.push(self.turning_point(name));
        lines
    }

    fn result(&self) -> String {
        let moves = self.moves.len();
        let side = match self.record.outcome {
            Some(Outcome::Win(side)) => side,
            Some(Outcome::Draw) => return format!("The game was drawn after move {moves}."),
            None => return format!("The game is unfinished after move {moves}."),
        };

        match &self.record.forfeit {
            Some(Forfeit::Forbidden(_, foul)) => {
                format!("{side} won: move {moves} is forbidden, as it makes {foul}.")
            }
            Some(Forfeit::Resignation) => format!("{side} won by resignation after move {moves}."),
            Some(forfeit) if *forfeit == Forfeit::unexplained() => {
                format!("{side} won by forfeit after move {moves}.")
            }
            Some(forfeit) => {
                let why = harmless(&shortened(&forfeit.to_string(), 2 * MAX_NAME_CHARACTERS));
                format!("{side} won by forfeit after move {moves}. The cause: {why}.")
            }
            None if self.record.end().is_over() => format!("{side} won with move {moves}."),
            None => format!("{side} won after move {moves}, says the record."),
        }
    }

    fn turning_point(&self, name: impl Fn(Cell) -> String) -> String {
        if let Some(made) = self.decisive_move() {
            let slip = || format!("the largest slip, from {} to {}", made.before, made.after);
            let remark = made.remark(&name).unwrap_or_else(slip);
            let (number, side, cell) = (made.number, made.side, made.name(&name));

            return format!("Move {number}, {side}'s {cell}, decided the game: {remark}.");
        }

        let first = self.undecided_moves().max(self.record.opening);
        let was_won = |&side: &Mark| {
            let mut standings = self.standings.iter().skip(first.min(self.moves.len()));
            standings.all(|it| it.seen_by(side).value == Some(Value::Win))
        };
        match (self.leader().filter(was_won), first) {
            (Some(side), 0) => format!("{side} had a forced win from the start, and kept it."),
            (Some(side), _) => format!("By then {side} had a forced win, and kept it."),
            (None, 0) => "No move decided the game.".into(),
            (None, _) => "No later move decided the game.".into(),
        }
    }

    /// The whole review, for the page and for Python. Each move has its `remark` too.
    pub fn to_json(&self) -> Json {
        let name = |cell| self.record.board().cell_name(cell);
        let remarked = |made: &ReviewedMove| {
            let mut object = json!(made);
            object["remark"] = json!(made.remark(name));
            object
        };

        json!({
            "board": self.record.board(),
            "players": self.record.players,
            "result": Outcome::word(self.record.outcome),
            "notes": Json::from_iter(self.record.notes.iter().map(ToString::to_string)),
            "summary": self.summary(name),
            "standings": self.standings,
            "moves": Json::from_iter(self.moves.iter().map(remarked)),
            "sgf": self.to_sgf(),
        })
    }

    /// The game as one line of SGF, with a comment on each move. At a mistake it branches into the
    /// better move, and after it into the line that punishes it.
    pub fn to_sgf(&self) -> String {
        let name = |cell| self.record.board().coordinate(cell);
        let key = "X is Black. Rows count from the top, and ~ marks an estimated win chance.";

        let mut annotations = vec![Annotation::default(); self.moves.len() + 1];
        annotations[0].comment = format!("{} {key}", self.summary(name).join(" "));

        for made in &self.moves {
            let (side, before, after) = (made.side, made.before, made.after);
            let variation = |line: &Vec<Cell>, glyph, comment| {
                let line = line.clone();
                (!line.is_empty()).then_some(Variation {
                    line,
                    comment,
                    glyph,
                })
            };

            let comment = format!("Better for {side}: {before}, in place of {after}.");
            let better = variation(&made.best_line, Some(Glyph::Good), comment);

            // The better move may be the very line that punishes the move before.
            let instead = &mut annotations[made.number - 1].variations;
            instead.retain(|it| it.line != made.best_line);
            instead.extend(better);

            let here = &mut annotations[made.number];
            (here.variations).extend(variation(&made.line, None, made.answer() + "."));

            let remark = made.remark(name).map(|it| format!("; {it}"));
            let (glyph, end) = match made.decisive {
                true => (Glyph::VeryBad, ". It decided the game."),
                false => (Glyph::Bad, "."),
            };
            here.comment = format!("For {side}: {before} before this move, and {after} after it");
            here.comment += &(remark.unwrap_or_default() + end);
            here.glyph = made.mistake.then_some(glyph);
        }
        self.record.sgf(SgfKind::REVIEW, &annotations)
    }
}
