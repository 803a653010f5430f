//! The position that `analyze` and `solve` are given: typed, in a file, or on standard input.

use crate::common::Sandbox;

/// 15×15 with marks on these rows, which count from 1.
fn rows(marked: &[(usize, &str)]) -> Vec<String> {
    let marks = |row| marked.iter().find(|it| it.0 == row).map_or("", |it| it.1);
    (1..=15).map(|row| format!("{:.<15}", marks(row))).collect()
}

#[test]
fn a_drawing_numbered_from_the_bottom_keeps_its_names() {
    let rows = rows(&[(1, "o"), (3, "..oxxxx"), (13, "o"), (15, "o")]);
    let draw = |row: usize| format!("{row:2}{}\n", rows[row - 1].replace("", " "));
    let drawing: String = (1..=15).rev().map(draw).collect();
    let solve = |columns| {
        Sandbox::new().run_with_input(&["solve", "-", "--json"], drawing.clone() + columns)
    };

    let run = solve("   A B C D E F G H I J K L M N O").expect_code(0);
    assert_eq!(run.json()["move"], 2 * 15 + 8);
    assert!(run.stderr.contains("from the bottom"), "{}", run.stderr);

    solve("   A B C D E F G H J K L M N O P").expect_refusal(&["skip the letter i"]);
}

#[test]
fn a_puzzle_may_be_a_record_and_have_uneven_stones() {
    let sandbox = Sandbox::new();
    let uneven = rows(&[(1, "o.o"), (8, ".......xxx"), (13, ".x..........x")]).join("/");
    sandbox.write("even.sgf", "(;GM[4]AB[hh][ih][jh]AW[aa][ca][ea]PL[B])");
    sandbox.write(
        "uneven.sgf",
        "(;GM[4]AB[hh][ih][jh][bm][mm]AW[aa][ca]PL[B])",
    );
    sandbox.write("unsaid.sgf", "(;GM[4]AB[hh][ih][jh][bm][mm]AW[aa][ca])");
    sandbox.write("game.sav", "15\n15\n6\n7 7\n0 0\n7 8\n0 2\n7 9\n0 4\n");
    sandbox.write("uneven.txt", &uneven);

    for args in [
        &["even.sgf"][..],
        &["uneven.sgf"],
        &["game.sav"],
        &["unsaid.sgf", "--to-move", "x"],
        &["uneven.txt", "--to-move", "x"],
        &[&uneven, "--to-move", "x"],
    ] {
        let run = sandbox.run(&[&["solve", "--json"], args].concat());
        let answer = run.expect_code(0).json();

        assert_eq!(answer["value"], "win", "{args:?}");
        assert!(answer["move"] == 112 || answer["move"] == 116, "{answer}");
    }

    let refusal = |args: &[&str], words: &[&str]| sandbox.run(args).expect_refusal(words);
    refusal(&["solve", "uneven.txt"], &["counts are off", "--to-move"]);
    refusal(&["solve", "game.sav", "--to-move", "o"], &["X is to move"]);
    refusal(
        &["solve", "xx./.../...", "--to-move", "o"],
        &["counts are off"],
    );
    refusal(&["solve", "missing.sgf"], &["cannot read missing.sgf"]);
}

#[test]
fn a_board_is_not_taken_for_a_record_that_it_resembles() {
    let analyze = |text| crate::common::dooz(&["analyze", text, "--json", "--size", "3x3"]);

    for text in [
        "Second game\nCurrent board\n1,2,0\n0,1,0\n0,0,0",
        "{\n\"moves\": [\n1,\n2,\n5\n]\n}",
    ] {
        assert_eq!(analyze(text).json()["position"], "xo./.x./...", "{text}");
    }
    analyze("Second game\nCurrent board\n1,1,1\n0,0,0\n1,0,0").expect_refusal(&["counts are off"]);
}

#[test]
fn each_refusal_names_its_flag() {
    for (text, advice) in [
        ("xo./.q./...", "--marks X,O,EMPTY"),
        ("1,0,-1,-1,1,-1,-1,-1,-1", "--marks 1,0,-1"),
        ("AZ**A****", "--marks 'A,Z,*'"),
        ("xo..x...", "--size ROWSxCOLS"),
        ("h8i9", "--size ROWSxCOLS"),
        ("xxx./ooo./..../....", "-k 4"),
        ("xo.\n.x.\n...\n\no..\n.x.\n...", "--file"),
        ("(;GM[1]SZ[15];B[hh])", "--rule"),
    ] {
        crate::common::dooz(&["analyze", text]).expect_refusal(&[advice]);
    }
}
