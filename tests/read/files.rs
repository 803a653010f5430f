//! Files of boards, as people and spreadsheets save them.

use std::io::Read;

use dooz::read::{FileError, Marks, Reader};
use proptest::prelude::*;

use crate::common::seeded;

const BOARDS: [&str; 3] = ["xo./.x./...", "o../xxo/.x.", "xxx/oo./..."];

/// Each row as its position, or as `LINE: reason`.
fn read_with(reader: &Reader, file: &[u8]) -> Result<Vec<String>, FileError> {
    let describe = |row: dooz::read::Row| match row.position() {
        Ok(position) => position.to_string(),
        Err(fault) => format!("{}: {fault}", row.line()),
    };
    reader.rows(file)?.map(|row| row.map(describe)).collect()
}

fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    read_with(&Reader::new(), file.as_ref()).unwrap()
}

/// The three boards, a row each. In `row`, `#` is the row's number and `@` is its cells.
fn table(above: &str, row: &str, signs: [&str; 3], separator: &str) -> String {
    let rows = BOARDS.iter().enumerate().map(|(index, board)| {
        let sign = |mark| "xo.".find(mark).map(|kind| signs[kind]);
        let cells: Vec<&str> = board.chars().filter_map(sign).collect();

        row.replace('#', &index.to_string())
            .replace('@', &cells.join(separator))
    });
    above.to_owned() + &rows.collect::<String>()
}

const LETTERS: [&str; 3] = ["x", "o", "b"];
const NUMBERS: [&str; 3] = ["1", "-1", "0"];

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
        table(
            "c1,c2,c3,c4,c5,c6,c7,c8,c9\n-,-,-,-,-,-,-,-,-\n",
            "@\n",
            NUMBERS,
            ",",
        ),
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
    let file = "XO-/-X-/---\n[2,0,0,1,1,2,0,1,0]\nx,x,x,o,o,b,b,b,b,won\n";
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

    let files: [Vec<u8>; 5] = [
        marked.clone().into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(&text, u16::to_le_bytes),
        text.chars().map(|character| character as u8).collect(),
    ];

    for file in files {
        let first = Reader::new()
            .rows(&file[..])
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(first.label(), "café");
        assert_eq!(read(&file), BOARDS);
    }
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
        read_with(&Reader::new().with_size((3, 4)), file).unwrap(),
        ["x.../.o../...."]
    );
}

#[test]
fn a_file_in_another_coding_names_it() {
    for signs in [["1", "0", "-1"], ["0", "1", "2"], ["A", "Z", "*"]] {
        let file = table("", "@,label\n", signs, ",");

        let Err(FileError::OtherCoding(marks)) = read_with(&Reader::new(), file.as_bytes()) else {
            panic!("{file} was not stopped: {:?}", read(&file));
        };
        assert_eq!(marks, signs.join(",").parse::<Marks>().unwrap());
        assert_eq!(
            read_with(&Reader::new().with_marks(marks), file.as_bytes()).unwrap(),
            BOARDS
        );
    }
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
    let row = Reader::new()
        .rows(input)
        .unwrap()
        .nth(5000)
        .unwrap()
        .unwrap();
    assert_eq!(
        (row.line(), row.position().unwrap().to_string().as_str()),
        (5002, BOARDS[0])
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_gives_rows_in_the_order_of_their_lines(
        file in "([-xo01b .,,,;/|#\"\\[\\]{}é\t]{0,22}(board|,x,o,b,b,b,b,b,b|xo-/-x-/---)?[\n\r]){0,6}"
    ) {
        if let Ok(rows) = Reader::new().rows(file.as_bytes()) {
            let lines: Vec<u64> = rows.map(|row| row.unwrap().line()).collect();
            prop_assert!(lines.is_sorted() && lines.iter().all(|line| (1..=6).contains(line)));
        }
    }
}
