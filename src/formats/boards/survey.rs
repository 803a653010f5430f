//! Choosing a file's layout: each that its first rows leave possible is tried on them.

use std::cmp::Reverse;

use super::candidates::{Candidate, FEW_LABELS, candidates};
use super::marks::{Marks, Sign};
use super::reader::{Reader, o_started};
use super::stated::Stated;
use super::table::Layout;
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::Fields;
use crate::game::{Mark, Note, Variant, move_list};

/// Lists of moves, each with what its row says of the game.
type Lists = Vec<(String, Stated)>;

/// The candidates for some rows, each with how well it does. The best comes first.
pub(super) struct Survey(Vec<(Tally, Candidate)>);

/// How well a layout does on some rows. The fields are compared in their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    /// Whether the header names these columns, and they do hold boards.
    is_named: bool,
    /// Rows with a mark or an empty cell in each place.
    pub(super) boards: usize,
    /// The cells that hold x, o or a sign for nothing, and so are not labels or gaps. They count
    /// before the positions, since leaving a mark out can make an impossible board possible.
    pub(super) letters: usize,
    /// The boards that a game can reach.
    positions: usize,
    /// Rows with the shape of a board, whatever is in the cells.
    pub(super) shapes: usize,
    /// Whether O has a mark anywhere. Labels that mark the best cell look like X's first move.
    has_noughts: bool,
}

impl Survey {
    pub(super) fn of(reader: &Reader, rows: &[&str], is_arff: bool) -> Self {
        let all = candidates(reader, rows, is_arff).into_iter();
        let mut tried: Vec<_> = all.map(|it| (Tally::of(reader, &it), it)).collect();

        tried.sort_by_key(|&(tally, _)| Reverse(tally));
        Self(tried)
    }

    pub(super) fn best(&self) -> Tally {
        self.0[0].0
    }

    /// The layout of the games or the boards, and what it assumes. Games may set the reader's size.
    pub(super) fn choose(&self, reader: &mut Reader) -> Result<(Layout, Option<Note>), ReadError> {
        if let Some((layout, lists)) = self.games(reader) {
            return Ok((layout, settle_board(reader, &lists)?));
        }

        let (tally, Candidate { layout, body }) = &self.0[0];
        let has_many_labels = layout.spare > FEW_LABELS;

        if has_many_labels && reader.board.size.is_none() && tally.boards > 0 {
            let reason = "its rows leave open which numbers are cells and which are labels";
            return Err(ReadError::OpenSize(reason));
        } else if let Some(marks) = self.better_coding(reader) {
            let cause = "its boards are in another coding".into();
            return Err(ReadError::OtherCoding(cause, marks.to_string()));
        } else if layout.header_row.is_some() && starts_with_units(body) {
            return malformed("the dashes under its header are units, and no board: delete them");
        }

        let is_rival = |(own, other): &(Tally, Candidate)| {
            let columns = &other.layout.columns;
            own == tally && columns.len() > 1 && *columns != layout.columns
        };
        let note = match layout.columns[..] {
            [first, .., last] if has_many_labels || self.0.iter().any(is_rival) => {
                Some(Note::Columns(first + 1, last + 1))
            }
            _ => None,
        };
        Ok((layout.clone(), note.filter(|_| tally.positions > 0)))
    }

    /// A coding under which the rows make sense, if they make little under the reader's.
    fn better_coding(&self, reader: &Reader) -> Option<Marks> {
        let (tally, best) = &self.0[0];

        // A bad row or two among good ones is a slip, even if some coding would happen to mend it.
        let faults = tally.shapes - tally.positions;
        if faults == 0 || faults < 3 && faults <= tally.positions {
            return None;
        }

        let mut cells = Vec::new();
        best.each_grid(reader, |grid, _| {
            cells.extend(grid.cells.iter().map(ToString::to_string))
        });

        // Under another coding, other columns may turn out to be the cells.
        let misfits = |reader: &Reader, candidate: &Candidate| {
            let mut states = Vec::new();
            candidate.each_grid(reader, |grid, stated| {
                states.extend(reader.build(grid, stated))
            });

            let o_starts = states.iter().filter(|(state, _)| o_started(state)).count();
            (tally.shapes.saturating_sub(states.len()), o_starts)
        };
        let fewest_misfits = |marks: Marks| {
            let reader = reader.with_marks(&marks);
            let rivals = self.0.iter().filter(|it| it.0.shapes == tally.shapes);
            let fewest = rivals.map(|(_, it)| misfits(&reader, it)).min()?;
            (fewest.0 * 10 < faults).then_some((fewest, marks))
        };

        let codings = Marks::candidates(cells.iter().map(String::as_str)).into_iter();
        Some(codings.filter_map(fewest_misfits).min_by_key(|it| it.0)?.1)
    }

    /// The layout that finds the most moves, if it finds far more games than there are boards.
    fn games(&self, reader: &Reader) -> Option<(Layout, Lists)> {
        let is_large = reader.board.size.is_some_and(Variant::is_large_size);
        let boards = self.best().boards;

        // Pairs repeat their numbers, and show only by being legal.
        let length = |(list, stated): &(String, Stated)| match move_list::distinct(list) {
            None if is_large && list.contains(',') => {
                Some(2 * reader.game(list, *stated).ok()?.0.moves().len())
            }
            moves => Some(moves?.len()),
        };
        let games_in = |Candidate { layout, body }: &Candidate| {
            let lists = body.iter().filter_map(|fields| layout.list(reader, fields));
            let lists: Lists = lists.filter(|list| length(list).is_some()).collect();
            let moves: usize = lists.iter().filter_map(length).sum();

            // Any column of numbers holds games of one move, and any two hold games of two.
            let fewest = if layout.is_named || is_large { 1 } else { 2 };
            let are_many = lists.len() > 2 * boards && lists.len() * 3 >= body.len();
            (are_many && moves > fewest * lists.len()).then(|| (layout.clone(), moves, lists))
        };

        let tried = self.0.iter().filter(|(_, it)| boards * 2 < it.body.len());
        let found = tried.filter_map(|(_, candidate)| games_in(candidate));
        let (mut layout, _, lists) = found.min_by_key(|it| Reverse((it.0.is_named, it.1)))?;

        layout.holds_games = true;
        Some((layout, lists))
    }
}

/// Games need their board, unless they are whole games of 3×3: then the note says so.
fn settle_board(reader: &mut Reader, lists: &Lists) -> Result<Option<Note>, ReadError> {
    let is_open = reader.board.size.or(lists[0].1.board.size).is_none();
    reader.board.size = reader.board.size.or(is_open.then_some((3, 3)));

    let play = |(list, stated): &(String, Stated)| reader.game(list, *stated).ok();
    let holds = |list: &str, cell| move_list::distinct(list).is_some_and(|it| it.contains(&cell));
    let last = reader.expected().cell_count().unwrap_or(9).to_string();

    // Of games that count from 0, those without a 0 would be read as other games.
    let mut with_zero = lists.iter().filter(|it| holds(&it.0, "0"));
    let has_zero = with_zero.any(|it| play(it).is_none());
    let is_over = |list| play(list).is_some_and(|(end, _)| end.is_over());

    if has_zero && !lists.iter().any(|it| holds(&it.0, &last)) {
        malformed("its rows are lists of moves that count from 0: number the cells from 1")
    } else if is_open && !lists.iter().all(is_over) {
        Err(ReadError::OpenSize("its rows are lists of moves"))
    } else {
        Ok(is_open.then(|| Note::Board("3x3".into())))
    }
}

/// Whether the first row is all dashes, though no other has a dash for a cell.
fn starts_with_units(rows: &[Fields]) -> bool {
    let has_dash = |fields: &Fields| fields.iter().any(|field| field.trim() == "-");

    matches!(rows, [first, others @ ..] if !others.is_empty()
        && first.iter().all(|field| ["", "-"].contains(&field.trim()))
        && !others.iter().any(has_dash))
}

impl Tally {
    fn of(reader: &Reader, candidate: &Candidate) -> Self {
        let mut tally = Self::default();

        candidate.each_grid(reader, |grid, stated| {
            let built = reader.build(grid, stated);
            let is_marked = !matches!(built, Err(ReadError::Mark(_)));

            // A year or a word has the shape of a tiny board, and a sentence of a large one.
            let is_sentence = !is_marked && Variant::is_large_size(grid.size);
            let is_shape = built.is_ok() || grid.size.0.min(grid.size.1) >= 3 && !is_sentence;
            tally.shapes += usize::from(is_shape);

            if is_shape && is_marked {
                let signs = grid.cells.iter().filter(|cell| !cell.is_empty());
                let letters = signs.filter(|it| Sign::of(it).is_letter_or_blank());
                tally.boards += 1;
                tally.letters += letters.count();
            }
            if let Ok((state, _)) = built {
                tally.positions += 1;
                tally.has_noughts |= state.stones().any(|(_, side)| side == Mark::O);
            }
        });

        tally.is_named = candidate.layout.is_named && tally.boards > 0;
        // A single label is weighed by the positions that it spoils.
        tally.has_noughts |= candidate.layout.spare <= FEW_LABELS;
        tally
    }
}
