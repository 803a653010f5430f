//! A game written as SGF, with X as Black: bare, or with comments and variations.

use std::fmt::Write;

use super::{Cell, Forfeit, Mark, Outcome, Record, State, Variant};

/// What wrote a file of SGF. Its first bytes say so, and each replaces or adds to its own files only.
#[derive(Clone, Copy)]
pub(crate) struct SgfKind(&'static str);

impl SgfKind {
    pub(crate) const MATCH: Self = Self("(;FF[4]GM[4]CA[UTF-8]AP[dooz:");
    pub(crate) const PLAY: Self = Self("(;FF[4]GM[4]CA[UTF-8]AP[dooz play:");
    pub(crate) const REVIEW: Self = Self("(;FF[4]GM[4]CA[UTF-8]AP[dooz review:");

    pub(crate) fn is_start(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.0.as_bytes())
    }
}

/// What is said of one position of a game, and of the move that led to it.
#[derive(Clone, Default)]
pub(crate) struct Annotation {
    pub(crate) comment: String,
    pub(crate) glyph: Option<Glyph>,
    pub(crate) variations: Vec<Variation>,
}

/// Another way to go on from a position. The comment and the glyph are for its first move.
#[derive(Clone)]
pub(crate) struct Variation {
    pub(crate) line: Vec<Cell>,
    pub(crate) comment: String,
    pub(crate) glyph: Option<Glyph>,
}

/// What a viewer shows beside a move.
#[derive(Clone, Copy)]
pub(crate) enum Glyph {
    Good,
    Bad,
    VeryBad,
}

impl Record {
    /// A match's game as one line of SGF, with X as Black. A file may hold many such lines.
    pub fn to_sgf(&self) -> String {
        self.sgf(SgfKind::MATCH, &[])
    }

    /// The same with any annotations: one for the start, and one for each move.
    ///
    /// A game is a tree whose first branch is always the main line. So each variation waits until
    /// all that follows in the game has been written.
    pub(crate) fn sgf(&self, kind: SgfKind, annotations: &[Annotation]) -> String {
        let (mut sgf, mut waiting) = (self.root(kind.0), String::new());
        let (mut state, played) = (self.start.clone(), self.played());

        for turn in 0..=played.len() {
            let annotation = annotations.get(turn).cloned().unwrap_or_default();
            sgf += &remark(&annotation.comment, annotation.glyph);

            if !annotation.variations.is_empty() {
                let branches = annotation.variations.iter().map(|it| branch(&state, it));
                waiting = format!("){}{waiting}", String::from_iter(branches));
                sgf += "(";
            }

            match played.get(turn) {
                Some(&next) => sgf += &node(&mut state, next),
                // Without a last node, a variation would be taken for the rest of the game.
                None if !annotation.variations.is_empty() => sgf += ";C[The game ends here.]",
                None => {}
            }
        }
        sgf + &waiting + ")\n"
    }

    fn root(&self, start: &str) -> String {
        let board = self.board();
        let size = match board.size() {
            (rows, columns) if rows == columns => rows.to_string(),
            (rows, columns) => format!("{columns}:{rows}"),
        };

        let mut sgf = format!(
            "{start}{}]SZ[{size}]RU[{}]GC[{}]PB[{}]PW[{}]RE[{}]",
            env!("CARGO_PKG_VERSION"),
            board.rule(),
            escaped(&self.comment()),
            escaped(&self.players[0]),
            escaped(&self.players[1]),
            self.result(),
        );

        for side in Mark::BOTH {
            let cells = (board.cells()).filter(|&cell| self.start.mark_at(cell) == Some(side));
            let stones: String = cells.map(|cell| point(board, cell)).collect();

            if !stones.is_empty() {
                let _ = write!(sgf, "A{}{stones}", colour(side));
            }
        }

        if self.moves.is_empty() && self.start != State::start(board) {
            let _ = write!(sgf, "PL[{}]", colour(self.start.to_move()));
        }
        sgf
    }

    /// SGF has no property for k or for an opening, so the reader takes them from here.
    fn comment(&self) -> String {
        let (k, opening) = (self.board().k(), self.opening);
        let swap2 = if self.swap2 { "; swap2" } else { "" };
        let terms = format!("{k} in a row; opening moves: {opening}{swap2}");

        match &self.forfeit {
            None | Some(Forfeit::Resignation) => terms,
            Some(forfeit) => format!("{terms}; the loser forfeited: {forfeit}"),
        }
    }

    fn result(&self) -> String {
        let winner = match self.outcome {
            Some(Outcome::Win(winner)) => winner,
            Some(Outcome::Draw) => return "0".into(),
            None => return "Void".into(),
        };

        let way = match &self.forfeit {
            Some(Forfeit::OnTime(_)) => "T",
            Some(Forfeit::ByFault(_) | Forfeit::Forbidden(..)) => "F",
            Some(Forfeit::Resignation) => "R",
            None => "",
        };
        format!("{}+{way}", colour(winner))
    }
}

/// Writes a move or a pass, and makes it. A forbidden move is the last, and changes nothing.
fn node(state: &mut State, played: Option<Cell>) -> String {
    let side = state.to_move();
    let point = played.map_or("[]".into(), |cell| point(state.board(), cell));

    // Where X had no move left, the state has passed for it.
    let is_stuck = state.take_turn(played).is_ok() && state.to_move() == side;
    let pass = if is_stuck { ";B[]" } else { "" };

    format!(";{}{point}{pass}", colour(side))
}

fn branch(from: &State, variation: &Variation) -> String {
    let mut state = from.clone();
    let mut nodes = (variation.line.iter()).map(|&cell| node(&mut state, Some(cell)));

    let first = nodes.next().unwrap_or_default();
    let remark = remark(&variation.comment, variation.glyph);
    format!("({first}{remark}{})", String::from_iter(nodes))
}

fn remark(comment: &str, glyph: Option<Glyph>) -> String {
    let glyph = match glyph {
        Some(Glyph::Good) => "TE[1]",
        Some(Glyph::Bad) => "BM[1]",
        Some(Glyph::VeryBad) => "BM[2]",
        None => "",
    };

    match comment {
        "" => glyph.into(),
        _ => format!("{glyph}C[{}]", escaped(comment)),
    }
}

pub(crate) fn colour(side: Mark) -> char {
    ['B', 'W'][side as usize]
}

fn point(board: Variant, cell: Cell) -> String {
    let (row, column) = board.row_and_column(cell);
    let letter = |place: usize| char::from(b'a' + place as u8);

    format!("[{}{}]", letter(column), letter(row))
}

/// A text that stays within its property, and on its line.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(']', "\\]")
        .replace(char::is_control, " ")
}
