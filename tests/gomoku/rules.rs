use dooz::formats::Reader;
use dooz::game::{self, Mark, MoveError, Outcome, PositionError, Rule, State, Variant};
use proptest::prelude::*;

use super::{after, board};
use crate::common::seeded;

/// Writes out every line of the board, and looks for a run of the right length.
fn naive_outcome(position: &State) -> Option<Outcome> {
    let text = position.to_string();
    let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
    let mut lines = std::collections::BTreeMap::<_, Vec<u8>>::new();

    for (y, row) in (0_i32..).zip(&rows) {
        for (x, &letter) in (0..).zip(*row) {
            for line in [(0, y), (1, x), (2, x - y), (3, x + y)] {
                lines.entry(line).or_default().push(letter);
            }
        }
    }

    let is_freestyle = position.board().rule() == Rule::Freestyle;
    let mut runs = lines.values().flat_map(|line| line.chunk_by(|a, b| a == b));
    let winning =
        runs.find(|run| run[0] != b'.' && (run.len() == 5 || run.len() > 5 && is_freestyle));

    match winning {
        Some(run) => Some(Outcome::Win(if run[0] == b'x' { Mark::X } else { Mark::O })),
        None => (!text.contains('.')).then_some(Outcome::Draw),
    }
}

fn play_any(position: &mut State, seed: usize) -> Option<usize> {
    let cells: Vec<_> = position.legal_moves().collect();
    let cell = *cells.get(seed.checked_rem(cells.len())?)?;

    position.play(cell).unwrap();
    Some(cell.number())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn games_end_as_a_naive_referee_says_and_undo_retraces_them(
        rows in 1..=20_usize,
        columns in 5..=20_usize,
        is_standard: bool,
        seeds in prop::collection::vec(any::<usize>(), 400),
    ) {
        let rule = if is_standard { Rule::Standard } else { Rule::Freestyle };
        let mut position = State::start(Variant::gomoku(rows, columns, rule).unwrap());
        let mut path = vec![position.clone()];

        for seed in seeds {
            if play_any(&mut position, seed).is_some() {
                prop_assert_eq!(position.outcome(), naive_outcome(&position));
                path.push(position.clone());
            }
        }
        prop_assert!(position.is_over());

        while let Some(earlier) = path.pop() {
            prop_assert_eq!((&position, position.outcome()), (&earlier, earlier.outcome()));
            prop_assert_eq!(position.undo().is_some(), !path.is_empty());
        }
    }

    #[test]
    fn up_to_8x8_it_is_the_small_boards_game(
        rows in 5..=8_usize,
        columns in 1..=8_usize,
        seeds in prop::collection::vec(any::<usize>(), 64),
    ) {
        let mut large = State::start(board(rows, columns));
        let mut small = game::Position::start(game::Board::new(rows, columns, 5).unwrap());

        for seed in seeds {
            let Some(number) = play_any(&mut large, seed) else { break };
            small = small.play(small.board().cell(number).unwrap());

            prop_assert_eq!(large.to_string(), small.to_string());
            prop_assert_eq!((large.outcome(), large.to_move()), (small.outcome(), small.to_move()));
            prop_assert_eq!((&State::from(small), Some(small)), (&large, large.small()));

            let last = small.marks(small.to_move().other());
            let is_in_line = |&cell: &game::Cell| small.board().lines_through(cell).iter().any(|&line| (line - last).is_empty());
            prop_assert_eq!(large.winning_line(), last.iter().filter(is_in_line).collect::<Vec<_>>());
        }
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in "[a-pxX0-9 ,/.é\n-]{0,40}", side in 1..=21_usize) {
        let read = Reader::from(dooz::game::BoardChoice { size: Some((side, side)), ..Default::default() }).state(&text);

        if let Ok(position) = read {
            prop_assert_eq!(position.board().size(), (side, side));
        }
    }
}

#[test]
fn six_in_a_row_win_only_in_freestyle() {
    let six = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";
    let standard = Variant::gomoku(15, 15, Rule::Standard).unwrap();

    assert_eq!(after(six).outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(after(six).winning_line().len(), 6);
    assert_eq!(State::from_moves(standard, six).unwrap().outcome(), None);
}

#[test]
fn moves_are_read_in_each_form() {
    for form in [
        "h8 i9 j10",
        "H8, I9, J10",
        "0,0, 1,1, 2,2",
        "[\"h8\",\"i9\",\"j10\"]",
    ] {
        assert_eq!(after(form).moves(), after("h8i9j10").moves(), "{form}");
    }
    let numbers: Vec<usize> = after("a1 o1 a15")
        .moves()
        .iter()
        .map(|cell| cell.number())
        .collect();
    assert_eq!(numbers, [1, 15, 211]);

    let oblong = State::from_moves(board(9, 20), "-10,4").unwrap();
    assert_eq!(oblong.board().coordinate(oblong.moves()[0]), "a9");
}

#[test]
fn an_illegal_move_is_named() {
    let faults = [
        ("h8 i9 h8", "move 3, \"h8\": that cell is taken"),
        (
            "h8p1",
            "move 2, \"p1\": it is off the board, which goes from a1 to o15",
        ),
        ("h8 h0", "move 2, \"h0\": it is not a move"),
        ("0,0, -8,0", "move 2, \"-8,0\": it is off the board"),
        ("0,0, 1", "move 2, \"1\": write offsets"),
        ("a1b1a2b2a3b3a4b4a5b5", "move 10, \"b5\": the game is over"),
    ];

    for (moves, message) in faults {
        let error = State::from_moves(Variant::GOMOKU, moves).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }

    let far = board(20, 20).cell(400).unwrap();
    assert_eq!(after("").play(far), Err(MoveError::OffBoard));
}

#[test]
fn marks_must_be_those_of_a_game() {
    let read = |row: &str, to_move| {
        let mark = |letter| Mark::BOTH.into_iter().find(|side| side.letter() == letter);
        State::from_marks(
            board(1, 12),
            &row.chars().map(mark).collect::<Vec<_>>(),
            to_move,
        )
    };

    assert_eq!(
        read("xo..........", Some(Mark::O)).unwrap().to_move(),
        Mark::O
    );
    assert_eq!(
        read("xxxxxoooo...", None).unwrap().outcome(),
        Some(Outcome::Win(Mark::X))
    );
    assert_eq!(
        read("xx..........", None),
        Err(PositionError::Counts { x: 2, o: 0 })
    );
    assert_eq!(
        read("x...........", Some(Mark::X)),
        Err(PositionError::WrongTurn(Mark::X))
    );
    assert_eq!(
        read("xxxxxooo.ooo", None),
        Err(PositionError::PlayAfterWin(Mark::X))
    );
}

#[test]
fn small_and_large_boards_accept_the_same_marks() {
    for side in [8, 9] {
        let read = |rows: [&str; 5]| {
            let mark = |letter| Mark::BOTH.into_iter().find(|side| side.letter() == letter);
            let letters = rows.map(|row| format!("{row:.<side$}")).concat();
            let marks: Vec<_> = letters.chars().map(mark).collect();

            State::from_marks(board(5, side), &marks, None).map(|state| state.outcome())
        };

        let two_fives = read(["xxxxx", "oooo", "xxxxx", "oooo", "o"]);
        assert_eq!(two_fives, Err(PositionError::PlayAfterWin(Mark::X)));

        let crossing_fives = read(["xxxxx", "xooo", "xooo", "xoo", "x"]);
        assert_eq!(crossing_fives, Ok(Some(Outcome::Win(Mark::X))));

        let o_started = read(["xxxxx", "oooo", "o", "", ""]);
        assert_eq!(o_started, Ok(Some(Outcome::Win(Mark::X))));
        assert_eq!(
            read(["xxxxx", "ooooo", "", "", ""]),
            Err(PositionError::BothWon)
        );
    }
}

#[test]
fn the_size_decides_k_and_the_rules_that_go_with_it() {
    let variant = |size, k, rule| {
        let (size, rule) = (Some(size), Some(rule));
        game::BoardChoice { size, k, rule }
            .or(Variant::CLASSIC)
            .map(|it| it.to_string())
            .map_err(|it| it.to_string())
    };

    assert_eq!(variant((8, 8), None, Rule::Freestyle).unwrap(), "8x8 k3");
    assert_eq!(
        variant((3, 9), None, Rule::Standard).unwrap(),
        "3x9 k5 standard"
    );
    assert!(
        variant((9, 9), Some(4), Rule::Freestyle)
            .unwrap_err()
            .contains("k = 4")
    );
    assert!(
        variant((21, 9), None, Rule::Freestyle)
            .unwrap_err()
            .contains("1 to 20")
    );
    assert!(
        variant((8, 8), Some(5), Rule::Standard)
            .unwrap_err()
            .contains("over 8")
    );
    assert!(Variant::gomoku(4, 4, Rule::Freestyle).is_err());
}
