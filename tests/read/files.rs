//! Files of boards, as people and spreadsheets save them.

use std::io::Read;

use dooz::formats::{ReadError, Reader};
use dooz::game::Note;
use proptest::prelude::*;

use super::boards::{coded, of_size};
use crate::common::seeded;

pub(crate) const BOARDS: [&str; 3] = ["xo./.x./...", "o../xxo/.x.", "xxx/oo./..."];

/// Each row as its position, or as `LINE: reason`.
pub(crate) fn read_with(reader: &Reader, file: &[u8]) -> Result<Vec<String>, ReadError> {
    let describe = |row: dooz::formats::Row| match row.state {
        Ok(position) => position.to_string(),
        Err(fault) => format!("{}: {fault}", row.line),
    };
    reader.rows(file)?.map(|row| row.map(describe)).collect()
}

pub(crate) fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    read_with(&Reader::default(), file.as_ref()).unwrap()
}

/// The three boards, a row each. In `row`, `#` is the row's number and `@` is its cells.
pub(crate) fn table(above: &str, row: &str, signs: [&str; 3], separator: &str) -> String {
    let rows = BOARDS.iter().enumerate().map(|(index, board)| {
        let sign = |mark| "xo.".find(mark).map(|kind| signs[kind]);
        let cells: Vec<&str> = board.chars().filter_map(sign).collect();

        row.replace('#', &index.to_string())
            .replace('@', &cells.join(separator))
    });
    above.to_owned() + &rows.collect::<String>()
}

pub(crate) const LETTERS: [&str; 3] = ["x", "o", "b"];
pub(crate) const NUMBERS: [&str; 3] = ["1", "-1", "0"];

#[test]
fn tables_in_every_layout() {
    let files = [
        table("", "@\n", LETTERS, ","),
        table("", "@,positive\r\n", LETTERS, ","),
        table("", "game #;@\r", LETTERS, ";"),
        table("", "#\t@\tx\n", LETTERS, "\t"),
        table("", ",,@,\n\n,,,,,,,,,,,\n", LETTERS, ","),
        table("", "\"@\", \"a, b\"\n", LETTERS, "\", \""),
        table("", "@\n", ["X", "O", ""], ","),
        table("", "@,win\n", ["X", "O", " "], ","),
        table("", "@ 1\n", NUMBERS, " "),
        table("", "@,1\n", NUMBERS, ","),
        table("", "@\n", ["1,0", "2,0", "0,0"], ";"),
        table("", "@\n", ["1.0e+00", "-1.0e+00", "0.0e+00"], " "),
        table("", "[@]\n", NUMBERS, ", "),
        table("[\n", "  [@],\n", NUMBERS, ", ") + "]\n",
        table("id,list\n", "#,\"[@]\"\n", NUMBERS, ", "),
        table("", "@ # a remark\n", ["x", "o", "."], ""),
        table("Board\n", "@\n", ["x", "o", "-"], ""),
        table(
            "name,state,seen\n",
            "\"two\nlines\",@,2026-01-02\n",
            LETTERS,
            "",
        ),
        table("0,1,2,3,4,5,6,7,8\n", "@\n", NUMBERS, ","),
        table(",0,1,2,3,4,5,6,7,8\n", "#,@\n", NUMBERS, ","),
        table("y,x1,x2,x3,x4,x5,x6,x7,x8,x9\n", "0,@\n", NUMBERS, ","),
        table("a,b,c,d,e,f,g,h,i,winner\n", "@,o\n", LETTERS, ","),
        table("V1 V2 V3 V4 V5 V6 V7 V8 V9\n", "# @\n", NUMBERS, " "),
        table(
            "sep=;\nMy games;;;;;;;;;\n;;;;;;;;;\n",
            "@;won\n",
            LETTERS,
            ";",
        ),
        table(
            "% data\n@relation r\n@attribute a {b,o,x}\n@data\n",
            "@\n",
            LETTERS,
            ",",
        ),
        table("| id | position |\n|---|---|\n", "| # | @ |\n", LETTERS, ""),
        table("", "{\"board\": [@]}\n", NUMBERS, ","),
    ];

    for file in files {
        assert_eq!(read(&file), BOARDS, "{file}");
    }
}

#[test]
fn names_put_shuffled_columns_in_order() {
    for header in ["c9,c8,c7,c6,c5,c4,c3,c2,c1", "BR,BM,BL,MR,MM,ML,TR,TM,TL"] {
        assert_eq!(read(format!("{header}\nb,b,b,b,x,b,b,o,x\n")), [BOARDS[0]]);
    }
}

#[test]
fn rows_may_each_have_their_own_form() {
    let file = "XO-/-X-/---\n[2,0,0,1,1,2,0,1,0]\nx,x,x,o,o,b,b,b,b # won\n";
    assert_eq!(read(file), BOARDS);
}

#[test]
fn boards_that_take_several_lines() {
    let files = [
        "xo.\n.x.\n...\n\no..\nxxo\n.x.\n\n\nxxx\noo.\n...",
        "Games\n\nX | O |\n---------\n  | X |\n---------\n  |   |\n\nO|.|.\nX|X|O\n.|X|.\n\nxxx\noo.\n...",
        "[[1 2 0]\n [0 1 0]\n [0 0 0]]\n[[2 0 0]\n [1 1 2]\n [0 1 0]]\n[[1 1 1]\n [2 2 0]\n [0 0 0]]",
        "[\n {\n  \"board\": \"xo..x....\"\n },\n {\n  \"board\": \"o..xxo.x.\"\n },\n {\"board\": \"xxxoo....\"}\n]",
        r#"[{"board":"xo..x...."},{"board":"o..xxo.x."},{"board":"xxxoo...."}]"#,
        "[[1,2,0,0,1,0,0,0,0],[2,0,0,1,1,2,0,1,0],[1,1,1,2,2,0,0,0,0]]",
        "array([[1 2 0 0 1 0 0 0 0]\n [2 0 0 1 1 2 0 1 0]\n [1 1 1 2 2 0 0 0 0]])",
    ];

    for file in files {
        assert_eq!(read(file), BOARDS, "{file}");
    }
}

#[test]
fn every_usual_encoding() {
    let text = table("", "@;café\r\n", LETTERS, ";");
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");

    let labels_and_notes = |file: &[u8]| {
        assert_eq!(read(file), BOARDS);
        let rows: Vec<_> = Reader::default().rows(file).unwrap().flatten().collect();
        let notes: Vec<Note> = rows.iter().flat_map(|row| row.notes.clone()).collect();
        (rows[2].label.clone(), notes)
    };

    let files: [Vec<u8>; 3] = [
        marked.clone().into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(labels_and_notes(&file), ("café".into(), vec![]));
    }

    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    assert_eq!(
        labels_and_notes(&latin),
        ("caf\u{fffd}".into(), vec![Note::LostLetter])
    );
    assert!(read(b"\xd7o./.../...")[0].contains("UTF-8"));

    let unmarked = read_with(&Reader::default(), &wide(&text, u16::to_le_bytes));
    assert!(
        unmarked
            .unwrap_err()
            .to_string()
            .contains("byte-order mark")
    );
}

#[test]
fn one_text_is_decoded_like_a_file() {
    let wide: Vec<u8> = "\u{feff}o.é"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let refusal = |bytes: &[u8]| dooz::formats::text(bytes, 8).unwrap_err().to_string();

    assert_eq!(dooz::formats::text(&wide[..], 8).unwrap(), "o.é");
    assert_eq!(
        dooz::formats::text(&b"a\rb\r\nc"[..], 8).unwrap(),
        "a\nb\nc"
    );
    assert!(refusal(b"5\0").contains("byte-order mark"));
    assert_eq!(refusal(b"123456789"), "it passes the limit of 8 bytes");
    assert!(refusal(b"PK\x03\x04").contains("archive"));
}

#[test]
fn a_bad_row_is_reported_wherever_it_is() {
    let cases = [
        ("xo./.x./...", "xo./.q./...", "\"q\" in cell 5"),
        ("xo./.x./...", "xo./.x/...", "differ in length"),
        ("xo./.x./...,a", "xxx/.../...,b", "counts are off"),
        (
            "\"xo./.x./...\",\"a\"",
            "\"xo./.x./...,b",
            "differ in length",
        ),
        ("x,o,b,b,x,b,b,b,b", "x,o,b,b,x,b,b,b", "8 fields"),
        ("x,o,b,b,x,b,b,b,b", "x,o,b,b,x,b,b,b,b,o", "10 fields"),
        (
            "x,o,b,b,x,b,b,b,b,no",
            "x,o,b,b,?,b,b,b,b,no",
            "\"?\" in cell 5",
        ),
        ("1,-1,0,0,1,0,0,0,0,1", "1,-1,0,0,1,0,0,0,0", "9 fields"),
        ("1,-1,0,0,1,0,0,0,0", "1,-1,0,0,1,,0,0,0", "in cell 6"),
        ("1,-1,0,0,1,0,0,0,0", "1,1,1,1,0,0,0,0,-1", "counts are off"),
    ];

    for (good, bad, reason) in cases {
        for place in 0..3 {
            let mut lines = [good; 3];
            lines[place] = bad;

            let mut rows = read(lines.join("\n"));
            let report = rows.remove(place);

            assert_eq!(rows, [BOARDS[0]; 2], "{lines:?}");
            assert!(
                report.starts_with(&format!("{}: ", place + 1)),
                "{lines:?}: {report}"
            );
            assert!(report.contains(reason), "{lines:?}: {report}");
        }
    }
}

#[test]
fn a_larger_board_is_not_cut_down_to_nine_cells() {
    let file = b"x,b,b,b,b,o,b,b,b,b,b,b\n";

    assert!(read(file)[0].contains("12 cells"));
    assert_eq!(
        read_with(&of_size((3, 4)), file).unwrap(),
        ["x.../.o../...."]
    );
}

#[test]
fn a_file_in_another_coding_names_it() {
    for signs in [["1", "0", "-1"], ["0", "1", "2"], ["A", "Z", "*"]] {
        let file = table("", "@,label\n", signs, ",");

        let Err(ReadError::OtherCoding(_, marks)) = read_with(&Reader::default(), file.as_bytes())
        else {
            panic!("{file} was not stopped: {:?}", read(&file));
        };
        assert_eq!(marks, signs.join(","));
        assert_eq!(read_with(&coded(&marks), file.as_bytes()).unwrap(), BOARDS);
    }
}

#[test]
fn many_labels_beside_the_cells_need_the_size_or_a_header() {
    let sized = of_size((3, 3));
    let (mask, best) = ("0 0 1 1 0 1 1 1 1", "0 0 0 0 0 0 0 0 1");

    for row in [
        format!("@ {mask}\n"),
        format!("@ {best}\n"),
        format!("{mask} @\n"),
        format!("{best} @\n"),
        format!("@ {mask} {best}\n"),
    ] {
        let file = table("", &row, NUMBERS, " ");
        let refusal = read_with(&Reader::default(), file.as_bytes());

        assert!(
            refusal.unwrap_err().to_string().contains("give the size"),
            "{file}"
        );
        assert_eq!(
            read_with(&sized, file.as_bytes()).unwrap(),
            BOARDS,
            "{file}"
        );
    }

    let names = |family: &str| {
        (1..=9)
            .map(|cell| format!("{family}{cell} "))
            .collect::<String>()
    };
    for (header, row) in [
        (names("x") + &names("y"), format!("@ {best}\n")),
        (names("y") + &names("x"), format!("{best} @\n")),
        (names("c") + &names("legal"), format!("@ {mask}\n")),
    ] {
        let file = table(&(header + "\n"), &row, NUMBERS, " ");
        assert_eq!(read(&file), BOARDS, "{file}");
    }
}

#[test]
fn the_rows_settle_a_label_or_two_or_the_guess_is_told() {
    let large = [
        "xoxo/oxox/..../xxoo",
        "xx../xx../..oo/..oo",
        "..oo/..oo/xx../xx..",
    ];
    let numbers = |board: &str| {
        board
            .replace('/', "")
            .replace('x', "1,")
            .replace('o', "-1,")
            .replace('.', "0,")
    };
    assert_eq!(
        read(large.map(|board| numbers(board) + "0,1\n").concat()),
        large
    );

    let guess = |file: &str| {
        let mut rows = Reader::default().rows(file.as_bytes()).unwrap();
        rows.next().unwrap().unwrap().notes.pop()
    };
    assert_eq!(guess("0,1,-1,0,0,1,0,0,0,0\n"), Some(Note::Columns(1, 9)));
    assert_eq!(guess(&table("", "1,@\n", NUMBERS, ",")), None);
}

#[test]
fn arff_declares_the_order_of_its_columns() {
    let orders = [
        "c9 c8 c7 c6 c5 c4 c3 c2 c1",
        "r3c3 r3c2 r3c1 r2c3 r2c2 r2c1 r1c3 r1c2 r1c1",
        "'bottom_right' bottom-middle BL MR centre ML TR TM \"TL\"",
    ];

    for names in orders {
        let declare = |name| format!("@ATTRIBUTE {} {{x,o,b}}\n", str::replace(name, '_', " "));
        let cells: String = names.split(' ').map(declare).collect();
        let file =
            format!("@relation r\n@attribute class {{x,o}}\n{cells}@data\no,b,b,b,b,x,b,b,o,x\n");

        for gap in [",", "\t", " "] {
            assert_eq!(read(file.replace(',', gap)), [BOARDS[0]], "{file}");
        }
    }
}

#[test]
fn a_row_of_units_is_refused_by_its_name() {
    let above = "c1,c2,c3,c4,c5,c6,c7,c8,c9\n-,-,-,-,-,-,-,-,-\n";
    let fault = read_with(
        &Reader::default(),
        table(above, "@\n", NUMBERS, ",").as_bytes(),
    );

    assert!(fault.unwrap_err().to_string().contains("units"));
}

#[test]
fn sparse_arff_is_refused_by_its_name() {
    let cells: String = (1..=9)
        .map(|cell| format!("@attribute c{cell} {{b,x,o}}\n"))
        .collect();
    let file = format!("@relation r\n{cells}@DATA\n% a remark\n{{0 x, 1 o, 4 x}}\n{{4 x}}\n");
    let fault = read_with(&Reader::default(), file.as_bytes()).unwrap_err();

    assert!(fault.to_string().contains("sparse ARFF"), "{fault}");
}

#[test]
fn single_quotes_hold_a_field_of_arff_together() {
    let files = [
        table("", "'a,x,b','@'\n", LETTERS, "','"),
        table("", "'it\\'s, o',@\n", LETTERS, ","),
        table("name,board\n", "'o,#','@'\n", LETTERS, ","),
    ];

    for (file, label) in files.iter().zip(["a,x,b", "it's, o", "o,0"]) {
        let file = &format!("@relation r\n@data\n{file}");
        let first = Reader::default().rows(file.as_bytes()).unwrap().next();

        assert_eq!(read(file), BOARDS, "{file}");
        assert_eq!(first.unwrap().unwrap().label.as_str(), label);
    }
}

#[test]
fn large_boards_are_read_like_small_ones() {
    let cells = format!("xo{}", ".".repeat(223));
    let rows: Vec<&str> = (0..15).map(|row| &cells[row * 15..][..15]).collect();
    let (position, numbers) = (rows.join("/"), format!("1,-1{}", ",0".repeat(223)));

    for file in [
        format!("Openings\n{position},a\n"),
        format!("name;board\na;{cells}\n"),
        format!("{numbers},a\n"),
        format!(
            "{{\"id\": \"a\", \"board\": [\n{}\n]}}",
            numbers.replace(',', ",\n")
        ),
    ] {
        let rows = Reader::default().rows(file.as_bytes());
        let rows: Vec<_> = rows.unwrap().flatten().collect();

        assert_eq!(
            rows[0].state.as_ref().unwrap().to_string(),
            position,
            "{file}"
        );
        assert_eq!((rows.len(), rows[0].label.as_str()), (1, "a"));
    }

    // Three small boards are not one of 3×9.
    let array = "[[1,2,0,0,1,0,0,0,0],[2,0,0,1,1,2,0,1,0],[1,0,0,2,0,0,0,0,0]]";
    let rows = Reader::default().rows(array.as_bytes());
    assert_eq!(rows.unwrap().count(), 3);
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let rows = read(format!(
        "{}\n{}\n{}",
        BOARDS[0],
        "x".repeat(200_000),
        BOARDS[1]
    ));

    assert_eq!([&rows[0], &rows[2]], [BOARDS[0], BOARDS[1]]);
    assert_eq!(
        rows[1],
        "2: the text is longer than the limit of 65536 bytes"
    );
}

#[test]
fn an_endless_input_is_streamed() {
    struct Endless;

    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            b"1,2,0,0,1,0,0,0,0\n".as_slice().read(buffer)
        }
    }

    // The first bytes are asked for on their own, so they come from a line that can be split.
    let input = b"# boards\n".chain(Endless);
    let row = Reader::default()
        .rows(input)
        .unwrap()
        .nth(5000)
        .unwrap()
        .unwrap();
    assert_eq!(
        (row.line, row.state.unwrap().to_string().as_str()),
        (5002, BOARDS[0])
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_gives_rows_in_the_order_of_their_lines(
        file in "([-xo01b .,,,;/|#\"\\[\\]{}é\t]{0,22}(board|,x,o,b,b,b,b,b,b|xo-/-x-/---)?[\n\r]){0,6}"
    ) {
        if let Ok(rows) = Reader::default().rows(file.as_bytes()) {
            let lines: Vec<u64> = rows.map(|row| row.unwrap().line).collect();
            prop_assert!(lines.is_sorted() && lines.iter().all(|line| (1..=6).contains(line)));
        }
    }
}
