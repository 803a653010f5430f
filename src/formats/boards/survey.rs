//! Choosing a file's layout: each that its first rows leave possible is tried on them.

use std::cmp::Reverse;

use super::grid::{Expected, Grid};
use super::marks::{Marks, Sign, resembles_board};
use super::reader::{Reader, o_started};
use super::stated::Stated;
use super::table::{Header, Layout};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{Fields, Separator, bare};
use crate::game::{Mark, Note, Variant, move_list};

/// A column with a whole board in it is looked for among this many, and cells among that many.
const MAX_COLUMNS: usize = 128;
const MAX_WIDTH: usize = 512;

/// A number for the row, and a label.
const FEW_LABELS: usize = 2;

/// A file's first rows, cut in every way that they allow.
pub(super) struct Survey<'a> {
    reader: &'a Reader,
    rows: &'a [&'a str],
    is_arff: bool,
    /// For each separator, the rows below its header.
    tables: Vec<Vec<Fields>>,
    /// Each layout with the number of its table. The likelier come first.
    layouts: Vec<(Layout, usize)>,
    /// The one that finds the most boards, and how well it does.
    best: usize,
    pub(super) tally: Tally,
    /// Whether other columns would do as well for the cells.
    is_tied: bool,
}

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
    shapes: usize,
    /// Whether O has a mark anywhere. Labels that mark the best cell look like X's first move.
    has_noughts: bool,
}

/// How a file is to be read.
pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) is_games: bool,
    /// How many rows at the top are titles or the header.
    pub(super) rows_above: usize,
    pub(super) note: Option<Note>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(reader: &'a Reader, rows: &'a [&'a str], is_arff: bool) -> Self {
        let whole = Layout {
            columns: vec![0],
            ..Layout::default()
        };
        let mut tables = vec![rows.iter().map(|row| whole.split(reader, row)).collect()];
        let mut layouts = vec![(whole, 0)];

        // Cut at its commas, a record would offer its ids as boards.
        let is_record = |row: &&&str| row.trim_start().starts_with('{') && row.contains(':');
        let are_records = rows.iter().filter(is_record).count() * 2 > rows.len();

        for separator in Separator::ALL.into_iter().filter(|_| !are_records) {
            // A spreadsheet with one column has no separator, but it may have a header and quotes.
            let separator = match separator {
                Separator::Character(',') if is_arff => Separator::Arff,
                Separator::Character(',') => separator,
                _ if rows.iter().any(|row| separator.is_in(row)) => separator,
                _ => continue,
            };

            let (body, found) = table(rows, separator, reader.expected());
            layouts.extend(found.into_iter().map(|layout| (layout, tables.len())));
            tables.push(body);
        }

        layouts.sort_by_key(|(layout, _)| {
            let (has_header, is_whole) = (layout.header_row.is_some(), layout.separator.is_none());
            Reverse((
                layout.is_named,
                layout.columns.len() > 1,
                has_header,
                is_whole,
            ))
        });

        let tallies: Vec<Tally> = (layouts.iter())
            .map(|(layout, table)| Tally::of(layout, reader, &tables[*table]))
            .collect();
        let tally = tallies.iter().copied().max().unwrap_or_default();
        let mut leaders = (0..layouts.len()).filter(|&it| tallies[it] == tally);
        let best = leaders.next().unwrap_or_default();

        let cells = |it: usize| Some(&layouts[it].0.columns).filter(|columns| columns.len() > 1);
        let is_tied = leaders.any(|it| cells(it).zip(cells(best)).is_some_and(|(a, b)| a != b));

        Self {
            reader,
            rows,
            is_arff,
            tables,
            layouts,
            best,
            tally,
            is_tied,
        }
    }

    fn layout(&self, number: usize) -> (&Layout, &[Fields]) {
        let (layout, table) = &self.layouts[number];
        (layout, &self.tables[*table])
    }

    /// The plan for rows of games or of boards, or what keeps the file from being read.
    pub(super) fn plan(&self) -> Result<Plan, ReadError> {
        if let Some(plan) = self.games()? {
            return Ok(plan);
        }
        let (layout, body) = self.layout(self.best);

        if layout.spare > FEW_LABELS && self.reader.board.size.is_none() && self.tally.boards > 0 {
            let reason = "its rows leave open which numbers are cells and which are labels";
            return Err(ReadError::OpenSize(reason));
        }
        if let Some(marks) = self.better_coding() {
            let cause = "its boards are in another coding".into();
            return Err(ReadError::OtherCoding(cause, marks.to_string()));
        }

        let has_dash = |fields: &Fields| fields.iter().any(|field| field.trim() == "-");
        if let (Some(_), [first, _, ..]) = (layout.header_row, body)
            && first.iter().all(|field| ["", "-"].contains(&field.trim()))
            && !body[1..].iter().any(has_dash)
        {
            return malformed(
                "the row of dashes under its header is units, not a board: delete it",
            );
        }

        // Where nothing is a board, nothing is a title above one: each row gets its report.
        let is_title = |&(row, fields): &(&&str, &Fields)| {
            let mut words = row.split([',', ';', '\t', ' ']);

            self.tally.shapes > 0
                && !matches!(
                    layout.with_grid(self.reader, fields, |it, stated| self
                        .reader
                        .build(it, stated)),
                    Ok(Ok(_))
                )
                && self.reader.noted(row).is_err()
                && !resembles_board(row)
                && !resembles_cells(fields, self.reader.expected())
                && !words.any(|word| word.len() > 6 && resembles_board(word))
        };
        let titles = self.rows.iter().zip(body).take_while(is_title).count();

        let is_guess = self.tally.positions > 0 && (self.is_tied || layout.spare > FEW_LABELS);
        let ends = (layout.columns.iter().min()).zip(layout.columns.iter().max());
        Ok(Plan {
            layout: layout.clone(),
            is_games: false,
            rows_above: layout.header_row.map_or(titles, |row| row + 1),
            note: (ends.filter(|_| is_guess))
                .map(|(first, last)| Note::Columns(first + 1, last + 1)),
        })
    }

    /// A coding under which the rows make sense, if they make little under the reader's.
    fn better_coding(&self) -> Option<Marks> {
        // A bad row or two among good ones is a slip, even if some coding would happen to mend it.
        let faults = self.tally.shapes - self.tally.positions;
        if faults == 0 || faults < 3 && faults <= self.tally.positions {
            return None;
        }

        let ((layout, body), mut cells) = (self.layout(self.best), Vec::new());
        for fields in body {
            let keep = |grid: &Grid, _| cells.extend(grid.cells.iter().map(ToString::to_string));
            let _ = layout.with_grid(self.reader, fields, keep);
        }

        let misfits = |marks: &Marks| {
            let reader = self.reader.with_marks(marks);
            let survey = Survey::of(&reader, self.rows, self.is_arff);
            let (layout, body) = survey.layout(survey.best);

            let build = |grid: &Grid, stated| reader.build(grid, stated).ok();
            let states = body
                .iter()
                .filter_map(|it| layout.with_grid(&reader, it, build).ok()?);
            let o_starts = states.filter(|(state, _)| o_started(state)).count();
            (
                self.tally.shapes.saturating_sub(survey.tally.positions),
                o_starts,
            )
        };

        (Marks::candidates(cells.iter().map(String::as_str)).into_iter())
            .map(|marks| (misfits(&marks), marks))
            .filter(|((faults_left, _), _)| faults_left * 10 < faults)
            .min_by_key(|&(misfits, _)| misfits)
            .map(|(_, marks)| marks)
    }

    /// The layout that finds the most moves, if it finds far more games than there are boards.
    fn games(&self) -> Result<Option<Plan>, ReadError> {
        let (reader, boards) = (self.reader, self.tally.boards);
        let is_large = reader.board.size.is_some_and(Variant::is_large_size);

        // Pairs repeat their numbers, and show only by being legal.
        let length = |list: &str, stated| match move_list::distinct(list) {
            Some(moves) => Some(moves.len()),
            None if is_large && list.contains(',') => {
                Some(2 * reader.game(list, stated).ok()?.0.moves().len())
            }
            None => None,
        };
        let games_in = |(layout, body): (&Layout, &[Fields])| {
            let lists = body.iter().filter_map(|fields| layout.list(reader, fields));
            let (lengths, lists): (Vec<usize>, Vec<_>) = lists
                .filter_map(|(list, stated)| Some((length(&list, stated)?, (list, stated))))
                .unzip();

            // Any column of numbers holds games of one move, and any two hold games of two.
            let moves: usize = lengths.iter().sum();
            let fewest = if layout.is_named || is_large { 1 } else { 2 };
            let are_many = lists.len() > 2 * boards && lists.len() * 3 >= body.len();
            (are_many && moves > fewest * lists.len()).then_some(((layout.is_named, moves), lists))
        };

        let tried = (0..self.layouts.len()).filter(|_| boards * 2 < self.rows.len());
        let found = tried.filter_map(|it| Some((games_in(self.layout(it))?, self.layout(it))));
        let Some(((_, lists), (layout, body))) = found.min_by_key(|((rank, _), _)| Reverse(*rank))
        else {
            return Ok(None);
        };

        // A botched game is no title: it must be reported.
        let is_title = |fields: &&Fields| {
            let (list, _) = layout.list(reader, fields).unwrap_or_default();
            !move_list::is_list(&list, true) && reader.noted(&list).is_err()
        };
        let titles = body.iter().take_while(is_title).count();

        Ok(Some(Plan {
            layout: layout.clone(),
            is_games: true,
            rows_above: layout.header_row.map_or(titles, |row| row + 1),
            note: check_games(reader, &lists)?,
        }))
    }
}

/// Games need their board, unless they are whole games of 3×3: then the note says so.
fn check_games(reader: &Reader, lists: &[(String, Stated)]) -> Result<Option<Note>, ReadError> {
    let is_open = reader.board.size.or(lists[0].1.board.size).is_none();
    let mut reader = reader.clone();
    reader.board.size = reader.board.size.or(is_open.then_some((3, 3)));

    // Of games that count from 0, those without a 0 would be read as other games.
    let last = reader.expected().cell_count().unwrap_or(9).to_string();
    let holds = |list: &str, cell| move_list::distinct(list).is_some_and(|it| it.contains(&cell));
    let has_zero =
        |(list, stated): &(String, _)| holds(list, "0") && reader.game(list, *stated).is_err();
    if lists.iter().any(has_zero) && !lists.iter().any(|(list, _)| holds(list, &last)) {
        return malformed("its rows are lists of moves that count from 0: number the cells from 1");
    }

    let is_finished =
        |(list, stated): &(String, _)| reader.game(list, *stated).is_ok_and(|it| it.0.is_over());
    if is_open && !lists.iter().all(is_finished) {
        return Err(ReadError::OpenSize("its rows are lists of moves"));
    }
    Ok(is_open.then(|| Note::Board("3x3".into())))
}

impl Tally {
    fn of(layout: &Layout, reader: &Reader, rows: &[Fields]) -> Self {
        let mut tally = Self::default();

        for fields in rows {
            let _ = layout.with_grid(reader, fields, |grid, stated| {
                // Rows with slashes between them are no list of boards.
                if reader.is_likely(grid.size) || fields.as_slice().contains('/') {
                    tally.add(reader, grid, stated);
                }
            });
        }

        tally.is_named = layout.is_named && tally.boards > 0;
        // A single label is weighed by the positions that it spoils.
        tally.has_noughts |= layout.spare <= FEW_LABELS;
        tally
    }

    fn add(&mut self, reader: &Reader, grid: &Grid, stated: Stated) {
        let built = reader.build(grid, stated);
        let is_marked = !matches!(built, Err(ReadError::Mark(_)));

        // A year or a word has the shape of a tiny board, and a sentence of a large one.
        let is_shape = built.is_ok()
            || grid.size.0.min(grid.size.1) >= 3
                && (is_marked || !Variant::is_large_size(grid.size));
        self.shapes += usize::from(is_shape);

        if is_shape && is_marked {
            let is_letter = |cell| matches!(Sign::of(cell), Sign::Letter(_) | Sign::Blank);
            self.boards += 1;
            self.letters += (grid
                .cells
                .iter()
                .filter(|it| !it.is_empty() && is_letter(it)))
            .count();
        }
        if let Ok((state, _)) = built {
            self.positions += 1;
            self.has_noughts |= state.stones().any(|(_, side)| side == Mark::O);
        }
    }
}

/// The rows below the header as `separator` cuts them, and the layouts that they leave possible.
fn table(rows: &[&str], separator: Separator, expected: Expected) -> (Vec<Fields>, Vec<Layout>) {
    let mut body: Vec<Fields> = rows.iter().map(|row| separator.split(row)).collect();
    let (header_row, header) = find_header(&body, separator, expected).unzip();
    let header = header.unwrap_or_default();
    body.drain(..header_row.map_or(0, |row| row + 1));

    let base = Layout {
        separator: Some(separator),
        header_row,
        ..Layout::under(&header, &body)
    };

    // With nothing below it, a header must still be known for one.
    let alone = (header_row.is_some() && body.is_empty()).then_some(0);
    let named = header.board(base.stated[0]).or(alone);
    let has_room = |column| {
        body.iter()
            .any(|it| it.get(column).is_some_and(|it| it.len() >= 3))
    };

    let mut roomy: Vec<usize> = (0..MAX_COLUMNS).collect();
    roomy.retain(|&column| Some(column) == named || has_room(column));
    roomy.sort_by_key(|&column| header.rules_out(column));

    let mut layouts = cell_layouts(&body, &header, &base, expected);
    layouts.extend(roomy.into_iter().map(|column| Layout {
        columns: vec![column],
        is_named: Some(column) == named,
        ..base.clone()
    }));
    (body, layouts)
}

/// The layouts that have a cell, or a move, in each column.
fn cell_layouts(
    body: &[Fields],
    header: &Header,
    base: &Layout,
    expected: Expected,
) -> Vec<Layout> {
    // A spreadsheet pads a title with separators. It says nothing about the columns.
    let is_row = |fields: &&Fields| {
        let written: Vec<&str> = fields.iter().filter(|it| !it.trim().is_empty()).collect();
        let is_title = matches!(written[..], [only] if !expected.could_be_cell(only));
        !is_title && (expected.cell_count().unwrap_or(9).max(2)..=MAX_WIDTH).contains(&fields.len())
    };
    let mut rows: Vec<&Fields> = body.iter().filter(is_row).collect();
    rows.sort_by_key(|fields| Reverse(fields.len()));

    let by_width = rows.chunk_by(|first, second| first.len() == second.len());
    let rows = by_width.max_by_key(|rows| rows.len()).unwrap_or_default();
    let width = rows.first().map_or(0, |fields| fields.len());

    let count = |column: usize, test: &dyn Fn(&str) -> bool| {
        rows.iter()
            .filter(|it| it.get(column).is_some_and(test))
            .count()
    };
    let mostly = |column, test: &dyn Fn(&str) -> bool| count(column, test) * 2 >= rows.len().max(1);
    let is_signed = |column| mostly(column, &|field| expected.is_written_sign(field));
    let signed: Vec<usize> = (0..width).filter(|&column| is_signed(column)).collect();

    let families = header.families();
    let is_named = !families.is_empty();
    let layout = |columns: &[usize], pool: &[usize]| Layout {
        columns: columns.to_vec(),
        width,
        least_width: columns.iter().chain(&signed).max().map_or(0, |it| it + 1),
        spare: (pool
            .iter()
            .filter(|it| signed.contains(it) && !columns.contains(it)))
        .count(),
        is_named,
        ..base.clone()
    };

    let mut layouts = Vec::new();
    let everything = (!is_named).then(|| (0..width).collect());

    for mut usable in families.iter().cloned().chain(everything) {
        usable.retain(|&it| !header.rules_out(it) && mostly(it, &|f| expected.could_be_cell(f)));

        // A column with nothing in it is either a gap or a cell that is always empty.
        let mut used = usable.clone();
        used.retain(|&column| count(column, &|field| !field.trim().is_empty()) > 0);

        for pool in [&used, &usable]
            .into_iter()
            .skip(usize::from(used == usable))
        {
            layouts.extend(
                windows(pool, expected)
                    .into_iter()
                    .map(|it| layout(it, pool)),
            );
        }
    }

    // More labels than that mean that the board is larger, unless each cell has one or two.
    layouts.retain(|it| {
        let count = it.columns.len() + it.spare;
        let is_larger = expected.size.is_none() || count.isqrt().pow(2) == count;
        it.spare <= FEW_LABELS || !is_larger || it.spare.is_multiple_of(it.columns.len())
    });

    // The moves of games that end early fill only the first columns of their family.
    layouts.extend(families.iter().map(|family| layout(family, &[])));
    layouts
}

/// Each run of `pool` that could be a board's cells. Labels stand after the cells, or else before
/// them, but for a few.
fn windows<'a>(pool: &'a [usize], expected: Expected) -> Vec<&'a [usize]> {
    let squares = (3..=pool.len().isqrt()).map(|side| side * side);
    let is_likely = |&cells: &usize| {
        cells.isqrt() == pool.len().isqrt() || [2 * cells, 3 * cells].contains(&pool.len())
    };
    let counts = match expected.cell_count() {
        Some(cells) => vec![cells.max(2)],
        None => squares.filter(is_likely).collect(),
    };

    let mut windows = Vec::new();
    for cells in counts.into_iter().filter(|&cells| cells <= pool.len()) {
        let last = pool.len() - cells;
        let mut starts: Vec<usize> = (0..=last).collect();

        if last > FEW_LABELS {
            starts.retain(|&start| start.min(last - start) <= FEW_LABELS);
            starts.sort_by_key(|&start| start.min(last - start));
        }
        windows.extend(starts.into_iter().map(|start| &pool[start..start + cells]));
    }
    windows
}

/// Above the boards: the first row whose names locate them, or else that names every column.
fn find_header(
    rows: &[Fields],
    separator: Separator,
    expected: Expected,
) -> Option<(usize, Header)> {
    let is_data = |it: &Fields| resembles_cells(it, expected) || it.iter().any(resembles_board);
    let (above, body) = rows.split_at(rows.iter().position(is_data).unwrap_or(rows.len()));

    if let [first, others @ ..] = body
        && is_numbered_header(first, others)
    {
        return Some((above.len(), Header::of(first)));
    }

    let width = body.first().map(Fields::len);
    let headers = || above.iter().map(Header::of).enumerate();

    // Cut at its spaces, any sentence with the word `board` in it would be a header.
    if separator == Separator::Spaces {
        let is_header = |it: &Header| it.locates_board() || it.0.len() >= 9;
        return (headers().next_back())
            .filter(|(_, it)| Some(it.0.len()) == width && is_header(it));
    }

    let is_cut = |it: &Header| it.0.len() > 1 || width.is_none_or(|width| width == 1);
    let is_full = |it: &Header| Some(it.0.len()) == width && it.named() + 1 >= it.0.len().max(3);

    (headers().find(|(_, header)| header.locates_board() && is_cut(header)))
        .or_else(|| headers().find(|(_, header)| is_full(header)))
}

/// Whether `first` is a header such as `0,1,2,…`, and not an empty board of numbered cells.
fn is_numbered_header(first: &Fields, others: &[Fields]) -> bool {
    let number = |field: &str| bare(field).trim_end_matches(".0").parse::<u16>().ok();
    let numbers: Vec<u16> = first.iter().filter_map(number).collect();
    let is_sequence = numbers.len() >= 9 && numbers.is_sorted_by(|a, b| a.abs_diff(*b) == 1);

    let numbers_its_cells = |fields: &Fields| {
        let shared = fields.iter().zip(first).filter(|(own, above)| own == above);
        let numbered = shared.filter(|(own, _)| number(own) > Some(2));

        // In a row of moves, too, the third may be cell 3.
        let has_mark = (fields.iter().take(9)).any(|field| Sign::of(field).mark().is_some());
        numbered.count() >= 2 && (has_mark || fields == first)
    };
    is_sequence && !others.is_empty() && !others.iter().any(numbers_its_cells)
}

/// Whether a row was meant as cells: it is mostly signs, or a few characters over and over.
fn resembles_cells(fields: &Fields, expected: Expected) -> bool {
    let signs = fields.iter().filter(|it| expected.is_written_sign(it));

    let mut characters: Vec<&str> = fields.iter().map(bare).collect();
    characters.retain(|field| field.chars().count() == 1);
    let count = characters.len();
    characters.sort_unstable();
    characters.dedup();

    signs.count() * 2 > fields.len() || count >= 5 && characters.len() <= 4
}
