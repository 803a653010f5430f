//! One board, in every form.

use dooz::formats::{self, Reader};
use dooz::game::{Board, BoardChoice, Mark, Position};
use proptest::prelude::*;

use crate::common::seeded;

#[track_caller]
pub(crate) fn assert_all_read_as(expected: &str, texts: &[&str]) {
    let misread: Vec<String> = texts
        .iter()
        .map(|text| (text, typed(text).map(|read| read.to_string())))
        .filter(|(_, read)| read.as_deref() != Ok(expected))
        .map(|(text, read)| format!("{text:?} gave {read:?}"))
        .collect();

    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[track_caller]
pub(crate) fn assert_refused(text: &str, reason: &str) {
    let message = typed(text).unwrap_err().to_string();
    assert!(message.contains(reason), "{text:?} gave: {message}");
}

pub(crate) fn typed(text: &str) -> Result<Position, String> {
    formats::Reader::default()
        .position(text)
        .map_err(|fault| fault.to_string())
}

pub(crate) fn of_size(size: (usize, usize)) -> Reader {
    BoardChoice {
        size: Some(size),
        ..Default::default()
    }
    .into()
}

pub(crate) fn coded(marks: &str) -> Reader {
    let marks = Some(marks.parse().unwrap());
    Reader {
        marks,
        ..Reader::default()
    }
}

#[test]
fn typed_boards() {
    assert_all_read_as(
        "xo./.x./...",
        &[
            "xo./.x./...",
            "XO-/-X-/---",
            "xO_bXB-._",
            "xo  x    ",
            "xo / x /   ",
            "xo./-x_/b 9",
            "xo3/4x6/789",
            "xo23x5678",
            "x0./.x./...",
            "  xo./.x./...\r\n",
            "xo./.x./.../",
            "xo. / .x. / ...",
            "x o . / . x . / . . .",
            "x o . . x . . . .",
            "xo. .x. ...",
            "xo.|.x.|...",
            "xo.,.x.,...",
            "xo., .x., ...",
            "x,o,,,x,,,,",
            "x,o,b,b,x,b,b,b,b,",
            "x;o;b;b;x;b;b;b;b",
            "x,o,.;.,x,.;.,.,.",
            "x|o| | |x| | | | ",
            "'xo./.x./...'",
            "'xo-/-x-/---",
            "xo./.x./…",
            "ＸＯ．／．Ｘ．／．．．",
            "xo.\\n.x.\\n...",
            "120/010/000",
            "120010000",
            "1-10/010/000",
            "1 -1 0 0 1 0 0 0 0",
            "1,−1,0,0,1,0,0,0,0",
            "12./.1./...",
        ],
    );
}

#[test]
fn drawn_boards() {
    assert_all_read_as(
        "xo./.x./...",
        &[
            "xo.\n.x.\n...",
            "xo-\r\n-x-\r\n---\r\n",
            "\n    xo.\n    .x.\n    ...\n    ",
            "xo \n x \n   ",
            "xo\n x\n\n",
            "X O  \n  X  \n     ",
            "X O -\n- X -\n- - -",
            "x\to\t\n\tx\t\n\t\t",
            "1 2 0\n0 1 0\n0 0 0",
            "❌⭕⬜\n⬜❌⬜\n⬜⬜⬜",
            " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
            "X | O |\n---------\n  | X |\n---------\n  |   |",
            "X|O| \n-+-+-\n |X| \n-+-+-\n | | ",
            "X|O| \n-|-|-\n |X| \n-|-|-\n | | ",
            "X|O|-\n-|X|-\n-|-|-",
            "X O .\n-----\n. X .\n-----\n. . .",
            "+---+---+---+\n| X | O |   |\n+---+---+---+\n|   | X |   |\n+---+---+---+\n|   |   |   |\n+---+---+---+",
            "| X | O |   |\n|---|:-:|---|\n|   | X |   |\n|   |   |   |",
            "---------\n| X O _ |\n| _ X _ |\n| _ _ _ |\n---------",
            "---------\n| X O   |\n|   X   |\n|       |\n---------",
            "| X O   |\n|   X   |\n|       |",
            " X O   \n   X   \n       ",
            "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
            "[X][O][ ]\n[ ][X][ ]\n[ ][ ][ ]",
            "   X │ O │ 3 \n  ───┼───┼───\n   4 │(X)│ 6 \n  ───┼───┼───\n   7 │ 8 │<9>",
            "\u{1b}[1m\u{1b}[36mX\u{1b}[0mo.\n.x.\n...",
            "  a b c\n1 X O .\n2 . X .\n3 . . .",
            "3 . . .\n2 . X .\n1 X O .\n  a b c",
            "  A B C\n3 . . . 3\n2 . X . 2\n1 X O . 1\n  A B C",
            "   0  1  2\n0  1 -1  0\n1  0  1  0\n2  0  0  0",
            "   1   2   3\nA  X | O |\n  ---+---+---\nB    | X |\n  ---+---+---\nC    |   |",
            "Current board:\nxo.\n.x.\n...\nYour move (1-9)?",
            "```\nxo.\n.x.\n...\n```",
        ],
    );
    assert_all_read_as(".x./.o./...", &["  | X |  \n  | O |  \n  |   |  "]);
    assert_all_read_as("x.o/o.x/x.o", &["x o/o x/x o", "x o\no x\nx o"]);
    assert_all_read_as(
        ".../.../...",
        &[
            "123456789",
            "1|2|3\n-+-+-\n4|5|6\n-+-+-\n7|8|9",
            "---\n---\n---",
            "         ",
            "000000000",
        ],
    );
}

#[test]
fn a_box_with_spaces_for_empty_cells_holds_any_position() {
    for number in 0..3_usize.pow(9) {
        let cell = |place: u32| ["x", "o", " "][number / 3_usize.pow(place) % 3];
        let rows = [0, 3, 6].map(|first| [cell(first), cell(first + 1), cell(first + 2)]);

        let plain = rows.map(|row| row.concat().replace(' ', ".")).join("/");
        let boxed = rows.map(|row| format!("| {} |\n", row.join(" "))).concat();
        let boxed = format!("---------\n{boxed}---------");

        assert_eq!(typed(&boxed).ok(), plain.parse().ok(), "{boxed}");
    }
}

#[test]
fn a_drawing_of_doubtful_shape_is_refused() {
    assert_refused("Board: X O .\n       . X .\n       . . .", "words");
    assert_refused("X O .\n. X .\n. . O  (O to move)", "words");
    assert_refused("Board: X|O| \n |X| \n | | ", "words");
    assert_refused("xo.\n.x.\n...\n\no..\n.x.\n...", "more than one");
    assert_refused("XO\n X\n", "give the size");
    assert_refused("  X O  \n    X  \n       ", "give the size");
    assert_refused(
        "{7: 'X', 8: 'O', 9: ' ', 4: ' ', 5: 'X', 6: ' ', 1: ' ', 2: ' ', 3: ' '}",
        "keys",
    );

    assert_all_read_as(
        "xo../.x../....",
        &["Current board:\nxo..\n.x..\n....\nO to move"],
    );
}

#[test]
fn tall_and_underlined_cells_are_refused() {
    assert_refused("_X_|_O_|___\n___|_X_|___\n   |   |   ", "\"_X_\" in cell 1");
    assert_refused(
        "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   |\n   |   |",
        "tall cells",
    );
    assert_refused(
        "   |   |\n X | O |\n   |   |\n-----------\n   |   |\n   | X |\n   |   |\n-----------\n   |   |\n   |   |\n   |   |",
        "tall cells",
    );
}

#[test]
fn listed_boards() {
    assert_all_read_as(
        "xo./.x./...",
        &[
            "[['X', 'O', ' '], [' ', 'X', ' '], [' ', ' ', ' ']]",
            "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', ' ']",
            "board = [\n  ['x', 'o', ''],\n  ['', 'x', ''],\n  ['', '', ''],\n]",
            "['X', 'O', None, None, 'X', None, None, None, None]",
            r#"["X","O",null,null,"X",null,null,null,null]"#,
            "{1: 'X', 2: 'O', 3: ' ', 4: ' ', 5: 'X', 6: ' ', 7: ' ', 8: ' ', 9: ' '}",
            r#"{"0": 1, "1": -1, "2": 0, "3": 0, "4": 1, "5": 0, "6": 0, "7": 0, "8": 0}"#,
            "['X', 'O', 3, 4, 'X', 6, 7, 8, 9]",
            r#"["xo.", ".x.", "..."]"#,
            "['xo ', ' x ', '   ']",
            "((1, 2, 0), (0, 1, 0), (0, 0, 0))",
            "[[ 1 -1  0]\n [ 0  1  0]\n [ 0  0  0]]",
            "[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' ' ']]",
            "array([[ 1., -1.,  0.],\n       [ 0.,  1., -0.],\n       [ 0.,  0.,  0.]], dtype=float32)",
            "tensor([[1, 2, 0, 0, 1, 0, 0, 0, 0]])",
            "[np.int64(1), np.int64(2), 0, 0, 1, 0, 0, 0, 0]",
            "[1 2 0; 0 1 0; 0 0 0]",
            "[[X, O,  ], [ , X,  ], [ ,  ,  ]]",
            "{{1,2,0},{0,1,0},{0,0,0}}",
            r#"{"board": [[1,2,0],[0,1,0],[0,0,0]]}"#,
        ],
    );
}

#[test]
fn the_side_to_move_comes_from_the_marks_or_the_text() {
    let mover = |text| typed(text).unwrap().to_move();

    assert_eq!(mover("xo./.../..."), Mark::X);
    assert_eq!(mover("o../.../..."), Mark::X);
    for text in [
        "xo./.../... o",
        "xo....... O",
        "xo /   /    o",
        "xo./.../..., O to move",
        "[1,2,0,0,0,0,0,0,0] o",
        "O to move\nxo.\n...\n...",
        r#"{"position":"xo./.../...","to_move":"o"}"#,
    ] {
        assert_eq!(mover(text), Mark::O, "{text}");
    }
}

#[test]
fn other_sizes() {
    assert_all_read_as(
        "x.../.o../....",
        &[
            "x.../.o../....",
            "x   / o  /    ",
            "x,,,\n,o,,\nb,,,b",
            "   a  b  c  d \n1 (X) .  .  . \n2  .  O  .  . \n3  .  . <.> . ",
        ],
    );
    assert_all_read_as(
        "x.../.o../..../....",
        &["x....o..........", "x 2 3 4 5 o 7 8 9 10 11 12 13 14 15 16"],
    );

    let reader = Reader::from(BoardChoice {
        size: Some((3, 4)),
        k: Some(4),
        ..Default::default()
    });
    let position = reader.position("xxx.oo......").unwrap();
    assert_eq!(position.board(), Board::new(3, 4, 4).unwrap());
    assert!(reader.position("xo./.x./...").is_err());
}

#[test]
fn other_codings() {
    let expected = typed("xo./.x./...").ok();

    assert_eq!(
        coded("1,0,-1").position("1,0,-1,-1,1.0,-1,-1,-1,-1").ok(),
        expected
    );
    assert_eq!(coded("A,B,*").position("ab*/*A*/***").ok(), expected);
    assert_eq!(coded("1,0,").position("1,0,,,1,,,,").ok(), expected);
    assert_eq!(
        coded("me,you,no")
            .position("me you no\nno me no\nno no no")
            .ok(),
        expected
    );
    assert!(coded("1,0,-1").position("1,0,,-1,1,-1,-1,-1,-1").is_err());

    for marks in ["1,0", "1,1.0,0", "x,X,.", ",o,.", "1,2,3,4"] {
        assert!(marks.parse::<formats::Marks>().is_err(), "{marks}");
    }
}

#[test]
fn refusals_name_their_reason() {
    assert_refused("xxx/.../...", "the counts are off");
    assert_refused("xxx/ooo/...", "both X and O have won");
    assert_refused("xxx/oo./oo.", "play went on after X had won");
    assert_refused("x../.../... x", "X cannot be the side to move");
    assert_refused("xo./.q./...", "\"q\" in cell 5");
    assert_refused("xo./.7./...", "\"7\" in cell 5");
    assert_refused("1,-1,2,0,1,0,0,0,0", "\"2\" in cell 3");
    assert_refused("xo./.x/...", "differ in length");
    assert_refused("xo..x...", "8 cells");
    assert_refused("x,o,b,b,b,b,b,b,b,x", "10 cells");
    assert_refused("[[1,0,0],[0,0,0],[0,0,0]", "brackets");
    assert_refused(&".".repeat(81), "9x9 board is out of range");
    assert_refused(&".".repeat(70_000), "65536 bytes");
    assert_refused("", "no board");
    assert_refused("hello", "no board");
    assert_refused("1,0,-1,-1,1,-1,-1,-1,-1", "the marks 1,0,-1");
    assert_refused("xo0/0x0/000", "the marks x,o,0");
}

#[test]
fn one_rule_says_what_a_game_reaches_on_every_size() {
    for side in [8, 9] {
        let read = |rows: [&str; 4]| {
            let row = |place: usize| {
                format!(
                    "{:.<side$}",
                    if place.is_multiple_of(2) {
                        rows.get(place / 2).unwrap_or(&"")
                    } else {
                        ""
                    }
                )
            };
            let text = (0..side).map(row).collect::<Vec<_>>().join("/");
            Reader::from(BoardChoice {
                k: Some(5),
                ..Default::default()
            })
            .state(&text)
        };

        let two_fives = read(["xxxxx", "xxxxx", "oooo.o", "oooo"]).unwrap_err();
        assert!(
            two_fives.to_string().contains("play went on"),
            "{two_fives}"
        );

        let o_started = read(["xxxxx", "", "oooo.o", ""]).unwrap();
        assert_eq!(o_started.outcome(), Some(dooz::game::Outcome::Win(Mark::X)));
    }
}

/// Any position of any board from 2×3 up, whichever side started.
pub(crate) fn positions() -> impl Strategy<Value = Position> {
    let moves = prop::collection::vec(0..64_usize, 0..40);

    (2..=8_usize, 3..=8_usize, any::<bool>(), moves).prop_map(|(rows, columns, o_starts, moves)| {
        let empty = vec![".".repeat(columns); rows].join("/");
        let starter = if o_starts { Mark::O } else { Mark::X };
        let start = Position::from_notation(&empty, 3, Some(starter)).unwrap();

        moves.into_iter().fold(start, |position, choice| {
            let legal = position.legal_moves();
            let cell = legal.iter().nth(choice % legal.len().max(1));
            cell.map_or(position, |cell| position.play(cell))
        })
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_position_is_read_back(position in positions()) {
        let side = position.to_move().letter();
        let dashed = position.to_string().replace('.', "-").replace('/', "\n");

        prop_assert_eq!(typed(&format!("{position} {side}")), Ok(position));
        prop_assert_eq!(typed(&format!("{dashed}\n{side} to move")), Ok(position));
    }

    #[test]
    fn every_drawing_is_read_back(
        position in positions(),
        blank in "[-_.]",
        (bar, edge) in prop::sample::select(vec![(" ", ""), ("|", ""), (" | ", " "), (" | ", "|")]),
        is_ruled: bool,
    ) {
        let draw = |row: &str| {
            let cells: Vec<String> = row.chars().map(String::from).collect();
            format!("{edge}{}{edge}", cells.join(bar).replace('.', &blank))
        };
        let rows: Vec<String> = position.to_string().split('/').map(draw).collect();
        let rule = format!("\n{}\n", "-".repeat(rows[0].len()));
        let drawing = rows.join(if is_ruled { &rule } else { "\n" });

        let read = typed(&drawing).map(|read| read.to_string());
        prop_assert_eq!(read, Ok(position.to_string()), "{}", drawing);
    }

    #[test]
    fn whatever_is_accepted_prints_as_itself(text in "[-xo01 ./|,;+\n\\[\\]()'é\u{1b}]{0,30}") {
        if let Ok(position) = typed(&text) {
            let reader = Reader { to_move: Some(position.to_move()), ..Reader::default() };
            prop_assert_eq!(reader.position(&position.to_string()).ok(), Some(position));
        }
    }
}

#[test]
fn a_list_of_stones_is_a_position() {
    for text in [
        "x: a1 b2 o: b1",
        "X:a1b2 O:b1",
        "white: B1\nblack: A1,\n  B2\n",
        "B: a1; W: b1; B: b2; white to move",
    ] {
        let position = of_size((3, 3)).position(text).unwrap();
        assert_eq!(position.to_string(), "xo./.x./...", "{text}");
    }

    let (puzzle, notes) = Reader::default()
        .read(&b"x: o: o15 o1, o to play"[..])
        .unwrap();
    assert_eq!((puzzle.board().size(), notes.len()), ((15, 15), 2));

    for (text, expected) in [
        ("x: h8 i8 j8", "a puzzle needs the side to move"),
        ("x: h8 o: h8", "the stone h8 is listed twice"),
        ("x: h8 o: p1", "the stone p1 is off the board"),
        ("x: h8 o: h0", "\"h0\" is no cell or side"),
    ] {
        let refusal = Reader::default().state(text).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}
