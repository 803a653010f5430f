//! Drawings whose boxes, spaces or titles could be taken for something else.

use dooz::formats::Reader;
use dooz::game::{BoardChoice, Position};

use super::boards::{assert_all_read_as, assert_refused, of_size, typed};
use super::files::{BOARDS, read, read_with};

/// Each position of 3×3, drawn by `row` from its cells, with a space for an empty one.
fn every_drawing(row: impl Fn([&str; 3]) -> String) -> impl Iterator<Item = (Position, String)> {
    (0..3_usize.pow(9)).step_by(7).filter_map(move |number| {
        let cell = |place: u32| ["x", "o", " "][number / 3_usize.pow(place) % 3];
        let rows = [0, 3, 6].map(|first| [cell(first), cell(first + 1), cell(first + 2)]);
        let plain = rows.map(|row| row.concat().replace(' ', ".")).join("/");

        Some((plain.parse().ok()?, rows.map(&row).concat()))
    })
}

#[test]
fn a_box_around_each_cell() {
    for (rule, [left, joint, right]) in [
        ("---------------", ["| ", " || ", " |"]),
        ("+---+ +---+ +---+", ["| ", " | | ", " |"]),
        ("┌─┐ ┌─┐ ┌─┐", ["│", "│ │", "│"]),
        ("+-++-++-+", ["|", "||", "|"]),
        ("=================", ["|| ", " || ", " ||"]),
        ("-------------", [" ", " || ", " "]),
        ("", ["[ ", " ][ ", " ]"]),
        ("", ["{", "} {", "}"]),
    ] {
        let row = |cells: [&str; 3]| format!("{rule}\n{left}{}{right}\n", cells.join(joint));

        for (position, drawing) in every_drawing(row) {
            assert_eq!(typed(&drawing), Ok(position), "{drawing}");
        }
    }
}

#[test]
fn a_box_may_have_nothing_in_it() {
    for joint in ["][", "] ["] {
        let row = |cells: [&str; 3]| format!("[{}]\n", cells.map(str::trim).join(joint));

        for (position, drawing) in every_drawing(row) {
            assert_eq!(typed(&drawing), Ok(position), "{drawing}");
        }
    }
    assert_eq!(read("[X][O][]\n[][X][]\n[][][]\n"), [BOARDS[0]]);
}

#[test]
fn gaps_that_could_be_cells_need_the_size() {
    let narrow = "|O| | | |X|\n| | |X| |O|\n| | | | | |";
    let sized = |size| of_size(size).position(narrow).unwrap();

    assert_refused(narrow, "give the size");
    assert_eq!(sized((3, 3)).to_string(), "o.x/.xo/...");
    assert_eq!(sized((3, 5)).to_string(), "o...x/..x.o/.....");

    assert_refused(" | | \nX|O| \n | | \n |X| \n | | \n | | ", "give the size");
    assert_refused("  O\nX\n  X", "give the size");
    assert_refused(" O     X\n X     O\n O     X", "give the size");
    assert_all_read_as("xo.../...x./.....", &["X|O| | | \n | | |X| \n | | | | "]);
}

#[test]
fn a_trimmed_drawing_is_read_right_or_refused() {
    let reader = of_size((3, 3));

    for (margin, gap) in [("", ""), ("", " "), (" ", " "), (" ", "  "), (" ", "   ")] {
        let row =
            |cells: [&str; 3]| format!("{margin}{}", cells.join(gap)).trim_end().to_owned() + "\n";

        for (position, drawing) in every_drawing(row) {
            let cells: Vec<char> = position.to_string().replace('/', "").chars().collect();
            let is_used = |column: usize| (0..3).any(|row| cells[row * 3 + column] != '.');

            // Lines of one length show no sign of having been trimmed.
            let length = drawing.find('\n').unwrap();
            if length < row(["x"; 3]).len() - 1 && drawing.lines().all(|line| line.len() == length)
            {
                continue;
            }

            match reader.position(&drawing) {
                Ok(read) => assert_eq!(read, position, "{drawing}"),
                Err(fault) => assert!(!(0..3).all(is_used), "{drawing}{fault}"),
            }
        }
    }

    assert_all_read_as(
        "x.o/.x./o..",
        &[
            "        X     O\n           X\n        O",
            "\nX   O\n\n  X\n\nO\n\n",
            "  a b c\n1 X   O\n2   X\n3 O",
        ],
    );
    assert!(reader.position("  O X  \n  O X  \n    X  ").is_err());
    assert_refused("X O\n  X\nO", "write . for an empty cell");
}

#[test]
fn empty_lines_between_the_rows_and_titles_between_the_boards() {
    let file = |above: &str, between_rows: &str, below: &str| {
        let draw = |board: &&str| format!("{above}{}\n{below}", board.replace('/', between_rows));
        BOARDS.iter().map(draw).collect::<String>()
    };

    for file in [
        file("", "\n\n", "\n\n"),
        file("Next game\n\n", "\n\n", "\n"),
        file("", "\n\n\n", "\n\n\n\n"),
        file("Game 7\n", "\n", ""),
        file("", "\n", "That was one.\n"),
    ] {
        assert_eq!(read(&file), BOARDS, "{file}");
        assert_refused(&file, "more than one drawing");
    }

    assert_all_read_as(BOARDS[0], &["X|O| \n\n-----\n\n |X| \n\n-----\n\n | | "]);
    assert_refused("xo.\n.x.\n...\n=====\no..\n.x.\n...", "more than one");
}

#[test]
fn a_caption_between_two_boards_stays_with_its_own() {
    let board = "xo.\n...\n...\n";

    for file in [
        format!("O to move\n{board}X to move\n{board}"),
        format!("{board}O to move\n{board}X to move\n"),
        format!("First game\n{board}O to move\nSecond game\n{board}X to move\n"),
    ] {
        let rows = Reader::default().rows(file.as_bytes()).unwrap().flatten();
        let movers = rows.map(|row| row.state.unwrap().to_move().letter());

        assert_eq!(movers.collect::<String>(), "ox", "{file}");
    }
}

#[test]
fn numbered_rows_of_eight_are_not_boards_of_nine() {
    let rows = (1..8).map(|row| format!("{row}{}\n", " _".repeat(8)));
    let file = format!(
        "  0 1 2 3 4 5 6 7\n0 X O _ _ _ _ _ _\n{}",
        rows.collect::<String>()
    );

    assert_eq!(read(file), [format!("xo......{}", "/........".repeat(7))]);
}

#[test]
fn rows_of_a_drawing_are_not_boards_or_games() {
    let row = |first| format!("----------------\n| {first} ||   ||   ||   |\n");
    let boxed = ["X", "O", " ", " "].map(row).concat();

    assert_eq!(read(boxed), ["x.../o.../..../...."]);
    assert_eq!(read("[X][O][ ]\n[ ][X][ ]\n[ ][ ][ ]\n"), [BOARDS[0]]);
    assert_eq!(
        read(format!("x . . . o\n{}", ". . . . .\n".repeat(4))),
        [format!("x...o{}", "/.....".repeat(4))]
    );
    assert_eq!(read("X 2 3\n4 5 6\n7 8 9\n"), ["x../.../..."]);
}

#[test]
fn lines_of_three_on_a_larger_board_name_k() {
    let drawing = "xxx..\nooo..\n.....\n.....\n.....";
    let four = Reader::from(BoardChoice {
        k: Some(4),
        ..Default::default()
    });

    assert_refused(drawing, "4 in a row");
    assert!(read(drawing)[0].contains("4 in a row"));
    assert_eq!(
        read_with(&four, drawing.as_bytes()).unwrap(),
        [drawing.replace('\n', "/")]
    );
}

#[test]
fn a_large_barred_drawing_keeps_all_its_rows_alone_and_in_a_file() {
    for side in [10, 12, 15] {
        let cell = |row, column| if (row, column) == (1, 1) { "X|" } else { " |" };
        let line = |row| {
            format!(
                "|{}\n",
                (0..side).map(|it| cell(row, it)).collect::<String>()
            )
        };
        let drawing: String = (0..side).map(line).collect();

        let mut rows = vec![".".repeat(side); side];
        rows[1].replace_range(1..2, "x");
        let size = format!("{side}x{side}");

        for input in [
            &["-"][..],
            &["--file", "-"],
            &["--file", "-", "--size", &size],
        ] {
            let args = [&["analyze", "--json", "--player", "random"], input].concat();
            let run = crate::common::Sandbox::new().run_with_input(&args, drawing.clone());
            assert_eq!(run.json()["position"], rows.join("/"), "{args:?}");
        }
    }
}

#[test]
fn empty_edge_columns_are_not_dropped_and_a_file_names_the_flag_too() {
    let empty = "  |   |   |   |  \n";
    let drawing = format!("{empty}{empty}  |   | X |   |  \n{empty}");
    let position = typed(&drawing).map(|it| it.to_string());
    assert_eq!(position.unwrap(), "...../...../..x../.....");

    let doubtful = "|X| |O| | |\n| | | | | |\n|X| | | | |\n";
    let run = crate::common::Sandbox::new().run_with_input(&["analyze", "--file", "-"], doubtful);
    run.expect_refusal(&["leave the size open", "--size"]);
}
