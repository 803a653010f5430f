//! Sets a player's choices beside perfect play, in every position.

use super::{Finding, Mistake, MistakeKind, Mistakes, Requirement, asking};
use crate::game::{Board, Cell, Cells, Distinct, Position, Symmetry, next_layer};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Player, PlayerError, legal_choices, trusted_nature};
use crate::solve::Oracle;

/// The positions that the player is asked about between two reports of progress.
const BATCH: usize = 64;

/// A position in a list, and its key in a hash set that may be growing.
const BYTES_PER_POSITION: usize = 128;

/// How a player did in the positions that have a move to make, with X having started.
///
/// A position counts as optimal or sharp only if each of the player's choices is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grades {
    positions: u64,
    optimal: u64,
    sharp: u64,
    unjudged: u64,
    forfeited: u64,
    mistakes: Vec<Mistakes>,
    is_complete: bool,
    limit: Option<Undecided>,
}

impl Grades {
    /// Whether every position was graded. On a large board, grading ends at a limit, or as soon
    /// as the requirement is refuted.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many positions were graded.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// In how many of them every choice keeps the value.
    pub fn optimal(&self) -> u64 {
        self.optimal
    }

    /// In how many of them every choice is known to be sharp.
    pub fn sharp(&self) -> u64 {
        self.sharp
    }

    /// In how many the choices are optimal, but the sharp moves were out of the oracle's reach.
    pub fn unjudged(&self) -> u64 {
        self.unjudged
    }

    /// In how many a submission that is being [marked](crate::verify::class) gave no legal move.
    pub fn forfeited(&self) -> u64 {
        self.forfeited
    }

    /// The mistakes by kind, the gravest first.
    pub fn mistakes(&self) -> &[Mistakes] {
        &self.mistakes
    }

    pub(super) fn finding(&self, requirement: Requirement) -> Finding {
        let (passed, unjudged) = match requirement {
            Requirement::Sharp => (self.sharp, self.unjudged),
            _ => (self.optimal, 0),
        };

        if passed + unjudged < self.positions {
            Finding::Refuted
        } else if self.is_complete && unjudged == 0 {
            Finding::Proved
        } else {
            self.limit.map_or(Finding::Unknown, Finding::Undecided)
        }
    }

    pub(super) fn limit(&self) -> Option<Undecided> {
        self.limit
    }

    /// These grades cover only the positions that the player had answered by then.
    pub(super) fn cut_short(&mut self, limit: Undecided) {
        self.is_complete = false;
        self.limit = Some(limit);
    }

    /// A player that varies differs in mirrored positions by chance alone.
    pub(super) fn forget_mirrors(&mut self) {
        self.mistakes
            .retain(|mistakes| mistakes.example.kind != MistakeKind::Mirrored);
    }

    fn note(&mut self, example: Mistake) {
        let kind_of = |mistakes: &Mistakes| mistakes.example.kind;

        match self.mistakes.binary_search_by_key(&example.kind, kind_of) {
            Ok(place) => self.mistakes[place].count += 1,
            Err(place) => self.mistakes.insert(place, Mistakes { count: 1, example }),
        }
    }
}

/// Grades `player` in the positions of `board` that count, and stops early once `until_refuted`
/// is refuted.
///
/// Reaching the time or memory limit is no error: the grades then say so.
pub(super) fn grade(
    player: &dyn Player,
    board: Board,
    counts: &(dyn Fn(&Position) -> bool + Sync),
    until_refuted: Option<Requirement>,
    limits: &Limits,
    on_progress: &mut dyn FnMut(u64),
) -> Result<Grades, PlayerError> {
    let mut grader = Grader {
        player,
        counts,
        // Where that is cheap, even a promise of symmetry is checked.
        trusts_symmetry: until_refuted.is_some() && trusted_nature(player).is_symmetric(),
        oracle: Oracle::new(limits.clone()),
        deadline: limits.start(),
        grades: Grades::default(),
    };

    match grader.walk(board, until_refuted, limits.bytes() / 2, on_progress) {
        Err(PlayerError::Undecided(limit)) if limit != Undecided::Stopped => {
            grader.grades.limit = Some(limit);
        }
        result => result?,
    }
    Ok(grader.grades)
}

/// One of a position's images, with the player's choices there.
struct Answer {
    position: Position,
    symmetry: Symmetry,
    choices: Cells,
}

struct Grader<'a> {
    player: &'a dyn Player,
    counts: &'a (dyn Fn(&Position) -> bool + Sync),
    trusts_symmetry: bool,
    oracle: Oracle,
    deadline: Deadline,
    grades: Grades,
}

impl Grader<'_> {
    fn walk(
        &mut self,
        board: Board,
        until_refuted: Option<Requirement>,
        bytes: usize,
        on_progress: &mut dyn FnMut(u64),
    ) -> Result<(), PlayerError> {
        let mut layer = vec![Position::start(board)];

        while !layer.is_empty() {
            for batch in layer.chunks(BATCH) {
                let ask = |position: &Position| self.ask_about_images(position);

                let classes = asking::for_each(&[self.player], batch, ask)?;

                for (original, class) in batch.iter().zip(classes) {
                    self.deadline.check()?;
                    self.grade_class(original, class)?;
                    on_progress(self.grades.positions);

                    if until_refuted.is_some_and(|it| self.grades.finding(it) == Finding::Refuted) {
                        return Ok(());
                    }
                }
            }
            layer = self.unfinished_after(&layer, bytes)?;
        }

        self.grades.is_complete = true;
        Ok(())
    }

    fn unfinished_after(
        &self,
        layer: &[Position],
        bytes: usize,
    ) -> Result<Vec<Position>, Undecided> {
        let mut next = Vec::new();

        for position in next_layer(layer, Distinct::Classes).filter(|after| !after.is_over()) {
            next.push(position);

            self.deadline.check()?;
            if (layer.len() + next.len()) * BYTES_PER_POSITION > bytes {
                return Err(Undecided::Memory);
            }
        }
        Ok(next)
    }

    fn ask_about_images(&self, original: &Position) -> Result<Vec<Answer>, PlayerError> {
        let mut class: Vec<Answer> = Vec::new();

        for (position, symmetry) in images(original) {
            let choices = match class.first() {
                _ if !(self.counts)(&position) => continue,
                Some(first) if self.trusts_symmetry => symmetry.map_cells(first.choices),
                _ => {
                    self.deadline.check()?;
                    legal_choices(self.player, &position)?
                }
            };
            class.push(Answer {
                position,
                symmetry,
                choices,
            });
        }
        Ok(class)
    }

    fn grade_class(
        &mut self,
        original: &Position,
        mut class: Vec<Answer>,
    ) -> Result<(), Undecided> {
        let forfeited = class.extract_if(.., |it| it.choices.is_empty()).count() as u64;
        self.grades.positions += forfeited;
        self.grades.forfeited += forfeited;

        if class.is_empty() {
            return Ok(());
        }
        let verdict = self.oracle.verdict(original)?;

        for &Answer {
            position,
            symmetry,
            choices,
        } in &class
        {
            let optimal = symmetry.map_cells(verdict.optimal());
            let sharp = verdict.sharp().map(|sharp| symmetry.map_cells(sharp));

            let mut gravest: Option<(MistakeKind, Cell)> = None;
            for cell in choices - sharp.unwrap_or(optimal) {
                let kind = MistakeKind::of(&position, cell, verdict.value(), &mut self.oracle)?;
                gravest = gravest.into_iter().chain([(kind, cell)]).min();
            }

            self.grades.positions += 1;
            self.grades.optimal += u64::from(choices.is_subset(optimal));

            match gravest {
                None if sharp.is_some() => self.grades.sharp += 1,
                None => self.grades.unjudged += 1,
                Some((kind, played)) => self.grades.note(Mistake {
                    kind,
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

        if !self.trusts_symmetry
            && let Some(mistake) = mirrored_difference(&class)
        {
            self.grades.note(mistake);
        }
        Ok(())
    }
}

/// The different positions that turning and mirroring make of `position`, itself first.
fn images(position: &Position) -> Vec<(Position, Symmetry)> {
    let mut images: Vec<(Position, Symmetry)> = Vec::with_capacity(8);

    for symmetry in position.board().symmetries() {
        let image = position.transformed(symmetry);
        if images.iter().all(|&(earlier, _)| earlier != image) {
            images.push((image, symmetry));
        }
    }
    images
}

/// Moves are compared by the positions that they lead to, so that in a position with a symmetry of
/// its own, one corner is as good as another.
fn mirrored_difference(class: &[Answer]) -> Option<Mistake> {
    let lacking_in = |answer: &Answer, image: &Answer| {
        let has_match = |cell: Cell| {
            let key = answer.position.play(cell).class_key();
            (image.choices.iter()).any(|other| image.position.play(other).class_key() == key)
        };

        Some(Mistake {
            kind: MistakeKind::Mirrored,
            position: answer.position,
            played: answer.choices.iter().find(|&cell| !has_match(cell))?,
            better: Cells::NONE,
            image: Some((image.position, image.choices)),
        })
    };

    let (first, others) = class.split_first()?;
    others
        .iter()
        .find_map(|other| lacking_in(first, other).or_else(|| lacking_in(other, first)))
}
