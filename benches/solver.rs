//! Solving empty boards beside the `minimax` crate, on one thread each and from a cold table.
//!
//! The peer gets bitboards, forced moves, one state for all mirror images, and the central
//! cells first. It is timed with several of its own settings, and the fastest counts.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use dooz::game::{Board, Cell, Position};
use dooz::solve::{Oracle, Value};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

const RUNS: usize = 5;

/// The boards, and whether the peer can finish them in reasonable time.
const BOARDS: [(usize, usize, usize, bool); 7] = [
    (4, 4, 4, true),
    (4, 5, 4, true),
    (5, 5, 4, true),
    (6, 6, 4, true),
    (6, 6, 5, false),
    (6, 7, 5, false),
    (7, 7, 5, false),
];

/// The peer's game, on dooz's own bitboards.
struct InARow;

/// The cells with the most lines first.
fn move_order(board: Board) -> &'static [Cell] {
    static ORDERS: [OnceLock<Vec<Cell>>; 65] = [const { OnceLock::new() }; 65];

    ORDERS[board.cells().len()].get_or_init(|| {
        let mut cells: Vec<Cell> = board.cells().iter().collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(board.lines_through(cell).len()));
        cells
    })
}

impl Game for InARow {
    type S = Position;
    type M = Cell;

    fn generate_moves(position: &Position, moves: &mut Vec<Cell>) -> Option<Winner> {
        if position.is_over() {
            return Self::get_winner(position);
        }

        let mover = position.to_move();
        let win = position.winning_cells(mover).first();

        match win.or_else(|| position.winning_cells(mover.other()).first()) {
            Some(forced) => moves.push(forced),
            None => {
                let (order, legal) = (move_order(position.board()), position.legal_moves());
                moves.extend(order.iter().filter(|&&cell| legal.contains(cell)));
            }
        }
        None
    }

    // Mirror images become one state, so the moves in the peer's table stay legal.
    fn apply(position: &mut Position, cell: Cell) -> Option<Position> {
        Some(position.play(cell).canonical())
    }

    fn get_winner(position: &Position) -> Option<Winner> {
        let is_draw = position.outcome()? == dooz::game::Outcome::Draw;
        Some(if is_draw {
            Winner::Draw
        } else {
            Winner::PlayerJustMoved
        })
    }

    fn zobrist_hash(position: &Position) -> u64 {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, position)
    }

    fn table_index(cell: Cell) -> u16 {
        cell.index() as u16
    }

    fn max_table_index() -> u16 {
        63
    }
}

impl Evaluator for InARow {
    type G = Self;

    fn evaluate(&self, _: &Position) -> Evaluation {
        0
    }
}

fn peer_value(start: &Position, options: IterativeOptions) -> Value {
    let mut search = IterativeSearch::new(InARow, options);
    search.set_max_depth(start.legal_moves().len() as u8);
    search.choose_move(start);

    [Value::Loss, Value::Draw, Value::Win][(search.root_value().signum() + 1) as usize]
}

/// The median time, and the answer.
fn timed(runs: usize, solve: impl Fn() -> Value) -> (Duration, Value) {
    let mut results: Vec<_> = (0..runs)
        .map(|_| {
            let started = Instant::now();
            let value = solve();
            (started.elapsed(), value)
        })
        .collect();

    results.sort();
    results[runs / 2]
}

fn main() -> anyhow::Result<()> {
    println!(
        "{:8} {:5} {:>10} {:>10} {:>6}",
        "board", "value", "dooz", "minimax", "ratio"
    );

    for (rows, columns, k, has_peer) in BOARDS {
        let start = Position::start(Board::new(rows, columns, k)?);
        let solve = || {
            Oracle::default()
                .solve(&start)
                .expect("within the limits")
                .value
        };
        let (time, value) = timed(RUNS, solve);
        print!("{:8} {value:5} {time:>10.1?}", start.board().to_string());

        if has_peer {
            let megabytes = if rows * columns > 20 { 64 } else { 4 };
            let plain = IterativeOptions::new().with_table_byte_size(megabytes << 20);
            let mtdf = plain.with_mtdf();
            let settings = [
                plain,
                mtdf,
                mtdf.with_double_step_increment(),
                mtdf.with_double_step_increment().with_countermoves(),
            ];

            let runs = settings.map(|options| timed(1, || peer_value(&start, options)));
            anyhow::ensure!(
                runs.iter().all(|run| run.1 == value),
                "the solvers disagree"
            );

            let (peer_time, _) = runs.into_iter().min().expect("there are settings");
            print!(
                " {peer_time:>10.1?} {:>5.0}x",
                peer_time.div_duration_f64(time)
            );
        }
        println!();
    }
    Ok(())
}
