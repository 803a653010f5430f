//! The manager's end of the Gomocup protocol, and the notation that both ends share.

use std::time::{Duration, Instant};

use super::fault::{FaultKind, Symptom, quoted};
use super::process::Process;
use crate::game::{Cell, MoveError, Rule, State, Swap2, Variant};

/// Some engines drop a command that comes straight after their own answer.
const BREATH: Duration = Duration::from_millis(5);

/// A fresh brain may build its tables on `INFO`, which has no answer to wait for.
const TIME_TO_SET_UP: Duration = Duration::from_secs(1);

/// What Gomocup allows.
const MAX_MEMORY: u64 = 350 << 20;

/// It never asks `ABOUT`, which some engines ignore.
#[derive(Default)]
pub(super) struct Client {
    /// The game as it stood after the running brain's last answer.
    known: Option<State>,
    last_heard: Option<Instant>,
}

impl Client {
    /// Whether the brain can be told of `state` without a `START`. Not every brain clears its board
    /// for `BOARD`.
    pub(super) fn can_follow(&self, state: &State) -> bool {
        self.turn_to(state).is_some() || self.known == Some(State::start(state.board()))
    }

    /// The one move that leads from the known game to `state`.
    fn turn_to(&self, state: &State) -> Option<Cell> {
        let last = *state.moves().last()?;
        (self.known.as_ref()?.after(last)? == *state).then_some(last)
    }

    pub(super) fn start(
        &mut self,
        process: &mut Process,
        board: Variant,
        move_time: Duration,
    ) -> Result<(), Symptom> {
        // The first UNKNOWN of a fresh brain can only be its answer to this command.
        let is_fresh = self.known.take().is_none();
        self.send(process, &start(board));
        let answer = self.listen(process, is_fresh)?;

        if !answer.eq_ignore_ascii_case("OK") {
            let is_oblong = board.rows() != board.columns();
            return Err(match is_oblong && starts_with(&answer, "UNKNOWN") {
                true => refusal(&answer, "that means it plays only square boards"),
                false => refusal(&answer, "a brain that can play this board answers OK"),
            });
        }

        let rule = match board.rule() {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
        };
        let milliseconds = move_time.as_millis().min(i32::MAX as u128);
        process.send(&format!(
            "INFO rule {rule}\nINFO timeout_turn {milliseconds}\nINFO timeout_match 0\n\
             INFO max_memory {MAX_MEMORY}\nINFO thread_num 1"
        ));
        if is_fresh {
            std::thread::sleep(TIME_TO_SET_UP);
        }
        self.known = Some(State::start(board));
        Ok(())
    }

    pub(super) fn ask(&mut self, process: &mut Process, state: &State) -> Result<Cell, Symptom> {
        let board = state.board();
        let stones = state.stones().map(|(cell, side)| {
            let who = if side == state.to_move() { 1 } else { 2 };
            format!("{},{who}\n", written(board, cell))
        });
        let request = match self.turn_to(state) {
            Some(cell) => format!("TURN {}", written(board, cell)),
            None if state.moves().is_empty() => "BEGIN".into(),
            None => format!("BOARD\n{}DONE", stones.collect::<String>()),
        };

        self.request(process, &request);
        let mut answer = self.listen(process, false)?;

        // A brain that only suggests a move makes it when it is told to.
        if starts_with(&answer, "SUGGEST") {
            let cell = free_cell(state, first_word(&answer).1);
            let cell = cell.map_err(|why| refusal(&answer, &why))?;

            self.send(process, &format!("PLAY {}", written(board, cell)));
            answer = self.listen(process, false)?;
        }

        let cell = free_cell(state, &answer).map_err(|why| refusal(&answer, &why))?;
        self.known = state.after(cell);
        Ok(cell)
    }

    pub(super) fn ask_swap2(
        &mut self,
        process: &mut Process,
        state: &State,
    ) -> Result<Vec<Cell>, Symptom> {
        let board = state.board();
        let stones = state.moves().iter().map(|&it| written(board, it) + "\n");
        self.request(
            process,
            &format!("SWAP2BOARD\n{}DONE", stones.collect::<String>()),
        );

        let answer = self.listen(process, true)?;
        let stones = swap2_answer(state, &answer).map_err(|why| refusal(&answer, &why))?;

        // The game goes on with `BOARD`, as if nothing had been sent.
        self.known = Some(State::start(board));
        Ok(stones)
    }

    fn request(&mut self, process: &mut Process, lines: &str) {
        self.known = None;
        self.send(process, &format!("INFO time_left {}\n{lines}", i32::MAX));
    }

    pub(super) fn send(&self, process: &mut Process, lines: &str) {
        if let Some(last_heard) = self.last_heard {
            std::thread::sleep(BREATH.saturating_sub(last_heard.elapsed()));
        }
        process.send(lines);
    }

    /// The next line that is no chatter. Some brains say `UNKNOWN` to an `INFO` line.
    fn listen(&mut self, process: &mut Process, unknown_counts: bool) -> Result<String, Symptom> {
        loop {
            let line = process.read_line()?;
            let is = |word| starts_with(&line, word);

            if !(is("MESSAGE") || is("DEBUG") || is("UNKNOWN") && !unknown_counts) {
                self.last_heard = Some(Instant::now());
                return Ok(line);
            }
        }
    }
}

pub(super) fn start(board: Variant) -> String {
    match board.size() {
        (rows, columns) if rows == columns => format!("START {rows}"),
        (rows, columns) => format!("RECTSTART {columns},{rows}"),
    }
}

/// A forbidden move is no breach of the protocol, so it is left to the referee.
fn free_cell(state: &State, answer: &str) -> Result<Cell, String> {
    let place = numbers(answer).ok_or("that is no move; a move is x,y")?;
    let cell = cell_at(state.board(), place)?;

    match state.mark_at(cell) {
        Some(_) => Err(MoveError::Taken.to_string()),
        None => Ok(cell),
    }
}

fn swap2_answer(state: &State, answer: &str) -> Result<Vec<Cell>, String> {
    let cell = |word| {
        let place = numbers(word).ok_or("SWAP2BOARD is answered with SWAP, or with moves x,y")?;
        cell_at(state.board(), place)
    };
    let stones: Vec<Cell> = match answer.eq_ignore_ascii_case("SWAP") {
        true => Vec::new(),
        false => (answer.split_whitespace().map(cell)).collect::<Result<_, _>>()?,
    };

    let next = Swap2::at(state).and_then(|step| step.answer(&mut state.clone(), &stones));
    next.map(|_| stones).map_err(|why| why.to_string())
}

fn refusal(answer: &str, why: &str) -> Symptom {
    let symptom = format!("answered {}, but {why}", quoted(answer));
    (FaultKind::BrokeProtocol, symptom)
}

fn starts_with(line: &str, word: &str) -> bool {
    first_word(line).0.eq_ignore_ascii_case(word)
}

pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Exactly so many numbers, with commas between them.
pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The cell in a column and a row, both from 0.
pub(crate) fn cell_at(board: Variant, [x, y]: [i64; 2]) -> Result<Cell, String> {
    let cell = || board.cell_at(y.try_into().ok()?, x.try_into().ok()?);
    let (last_x, last_y) = (board.columns() - 1, board.rows() - 1);

    cell().ok_or_else(|| {
        format!("{x},{y} is off the board, which goes from 0,0 to {last_x},{last_y}")
    })
}

pub(crate) fn written(board: Variant, cell: Cell) -> String {
    let (row, column) = board.row_and_column(cell);
    format!("{column},{row}")
}
