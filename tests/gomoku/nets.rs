use dooz::formats::store;
use dooz::game::{self, Cell, Mark, Rule, State, Variant};
use dooz::gomoku::Net;
use dooz::player::{Agent, Player, Random, Rules};

use super::{after, board, built_in};

fn random_game(board: Variant, seed: u64, marks: u64) -> Vec<State> {
    let mut path = vec![State::start(board)];

    for turn in 0..marks {
        let mut position = path[path.len() - 1].clone();
        let Ok(cell) = Agent::pick(&mut Random::new(), &position, seed << 16 | turn) else {
            break;
        };
        position.play(cell).unwrap();
        path.push(position);
    }
    path
}

fn small(position: &State) -> game::Position {
    game::Position::from_notation(&position.to_string(), 5, Some(position.to_move())).unwrap()
}

#[test]
fn untrained_it_makes_the_rule_players_choices() {
    let net = Net::untrained(7);
    let mut forced = 0;

    for position in (0..20).flat_map(|seed| random_game(board(7, 8), seed, 56)) {
        let ours: Vec<usize> = net
            .choices(&position)
            .into_iter()
            .map(Cell::number)
            .collect();
        let papers = Rules::new().choices(&small(&position)).unwrap();

        assert_eq!(
            ours,
            papers.iter().map(game::Cell::number).collect::<Vec<_>>(),
            "{position}"
        );
        let has_five = |&side: &Mark| !small(&position).winning_cells(side).is_empty();
        forced += usize::from(!position.is_over() && Mark::BOTH.iter().any(has_five));
    }
    assert!(forced > 20);
}

#[test]
fn a_trained_net_takes_a_five_before_it_blocks_one() {
    let net = built_in();
    let choice = |moves| Variant::GOMOKU.coordinate(net.choices(&after(moves))[0]);

    assert_eq!(choice("a1 h8 a2 i8 a3 j8 a4"), "a5");
    assert_eq!(choice("a1 h8 a2 i8 a3 j8 a4 k8"), "a5");
}

#[test]
fn a_mirrored_or_shifted_game_looks_the_same() {
    let net = built_in();
    let chance = |board, moves| net.win_chance(&State::from_moves(board, moves).unwrap());
    let here = chance(board(15, 15), "h8 i9 h10 g9");

    assert_eq!(chance(board(15, 15), "h8 g9 h10 i9"), here);
    assert_eq!(chance(board(15, 15), "h8 i9 j8 i7"), here);
    assert_ne!(chance(board(15, 15), "h8 i9 h10 a1"), here);

    // In the middle of a larger board, only the far edges are a little different.
    assert!((chance(board(20, 20), "k10 l11 k12 j11") - here).abs() < 0.05);
}

#[test]
fn stronger_patterns_came_to_be_worth_more() {
    let model = crate::common::dooz(&["inspect", "15x15-k5", "--json"]).json();
    let worth = |name: &str, part: &str| {
        let mut patterns = model["patterns"].as_array().unwrap().iter();
        patterns.find(|it| it["pattern"] == name).unwrap()[part]
            .as_f64()
            .unwrap()
    };
    let ladder = ["open one", "wide two", "wide three", "open four"];

    assert!(
        ladder
            .map(|name| worth(name, "making"))
            .is_sorted_by(|a, b| a < b)
    );
    assert_eq!(
        ["making", "blocking"].map(|part| worth("five", part)),
        [20.0, 10.0]
    );
}

/// Every three of X's that threatens an open four, with the cells that stop it.
fn open_threes(board: Variant) -> Vec<([Cell; 3], [Cell; 6])> {
    let mut threes = Vec::new();

    let columns = board.size().1;

    for start in board.cells() {
        let (row, column) = (start.index() / columns, start.index() % columns);

        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let at = |step: usize| {
                let column = column.checked_add_signed(step as isize * right)?;
                (board.cell((row + step * down) * columns + column + 1))
                    .filter(|_| column < columns)
            };
            let Some(line) = (0..6).map(at).collect::<Option<Vec<_>>>() else {
                continue;
            };

            for marks in [[1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]] {
                threes.push((
                    marks.map(|place| line[place]),
                    line.clone().try_into().unwrap(),
                ));
            }
        }
    }
    threes
}

/// Whether X, to move, can make two ways to five with one mark on `line`.
fn makes_open_four(position: &State, line: &[Cell]) -> bool {
    let board = position.board();
    let wins = |position: &State, cell: Cell| {
        let mut marks: Vec<_> = board.cells().map(|cell| position.mark_at(cell)).collect();
        let is_free = marks[cell.index()].replace(Mark::X).is_none();
        is_free && State::from_marks(board, &marks, None).is_ok_and(|it| it.is_over())
    };
    let reach = |cell: &Cell| {
        line.iter()
            .any(|own| own.index().abs_diff(cell.index()) == line[1].index() - line[0].index())
    };

    line.iter().any(|&four| {
        let mut next = position.clone();
        let idle = position
            .legal_moves()
            .find(|cell| !reach(cell) && *cell != four)
            .unwrap();

        next.play(four).is_ok()
            && next.play(idle).is_ok()
            && board
                .cells()
                .filter(reach)
                .filter(|&cell| wins(&next, cell))
                .count()
                > 1
    })
}

/// X lays each open three of the board. O's first two marks are its own choice, or else random.
/// Two marks make no four, so O has no way out but to block.
fn unanswered_threes(board: Variant, choices: impl Fn(&State) -> Vec<Cell>) -> Vec<String> {
    let (mut unanswered, mut asked) = (Vec::new(), 0);

    for (number, (marks, line)) in (0..).zip(open_threes(board)) {
        for is_own_choice in [true, false] {
            let mut position = State::start(board);

            for (turn, mark) in (0..).zip(marks) {
                if turn > 0 {
                    let random =
                        Agent::pick(&mut Random::new(), &position, 4 * number + turn).unwrap();
                    let own = is_own_choice.then(|| choices(&position)[0]);
                    let free = position.legal_moves().find(|cell| !line.contains(cell));
                    let reply = own
                        .into_iter()
                        .chain([random])
                        .find(|cell| !line.contains(cell))
                        .or(free);
                    position.play(reply.unwrap()).unwrap();
                }
                position.play(mark).unwrap();
            }

            for choice in choices(&position) {
                let mut next = position.clone();
                next.play(choice).unwrap();
                asked += 1;

                if makes_open_four(&next, &line) {
                    unanswered.push(
                        next.moves()
                            .iter()
                            .map(|&cell| board.coordinate(cell))
                            .collect(),
                    );
                }
            }
        }
    }
    assert!(asked > 500);
    unanswered
}

#[test]
fn the_test_of_open_threes_catches_the_rule_player() {
    let net = Net::untrained(1);
    assert!(unanswered_threes(board(8, 8), |position| net.choices(position)).len() > 300);
}

#[test]
fn the_8x8_net_answers_every_open_three() {
    let model = store::built_in_named("8x8-k5").unwrap();
    let choices = |position: &State| {
        let cells = model.choices(&small(position)).unwrap().iter();
        cells
            .map(|cell| position.board().cell(cell.number()).unwrap())
            .collect()
    };

    assert_eq!(unanswered_threes(board(8, 8), choices), [""; 0]);
}

#[test]
fn the_large_net_answers_every_open_three_under_both_rules() {
    let (net, standard) = (built_in(), Variant::gomoku(15, 15, Rule::Standard).unwrap());

    for board in [board(15, 15), standard, board(8, 8)] {
        let unanswered = unanswered_threes(board, |position| net.choices(position));
        assert_eq!(unanswered, [""; 0], "{board}");
    }
}
