//! Records from JSON and Python, whose ids look like boards.

use dooz::formats::{FileError, Marks, Reader};

use crate::boards::{assert_all_read_as, assert_refused};
use crate::files::{BOARDS, LETTERS, NUMBERS, read, read_with, table};

#[test]
fn ids_are_not_boards() {
    for record in [
        r#"{"id": 120000000, "cells": [@], "next": [120, 100, 200]}"#,
        r#"{"state": 120000000, "board": [@]}"#,
        r#"{"position": "b2", "state": "ongoing", "grid": [@]}"#,
        r#"{"state_id": 100000000, "squares": [@], "children": [120, 100, 200]}"#,
        r#"{"legal": [0, 0, 0, 0, 1, 0, 0, 0, 0], "game": {"board": [@]}}"#,
        r#"{'id': #, 'board': [@], 'best': [0, 0, 0, 0, 1, 0, 0, 0, 0], 'note': None}"#,
    ] {
        let lines = table("", &format!("{record}\n"), NUMBERS, ", ");
        let array = format!("[\n{}\n]", lines.trim_end().replace('\n', ",\n"));
        let spread = array.replace(", ", ",\n");
        let wrapped = format!("{{\"games\": {spread}}}")
            .replace('\'', "\"")
            .replace("None", "0");

        assert_all_read_as(BOARDS[0], &[lines.lines().next().unwrap()]);
        assert_refused(&array, "more than one record");

        for file in [array.replace('\n', ""), lines, array, spread, wrapped] {
            assert_eq!(read(&file), BOARDS, "{file}");
        }
    }

    let file = table("game_id,squares\n", "120000000,@\n", ["1", "2", "0"], "");
    assert_eq!(read(file), BOARDS);
}

#[test]
fn every_board_in_a_record_of_records_is_read() {
    let keyed = table("", "\"#\": {\"board\": [@]},", NUMBERS, ",");
    let keyed = format!("{{{}}}", keyed.trim_end_matches(','));
    let pairs = table("", "[[@], 5],", NUMBERS, ",");

    assert_refused(&keyed, "more than one record");

    for file in [
        format!("{{\"version\": 1, \"nodes\": {keyed}}}"),
        format!("{{\"boards\": {BOARDS:?}}}"),
        format!("[{}]", pairs.trim_end_matches(',')),
        keyed,
    ] {
        assert_eq!(read(&file), BOARDS, "{file}");
    }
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
        "several lists",
    );
    assert_refused("[120, 100, 200]", "--size");
}

#[test]
fn records_in_another_coding_name_it() {
    let record = "{\n\"id\": #,\n\"cells\": [\n\"@\"\n],\n\"next\": [\n121,\n122,\n210\n]\n},\n";
    let file = table("[\n", record, [LETTERS[0], LETTERS[1], "E"], "\",\n\"") + "]";
    let marks: Marks = "x,o,E".parse().unwrap();

    let refusal = read_with(&Reader::new(), file.as_bytes());
    assert!(
        matches!(&refusal, Err(FileError::OtherCoding(named)) if *named == marks),
        "{refusal:?}"
    );
    assert_eq!(
        read_with(&Reader::new().with_marks(marks), file.as_bytes()).unwrap(),
        BOARDS
    );
}
