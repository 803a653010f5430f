//! A proof is a plan: numbered steps, each with a move and with what follows each reply.
//!
//! Its file has five lines that state the claim, and a line for each step.
//!
//! ```text
//! dooz proof 2
//! board 1x9 k5
//! position o..xxx..o
//! to-move x
//! value win
//! 1 c1
//! ```

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::game::text::shortened;
use crate::game::{Cell, Mark, State, Variant};
use crate::solve::Value;

const TITLE: &str = "dooz proof";

/// Version 1 is the same, but leaves no defence to its mirror image.
const VERSION: &str = "2";

pub(super) type Number = u32;

/// The number of the step that a proof starts with.
pub(super) const FIRST: Number = 1;

/// The claim that a position is won or lost, with the winner's plan. It prints as a proof's file,
/// and is parsed from one. Only [`check`](Self::check) tells whether a parsed proof holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The position that it is about.
    pub position: State,
    pub(super) attacker: Mark,
    pub(super) steps: FxHashMap<Number, Step>,
}

/// A step names no position, so it can serve in many.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// The attacker's move. The first step of a loss has none, as the defender is to move.
    pub(super) attack: Option<Cell>,
    /// The defences that have a step of their own.
    pub(super) branches: Vec<(Cell, Number)>,
    /// The step for every other defence, and for a pass.
    pub(super) otherwise: Option<Number>,
}

/// Where the checker finds the steps: in a proof, or in the prover's notes.
pub(super) trait Steps: Sync {
    fn numbered(&self, number: Number) -> Option<&Step>;
}

impl Steps for FxHashMap<Number, Step> {
    fn numbered(&self, number: Number) -> Option<&Step> {
        self.get(&number)
    }
}

impl Proof {
    pub(crate) const MAX_BYTES: u64 = 2 << 30;

    /// Whether a file that starts with these bytes is meant as a proof.
    pub(crate) fn is_start(bytes: &[u8]) -> bool {
        bytes.starts_with(TITLE.as_bytes())
    }

    /// The side whose plan it is.
    pub fn winner(&self) -> Mark {
        self.attacker
    }

    pub(crate) fn value(&self) -> Value {
        Value::decided(self.attacker == self.position.to_move())
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }
}

impl Step {
    /// The number of the step that answers `defence`, where `None` is a pass.
    pub(super) fn after(&self, defence: Option<Cell>) -> Option<Number> {
        let branch = (self.branches.iter()).find(|&&(cell, _)| Some(cell) == defence);
        branch.map(|&(_, step)| step).or(self.otherwise)
    }

    /// The first of a position's `symmetries` that takes `defence` to one with an answer.
    pub(super) fn mirror_for(
        &self,
        defence: Cell,
        board: Variant,
        symmetries: &[usize],
    ) -> Option<usize> {
        let is_answered = |&it: &usize| self.after(Some(board.image(defence, it))).is_some();
        symmetries.iter().copied().find(is_answered)
    }

    pub(super) fn next(&self) -> impl Iterator<Item = Number> {
        self.branches
            .iter()
            .map(|&(_, next)| next)
            .chain(self.otherwise)
    }

    pub(super) fn write(
        &self,
        number: Number,
        board: Variant,
        text: &mut impl fmt::Write,
    ) -> fmt::Result {
        let attack = self.attack.map(|cell| board.coordinate(cell));
        write!(text, "{number} {}", attack.as_deref().unwrap_or("-"))?;

        for &(defence, next) in &self.branches {
            write!(text, " {}:{next}", board.coordinate(defence))?;
        }
        if let Some(next) = self.otherwise {
            write!(text, " else:{next}")?;
        }
        writeln!(text)
    }
}

/// Why a text is no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ProofError {
    #[error("it is no proof, which would start with \"{TITLE} {VERSION}\"")]
    NoProof,
    #[error("it is cut short before the line \"{0}\"")]
    CutShort(&'static str),
    #[error("line {0}: {1}")]
    Line(usize, String),
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        writeln!(formatter, "{TITLE} {VERSION}")?;
        writeln!(formatter, "board {board}")?;
        writeln!(formatter, "position {}", self.position)?;
        writeln!(formatter, "to-move {}", self.position.to_move().letter())?;
        writeln!(formatter, "value {}", self.value())?;

        let mut steps: Vec<_> = self.steps.iter().collect();
        steps.sort_unstable_by_key(|&(number, _)| number);

        (steps.into_iter()).try_for_each(|(&number, step)| step.write(number, board, formatter))
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Self, ProofError> {
        let text = text.trim_start_matches('\u{feff}');
        if !Self::is_start(text.trim_start().as_bytes()) {
            return Err(ProofError::NoProof);
        }

        let mut lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));

        field(&mut lines, TITLE, read_version)?;
        let board = field(&mut lines, "board", read_board)?;
        let marks = field(&mut lines, "position", |rows| read_marks(board, rows))?;
        let mover = field(&mut lines, "to-move", |mover| {
            either(mover, [("x", Mark::X), ("o", Mark::O)])
        })?;

        // A puzzle's stones may be uneven, and nothing in the check rests on their numbers.
        let [x, o] = Mark::BOTH
            .map(|side| Vec::from_iter(board.cells().filter(|it| marks[it.index()] == Some(side))));
        let position = State::set_up(board, [&x, &o], mover);

        let attacker = field(&mut lines, "value", |value| {
            either(value, [("win", mover), ("loss", mover.other())])
        })?;

        let mut steps = FxHashMap::default();
        for (line, words) in lines {
            let refused = |reason| ProofError::Line(line, reason);
            let (number, step) = read_step(board, words).map_err(refused)?;

            if steps.insert(number, step).is_some() {
                return Err(refused(format!("there is a step {number} already")));
            }
        }

        Ok(Self {
            position,
            attacker,
            steps,
        })
    }
}

/// Reads the next line, which must start with `name`.
fn field<'a, T>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    name: &'static str,
    read: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, ProofError> {
    let (number, line) = lines.next().ok_or(ProofError::CutShort(name))?;

    line.strip_prefix(name)
        .ok_or_else(|| format!("it should start with \"{name}\""))
        .and_then(|rest| read(rest.trim()))
        .map_err(|reason| ProofError::Line(number, reason))
}

fn either<T>(word: &str, [first, second]: [(&str, T); 2]) -> Result<T, String> {
    match word {
        _ if word == first.0 => Ok(first.1),
        _ if word == second.0 => Ok(second.1),
        _ => Err(format!("write {} or {}", first.0, second.0)),
    }
}

fn read_version(version: &str) -> Result<(), String> {
    if ["1", VERSION].contains(&version) {
        return Ok(());
    }
    Err(format!(
        "this dooz reads proofs up to version {VERSION}, not {:?}; try a newer dooz",
        shortened(version, 24)
    ))
}

fn read_board(name: &str) -> Result<Variant, String> {
    let board = name.parse::<Variant>().and_then(Variant::five);
    board.map_err(|fault| fault.to_string())
}

fn read_marks(board: Variant, text: &str) -> Result<Vec<Option<Mark>>, String> {
    let (rows, columns) = (board.rows(), board.columns());
    let is_row = |row: &str| row.len() == columns && row.chars().all(|it| "xo.".contains(it));

    if text.split('/').count() != rows || !text.split('/').all(is_row) {
        return Err(format!(
            "write {rows} rows of {columns} cells, each x, o or a dot, with / between the rows"
        ));
    }

    let mark = |letter| Mark::BOTH.into_iter().find(|mark| mark.letter() == letter);
    Ok(text.split('/').flat_map(str::chars).map(mark).collect())
}

pub(super) fn read_step(board: Variant, line: &str) -> Result<(Number, Step), String> {
    let refusal = |word: &str, reason: &str| format!("{:?}: {reason}", shortened(word, 24));
    let number = |word: &str| {
        let number = word.parse::<Number>();
        number.map_err(|_| refusal(word, "that is not the number of a step"))
    };
    let cell = |word: &str| {
        let cell = board.parse_cell(word);
        cell.map_err(|fault| refusal(word, &fault.to_string()))
    };

    let mut words = line.split_whitespace();
    let (Some(own_number), Some(attack)) = (words.next(), words.next()) else {
        return Err("write a step's number and its move, as in \"1 h8 g8:2 else:3\"".into());
    };

    let own_number = number(own_number)?;
    let mut step = Step {
        attack: (attack != "-").then(|| cell(attack)).transpose()?,
        ..Step::default()
    };

    for word in words {
        match word.split_once(':') {
            None => return Err(refusal(word, "write a defence and its step, as in g8:2")),
            Some(_) if step.otherwise.is_some() => return Err(refusal(word, "else comes last")),
            Some(("else", next)) => step.otherwise = Some(number(next)?),
            Some((defence, next)) => {
                let defence = cell(defence)?;
                if step.after(Some(defence)).is_some() {
                    return Err(refusal(word, "that defence has a step already"));
                }
                step.branches.push((defence, number(next)?));
            }
        }
    }
    Ok((own_number, step))
}
