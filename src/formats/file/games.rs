//! Files whose rows are games: lists of moves, in one column or with a move in each.

use super::candidates::candidates;
use super::layout::Layout;
use crate::formats::Reader;
use crate::formats::clean::plain;
use crate::formats::notes::Notes;
use crate::game::move_list;

/// Where the moves are in some rows.
pub(super) struct Games {
    pub(super) layout: Layout,
    pub(super) header_row: Option<usize>,
    /// How many rows at the top are titles or the header.
    pub(super) rows_above: usize,
    /// The lists that name no cell twice.
    lists: Vec<(String, Notes)>,
}

impl Games {
    /// The layout that finds the most moves, if it finds far more games than there are `boards`.
    pub(super) fn find(reader: &Reader, rows: &[&str], boards: usize) -> Option<Self> {
        if boards * 2 >= rows.len() {
            return None;
        }

        let tried = candidates(rows, reader.expected())
            .into_iter()
            .filter_map(|candidate| {
                let start = candidate.header_row.map_or(0, |row| row + 1);
                let list_in = |row: &&str| candidate.layout.list(reader, row).ok();

                let (lengths, lists): (Vec<usize>, Vec<_>) = (rows[start..].iter())
                    .filter_map(list_in)
                    .filter_map(|(list, notes, _)| Some((length(reader, &list)?, (list, notes))))
                    .unzip();
                let moves: usize = lengths.iter().sum();

                // Any column of numbers holds games of one move, and any two hold games of two.
                let is_expected = candidate.is_named || is_large(reader);
                let fewest = if is_expected { 1 } else { 2 };
                let are_many = lists.len() > 2 * boards && lists.len() * 3 >= rows.len() - start;
                if !are_many || moves <= fewest * lists.len() {
                    return None;
                }

                // A botched game is no title: it must be reported.
                let is_title = |row: &&&str| {
                    let list = list_in(row).unwrap_or_default().0;
                    !move_list::is_list(&plain(&list), true) && reader.read(&list).is_err()
                };
                let games = Self {
                    rows_above: match candidate.header_row {
                        Some(_) => start,
                        None => rows.iter().take_while(is_title).count(),
                    },
                    layout: candidate.layout,
                    header_row: candidate.header_row,
                    lists,
                };
                Some(((candidate.is_named, moves), games))
            });

        let best = tried.min_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        best.map(|(_, games)| games)
    }

    /// Whether every game is played to its end under `reader`.
    pub(super) fn are_finished(&self, reader: &Reader) -> bool {
        let is_finished = |list, notes| reader.game(list, notes).is_ok_and(|end| end.is_over());
        (self.lists.iter()).all(|(list, notes)| is_finished(list, *notes))
    }

    /// Whether the games have a cell 0, and never the last. Those without it would read as others.
    pub(super) fn count_from_zero(&self, reader: &Reader) -> bool {
        let last = reader.expected().cells().unwrap_or(9).to_string();
        let holds =
            |list: &str, cell: &str| move_list::distinct(list).is_some_and(|it| it.contains(&cell));
        let mut lists = self.lists.iter();

        !lists.clone().any(|(list, _)| holds(list, &last))
            && lists.any(|(list, notes)| holds(list, "0") && reader.game(list, *notes).is_err())
    }
}

fn is_large(reader: &Reader) -> bool {
    reader.size.is_some_and(|size| reader.is_large(size))
}

/// How many moves `list` has, if it is one.
fn length(reader: &Reader, list: &str) -> Option<usize> {
    match move_list::distinct(&plain(list)) {
        Some(moves) => Some(moves.len()),
        // Offsets repeat their numbers, and show only by being legal.
        None if is_large(reader)
            && list.contains(',')
            && reader.game(list, Notes::default()).is_ok() =>
        {
            Some(list.split([',', ' ']).filter(|it| !it.is_empty()).count())
        }
        None => None,
    }
}
