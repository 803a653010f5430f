//! A game as a file states it, and the checks that make a record of it.

use std::collections::BTreeMap;

use crate::formats::boards::{Noted, Reader, set_up};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{LOST_LETTER, excerpt};
use crate::game::move_list::{self, Move, Place};
use crate::game::{
    BoardChoice, FIVE, Forfeit, MAX_CELLS, Mark, Note, Outcome, Record, Rule, Variant,
};

pub(super) const MAX_GAMES: usize = 1_000_000;

/// Room for a full board, and a pass for each mark.
const MAX_MOVES: usize = 2 * MAX_CELLS;

/// Renju's own opening rules, by the starts of their names.
const OPENING_RULES: [&str; 7] = [
    "rif",
    "sakata",
    "soosyrv",
    "taraguchi",
    "tarannikov",
    "yamaguchi",
    "jonsson",
];

/// Under each of them, the first five stones are settled before the sides are.
const RENJU_OPENING: usize = 5;

/// The stones that swap2 places at the least.
const SWAP2_OPENING: usize = 3;

pub(super) type Parser = fn(&str) -> Result<Draft, ReadError>;

/// One game of a file, not yet read.
pub(super) struct Game {
    pub(super) text: String,
    lines_before: u64,
}

impl Game {
    pub(super) fn new(text: impl Into<String>, lines_before: u64) -> Self {
        let text = text.into();
        Self { text, lines_before }
    }

    /// The `games` are parts of `file`, in order.
    pub(super) fn each<'a>(file: &str, games: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let (mut counted, mut lines) = (0, 0);

        let placed = games.take(MAX_GAMES + 1).map(|text| {
            let start = text.as_ptr().addr() - file.as_ptr().addr();
            lines += file[counted..start].matches('\n').count() as u64;
            counted = start;
            Self::new(text, lines)
        });
        placed.collect()
    }
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) size: Option<(usize, usize)>,
    pub(super) k: Option<usize>,
    /// The rule's name or number, if the record has one.
    pub(super) rule: String,
    /// How many lines come before the rule's.
    pub(super) rule_line: u64,
    /// Another game that the record says it is of.
    pub(super) other_game: Option<String>,
    pub(super) players: [String; 2],
    pub(super) outcome: Option<Outcome>,
    /// Why the loser lost, should the game not have ended on the board.
    pub(super) forfeit: Option<Forfeit>,
    pub(super) set_up: BTreeMap<Place, Mark>,
    pub(super) to_move: Option<Mark>,
    pub(super) moves: Vec<Move>,
    /// The moves as a list instead, which cannot be read before the board is known.
    pub(super) list: Option<String>,
    pub(super) opening: usize,
    pub(super) swap2: bool,
}

impl Draft {
    /// Without a `usual` board, the record is another program's, where five in a row win.
    pub(super) fn finish(
        mut self,
        source: &Game,
        reader: &Reader,
        usual: Option<Variant>,
    ) -> Result<Record, ReadError> {
        self.rule_line += source.lines_before;
        let (board, note) = self.board(reader.board, usual)?;
        let (start, mut notes) = self.start(board, reader.to_move)?;
        let (moves, reading) = match &self.list {
            Some(list) => move_list::moves(list, board.size()),
            None => (self.moves.clone(), None),
        };

        notes.extend(note.into_iter().chain(reading));
        if self.players.iter().any(|name| name.contains(LOST_LETTER)) {
            notes.push(Note::LostLetter);
        }

        let plain = |name: &String| name.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut record = Record {
            players: self.players.each_ref().map(plain),
            swap2: self.swap2 || self.rule.to_lowercase().contains("swap2"),
            notes,
            ..Record::new(start, Vec::new())
        };
        follow(&mut record, &moves)?;

        let opening = match self.opening {
            0 if self.names_opening_rule() => RENJU_OPENING,
            0 if record.swap2 => SWAP2_OPENING,
            stated => stated,
        };

        // An opening leaves the game open.
        if opening < record.moves.len() || !record.end().is_over() {
            record.opening = opening.min(record.moves.len());
        }

        // The result on the board comes before the one that the file states.
        if record.outcome.is_none() {
            record.outcome = self.outcome;
            record.forfeit = self.outcome.and_then(Outcome::winner).and(self.forfeit);
        }
        Ok(record)
    }

    /// The game that is played, and a note if part of that had to be assumed.
    fn board(
        &self,
        choice: BoardChoice,
        usual: Option<Variant>,
    ) -> Result<(Variant, Option<Note>), ReadError> {
        if let Some(((rows, columns), chosen)) = self.size.zip(choice.size)
            && (rows, columns) != chosen
        {
            let found = format!("{rows} rows of {columns}");
            return Err(ReadError::WrongSize(found, chosen));
        }

        let stated = BoardChoice {
            size: self.size.or(choice.size),
            k: choice.k.or(self.k),
            rule: choice.rule.map(Ok).or_else(|| self.rule()).transpose()?,
        };
        let size = stated.size.unwrap_or(Variant::GOMOKU.size());
        let k = if size.0.max(size.1) >= FIVE { FIVE } else { 3 };

        let board = match usual {
            Some(usual) => stated.or(usual)?,
            None => Variant::new(size, stated.k.or(Some(k)), stated.rule.unwrap_or_default())?,
        };

        // Each size leaves one thing open besides: the rule on a large board, and k on a small one.
        let ((rows, columns), rule) = (board.size(), board.rule());
        let with_rule = format!("{rows}x{columns} under the {rule} rule");
        let (is_named, name) = match board.small() {
            None => (stated.rule.is_some(), with_rule),
            Some(_) => (stated.k.is_some(), board.to_string()),
        };
        let is_known = is_named && stated.size.is_some() || board == Variant::CLASSIC;
        Ok((board, (!is_known).then_some(Note::Board(name))))
    }

    fn rule(&self) -> Option<Result<Rule, ReadError>> {
        let line = self.rule_line + 1;
        let refusal = |reason| ReadError::OtherRule(format!("line {line}: {reason}"));

        if let Some(game) = &self.other_game {
            let reason = format!("it is a game of {game}, not of marks in a row, GM[4]");
            return Some(Err(ReadError::OtherRule(reason)));
        } else if self.names_opening_rule() {
            let name = excerpt(&self.rule);
            let reason = format!("dooz plays renju, but not its opening rule {name:?}");
            return Some(Err(refusal(reason)));
        }

        // The numbers are Gomocup's. People play swap2 with the standard rule.
        let rule = match self.rule_words().join(" ").as_str() {
            "" => return None,
            "0" | "gomoku" | "free" | "free style" | "freestyle swap2" => Ok(Rule::Freestyle),
            "1" | "swap2" | "gomoku swap2" | "standard swap2" => Ok(Rule::Standard),
            "4" | "5" | "renju swap2" => Ok(Rule::Renju),
            "8" | "9" => "caro".parse(),
            _ => self.rule.parse(),
        };
        Some(rule.map_err(|fault| refusal(fault.to_string())))
    }

    fn rule_words(&self) -> Vec<String> {
        let words = self.rule.split([' ', '-', '_', '+', ',', '(', ')']);
        (words.filter(|it| !it.is_empty()).map(str::to_lowercase)).collect()
    }

    fn names_opening_rule(&self) -> bool {
        let is_one = |word: &String| OPENING_RULES.iter().any(|name| word.starts_with(name));
        self.rule_words().iter().any(is_one)
    }

    fn start(&self, board: Variant, asked: Option<Mark>) -> Result<Noted, ReadError> {
        let mut marks = vec![None; board.cells().len()];
        for (&(row, column), &side) in &self.set_up {
            let Some(cell) = board.cell_at(row, column) else {
                let name = move_list::name((row, column));
                return malformed(format!("the set-up mark {name:?} is not on the board"));
            };
            marks[cell.index()] = Some(side);
        }

        let has_moves = self.list.is_some() || !self.moves.is_empty();
        match set_up(board, &marks, asked.filter(|_| !has_moves).or(self.to_move)) {
            // Where nothing names the side to move, it is the one with fewer marks.
            Err(ReadError::Uneven(_)) => {
                let crosses = self.set_up.values().filter(|&&side| side == Mark::X);
                let fewer = Mark::BOTH[usize::from(crosses.count() * 2 > self.set_up.len())];
                set_up(board, &marks, Some(fewer))
            }
            start => start,
        }
    }
}

/// Adds the moves to a record that has none, and the result if they make one.
fn follow(record: &mut Record, moves: &[Move]) -> Result<(), ReadError> {
    if moves.len() > MAX_MOVES {
        return malformed(format!("it passes the limit of {MAX_MOVES} moves"));
    }
    let (board, mut state) = (record.board(), record.start.clone());

    for (turn, listed) in moves.iter().enumerate() {
        let (place, side) = (listed.1.ok().flatten(), state.to_move());

        if let Some(cell) = place.and_then(|(row, column)| board.cell_at(row, column))
            && let Some(foul) = state.foul(cell).filter(|_| !state.is_over())
        {
            record.outcome = Some(Outcome::Win(side.other()));
            record.forfeit = Some(Forfeit::Forbidden(cell, foul));
            (record.notes).extend((turn + 1 < moves.len()).then_some(Note::PlayedOn(turn + 1)));
            return Ok(());
        }

        // Some programs end every game with a pass, even where nobody may pass.
        let is_end = moves[turn..].iter().all(|(_, place)| *place == Ok(None));
        let played = match state.play_listed(turn + 1, listed) {
            Err(_) if is_end => break,
            played => played.map_err(|fault| ReadError::Moves(fault, board))?,
        };

        // A pass for want of a move is one that the state has already made.
        if played.is_some() || state.to_move() != side {
            record.moves.push(played);
        }
    }

    record.outcome = state.outcome();
    Ok(())
}

/// How many lines come before the first that holds `words`.
pub(super) fn lines_before(words: &str, text: &str) -> u64 {
    let before = text.split_once(words).map_or("", |(before, _)| before);
    before.matches('\n').count() as u64
}
