//! Records from JSON and Python, whose ids look like boards.

use dooz::formats::{ReadError, Reader};

use super::boards::{assert_all_read_as, assert_refused, coded};
use super::files::{BOARDS, LETTERS, NUMBERS, read, read_with, table};

#[test]
fn ids_are_not_boards() {
    for record in [
        r#"{"id": 120000000, "cells": [@], "next": [120, 100, 200]}"#,
        r#"{"state": 120000000, "board": [@]}"#,
        r#"{"position": "b2", "state": "ongoing", "grid": [@]}"#,
        r#"{'id': #, 'board': [@], 'best': [0, 0, 0, 0, 1, 0, 0, 0, 0], 'note': None}"#,
    ] {
        let lines = table("", &format!("{record}\n"), NUMBERS, ", ");
        let array = format!("[\n{}\n]", lines.trim_end().replace('\n', ",\n"));
        let spread = array.replace(", ", ",\n");

        assert_all_read_as(BOARDS[0], &[lines.lines().next().unwrap()]);
        assert_refused(&array, "more than one record");

        for file in [array.replace('\n', ""), lines, array, spread] {
            assert_eq!(read(&file), BOARDS, "{file}");
        }
    }

    let file = table("game_id,squares\n", "120000000,@\n", ["1", "2", "0"], "");
    assert_eq!(read(file), BOARDS);
}

#[test]
fn boards_are_not_looked_for_inside_other_records() {
    let keyed = table("", "\"#\": {\"board\": [@]},", NUMBERS, ",");
    let keyed = format!("{{{}}}", keyed.trim_end_matches(','));
    let one = |record: &str| record.replace('@', "1,2,0,0,1,0,0,0,0");

    for file in [
        format!("{{\"version\": 1, \"nodes\": {keyed}}}"),
        format!("{{\"boards\": {BOARDS:?}}}"),
        one(r#"{"games": [{"board": [@]}, {"board": [@]}]}"#),
        one(r#"{"state_id": 100000000, "squares": [@], "children": [120, 100, 200]}"#),
        one(r#"{"legal": [0, 0, 0, 0, 1, 0, 0, 0, 0], "game": {"board": [@]}}"#),
        keyed,
    ] {
        assert_refused(&file, "field called board");
        assert!(
            matches!(&read(&file)[..], [row] if row.contains("field called board")),
            "{file}"
        );
    }

    let pairs = table("", "[[@], 5],", NUMBERS, ",");
    assert_eq!(read(format!("[{}]", pairs.trim_end_matches(','))), BOARDS);
}

#[test]
fn a_label_in_a_record_is_not_changed() {
    for (written, label) in [
        ("'None of the True lines'", "None of the True lines"),
        (r#""Ada's""#, "Ada's"),
        (r#"'\'a\' "b" \\ \xe9: [c], {d'"#, r#"'a' "b" \ é: [c], {d"#),
        (r#""\u00e9 \"NaN\" \u201cq\u201d""#, "é \"NaN\" “q”"),
    ] {
        let file = format!("{{'board': 'xo./.x./...', 'seen': True, 'label': {written}}}\n");
        let row = Reader::default().rows(file.as_bytes()).unwrap().next();

        assert_eq!(read(&file), [BOARDS[0]], "{file}");
        assert_eq!(row.unwrap().unwrap().label, label);
    }
}

#[test]
fn a_list_too_long_to_hold_is_streamed() {
    let row = "[1 2 0 0 1 0 0 0 0]";
    let file = format!("[{}]", [row; 1100].join("\n "));

    assert_eq!(read(file), [BOARDS[0]; 1100]);
}

#[test]
fn a_record_without_one_board_is_refused() {
    let empty = "[0,0,0,0,0,0,0,0,0]";

    assert_refused(
        r#"{"id": 7, "next": [120, 100, 200]}"#,
        "field called board",
    );
    assert_refused(
        &format!(r#"{{"a": {empty}, "b": {empty}}}"#),
        "field called board",
    );
    assert_refused("[120, 100, 200]", "give the size");
}

#[test]
fn records_in_another_coding_name_it() {
    let record = "{\n\"id\": #,\n\"cells\": [\n\"@\"\n],\n\"next\": [\n121,\n122,\n210\n]\n},\n";
    let file = table("[\n", record, [LETTERS[0], LETTERS[1], "E"], "\",\n\"") + "]";
    let marks = "x,o,E";

    let refusal = read_with(&Reader::default(), file.as_bytes());
    assert!(
        matches!(&refusal, Err(ReadError::OtherCoding(_, named)) if *named == marks),
        "{refusal:?}"
    );
    assert_eq!(read_with(&coded(marks), file.as_bytes()).unwrap(), BOARDS);
}
