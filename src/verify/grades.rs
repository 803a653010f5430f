//! Sets a player's choices beside perfect play, in every position.

use serde::Serialize;

use crate::game::{Board, Cell, Cells, Distinct, Position, Symmetry, next_layer};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Player, PlayerError, legal_choices, trusted_nature};
use crate::solve::{Oracle, Value};

/// The positions that the player is asked about between two reports of progress.
pub(super) const BATCH: usize = 64;

/// A position in a list, and its key in a hash set that may be growing.
const BYTES_PER_POSITION: usize = 128;

/// How a player did in the positions that have a move to make, with X having started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grades {
    /// How many positions were graded.
    pub positions: u64,
    /// In how many of them every choice keeps the value.
    pub optimal: u64,
    /// In how many every choice is known to be sharp.
    pub sharp: u64,
    /// In how many the choices are optimal, but the sharp moves were out of the oracle's reach.
    pub unjudged: u64,
    /// In how many a bot that is being marked gave no legal move.
    pub forfeited: u64,
    /// One for each kind, the gravest first.
    pub mistakes: Vec<Mistake>,
    /// Whether every position was graded. On a large board, grading ends at a limit, or as soon
    /// as the requirement is refuted.
    pub is_complete: bool,
    pub(super) limit: Option<Undecided>,
}

/// All of a player's mistakes of one kind, with an example that has the fewest marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    /// What is wrong with the move.
    pub kind: MistakeKind,
    /// In how many positions this is the gravest kind that the player might make. For
    /// [`Mirrored`](MistakeKind::Mirrored), a position and all its images count as one.
    pub count: u64,
    /// The position before the move.
    pub position: Position,
    /// The move that the player made, or might make.
    pub played: Cell,
    /// The moves that avoid the mistake.
    pub better: Cells,
    /// The image in which it plays otherwise.
    pub(crate) image: Option<Answer>,
}

/// A player's choices in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Answer {
    pub(crate) position: Position,
    pub(crate) played: Cells,
}

/// What is wrong with a move. The graver kinds come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    /// It could complete a line, and gave the win away.
    MissedWin,
    /// It let the opponent complete a line, in a game that was not lost.
    MissedBlock,
    /// It let the opponent force a win, which always ends in two threats at once.
    ForkAllowed,
    /// It could force a win, and settled for a draw.
    ForkMissed,
    /// It still wins, but later than it could.
    SlowWin,
    /// The game was lost anyway, but it could have held out longer.
    QuickLoss,
    /// It holds the draw, but another move gives a random opponent more ways to go wrong.
    WeakTrap,
    /// It plays differently in a turned or mirrored image of the position.
    Mirrored,
}

impl MistakeKind {
    /// Whether a move of this kind changes the game's value, and so is not optimal.
    pub fn loses_value(self) -> bool {
        self <= Self::ForkMissed
    }

    /// The kind of a move that is not sharp, in a position of this `value`.
    fn of(
        position: &Position,
        cell: Cell,
        value: Value,
        oracle: &mut Oracle,
    ) -> Result<Self, Undecided> {
        let mover = position.to_move();
        let after = position.play(cell);
        let value_after = oracle.value(&after)?.opposite();

        Ok(match value {
            Value::Loss => Self::QuickLoss,
            Value::Win if value_after == value => Self::SlowWin,
            Value::Draw if value_after == value => Self::WeakTrap,
            _ if !position.winning_cells(mover).is_empty() => Self::MissedWin,
            _ if !after.winning_cells(mover.other()).is_empty() => Self::MissedBlock,
            _ if value_after == Value::Loss => Self::ForkAllowed,
            _ => Self::ForkMissed,
        })
    }
}

/// The limit that was reached, which is a result, unlike a failure or an interruption.
pub(super) fn limit_of(result: Result<(), PlayerError>) -> Result<Option<Undecided>, PlayerError> {
    match result {
        Err(PlayerError::Undecided(limit)) if limit != Undecided::Stopped => Ok(Some(limit)),
        other => other.map(|()| None),
    }
}

type Test<'a, T> = &'a (dyn Fn(&T) -> bool + Sync);

struct Grader<'a> {
    player: &'a dyn Player,
    counts: Test<'a, Position>,
    until: Option<Test<'a, Grades>>,
    trusts_symmetry: bool,
    oracle: Oracle,
    deadline: Deadline,
    bytes: usize,
    grades: Grades,
}

/// Grades the positions that `count`, and stops early if `until` comes to hold. Reaching the time
/// or memory limit is no error: the grades then say so.
pub(super) fn grade(
    player: &dyn Player,
    board: Board,
    counts: Test<Position>,
    until: Option<Test<Grades>>,
    limits: &Limits,
    on_progress: &mut dyn FnMut(u64),
) -> Result<Grades, PlayerError> {
    let mut grader = Grader {
        player,
        counts,
        until,
        // Where that is cheap, even a promise of symmetry is checked.
        trusts_symmetry: until.is_some() && trusted_nature(player).is_symmetric(),
        oracle: Oracle::new(limits.clone()),
        deadline: limits.start(),
        bytes: limits.bytes() / 2,
        grades: Grades::default(),
    };
    grader.grades.limit = limit_of(grader.walk(board, on_progress))?;
    Ok(grader.grades)
}

impl Grader<'_> {
    fn walk(&mut self, board: Board, on_progress: &mut dyn FnMut(u64)) -> Result<(), PlayerError> {
        let mut layer = vec![Position::start(board)];

        while !layer.is_empty() {
            for batch in layer.chunks(BATCH) {
                let ask = |position: &Position| self.ask_about_images(position);
                let classes = self.player.nature().for_each(batch, &ask)?;

                for (original, class) in batch.iter().zip(classes) {
                    self.deadline.check()?;
                    self.grade_class(original, class)?;
                    on_progress(self.grades.positions);

                    if self.until.is_some_and(|holds| holds(&self.grades)) {
                        return Ok(());
                    }
                }
            }
            layer = self.unfinished_after(&layer)?;
        }

        self.grades.is_complete = true;
        Ok(())
    }

    fn unfinished_after(&self, layer: &[Position]) -> Result<Vec<Position>, Undecided> {
        let mut next = Vec::new();

        for position in next_layer(layer, Distinct::Classes).filter(|after| !after.is_over()) {
            next.push(position);

            self.deadline.check()?;
            if (layer.len() + next.len()) * BYTES_PER_POSITION > self.bytes {
                return Err(Undecided::Memory);
            }
        }
        Ok(next)
    }

    /// The answers in the different positions that turning and mirroring make of `original`.
    fn ask_about_images(&self, original: &Position) -> Result<Class, PlayerError> {
        let mut class = Class::new();

        for symmetry in original.board().symmetries() {
            let position = original.transformed(symmetry);
            if !(self.counts)(&position) || class.iter().any(|(_, it)| it.position == position) {
                continue;
            }

            let played = match class.first() {
                Some((_, first)) if self.trusts_symmetry => symmetry.map_cells(first.played),
                _ => {
                    self.deadline.check()?;
                    legal_choices(self.player, &position)?
                }
            };
            class.push((symmetry, Answer { position, played }));
        }
        Ok(class)
    }

    fn grade_class(&mut self, original: &Position, mut class: Class) -> Result<(), Undecided> {
        let forfeited = class.extract_if(.., |(_, it)| it.played.is_empty()).count() as u64;
        self.grades.positions += forfeited;
        self.grades.forfeited += forfeited;

        if class.is_empty() {
            return Ok(());
        }
        let verdict = self.oracle.verdict(original)?;

        for &(symmetry, Answer { position, played }) in &class {
            let optimal = symmetry.map_cells(verdict.optimal);
            let sharp = verdict.sharp().map(|sharp| symmetry.map_cells(sharp));

            let mut gravest: Option<(MistakeKind, Cell)> = None;
            for cell in played - sharp.unwrap_or(optimal) {
                let kind = MistakeKind::of(&position, cell, verdict.value, &mut self.oracle)?;
                gravest = gravest.into_iter().chain([(kind, cell)]).min();
            }

            self.grades.positions += 1;
            self.grades.optimal += u64::from(played.is_subset(optimal));

            match gravest {
                None if sharp.is_some() => self.grades.sharp += 1,
                None => self.grades.unjudged += 1,
                Some((kind, played)) => self.note(Mistake {
                    kind,
                    count: 1,
                    position,
                    played,
                    better: match kind {
                        MistakeKind::MissedBlock | MistakeKind::ForkAllowed => optimal,
                        _ => sharp.unwrap_or(optimal),
                    },
                    image: None,
                }),
            }
        }

        let differs =
            |&(_, other): &_| difference(class[0].1, other).or(difference(other, class[0].1));
        if !self.trusts_symmetry
            && let Some(mistake) = class[1..].iter().find_map(differs)
        {
            self.note(mistake);
        }
        Ok(())
    }

    fn note(&mut self, mistake: Mistake) {
        let mistakes = &mut self.grades.mistakes;

        match mistakes.binary_search_by_key(&mistake.kind, |it| it.kind) {
            Ok(place) => mistakes[place].count += 1,
            Err(place) => mistakes.insert(place, mistake),
        }
    }
}

/// The answers in a position's images.
type Class = Vec<(Symmetry, Answer)>;

/// A move of `answer` that its `image` lacks. Moves are compared by the positions that they lead
/// to, so that in a position with a symmetry of its own, one corner is as good as another.
fn difference(answer: Answer, image: Answer) -> Option<Mistake> {
    let has_match = |cell: Cell| {
        let key = answer.position.play(cell).class_key();
        (image.played.iter()).any(|other| image.position.play(other).class_key() == key)
    };

    Some(Mistake {
        kind: MistakeKind::Mirrored,
        count: 1,
        position: answer.position,
        played: answer.played.iter().find(|&cell| !has_match(cell))?,
        better: Cells::NONE,
        image: Some(image),
    })
}
