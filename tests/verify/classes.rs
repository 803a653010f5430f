//! `dooz grade` on classes as they are really handed in: a mark is right, or it is blank.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};

use super::grade::{class_of, function, grade, note, rows_of, run_grade};
use crate::common::{Sandbox, lacks_python};

/// `perfect(cells, me, you)` gives an optimal index, whatever the signs are.
const PERFECT: &str = "
from functools import lru_cache
LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]

@lru_cache(None)
def solve(cells, me, you):
    if any(cells[a] == cells[b] == cells[c] == you for a, b, c in LINES): return -1, None
    free = [at for at in range(9) if cells[at] not in (me, you)]
    return max(((-solve(cells[:at] + (me,) + cells[at + 1:], you, me)[0], at) for at in free), default=(0, None))

def perfect(cells, me, you):
    return solve(tuple(cells), me, you)[1]

def sides(cells, x='X', o='O'):
    return (x, o) if cells.count(x) == cells.count(o) else (o, x)
";

const USUAL: &str = "def best_move(board):\n    return perfect(board, *sides(board))\n";

fn bot(source: &str) -> String {
    format!("{PERFECT}\n{source}")
}

fn side(row: &Value, side: &str) -> Value {
    json!([
        row[side]["unbeatable"],
        row[side]["optimal"],
        row[side]["positions"]
    ])
}

#[track_caller]
fn assert_perfect_as_o(row: &Value) {
    assert_eq!(side(row, "as_o"), json!([true, 2097, 2097]), "{row}");
}

#[track_caller]
fn assert_blank(row: &Value, word: &str) {
    assert_eq!(side(row, "as_o"), json!([null, null, null]), "{row}");
    assert!(
        row["optimal"].is_null() && note(row).contains(word),
        "{row}"
    );
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut zip = rawzip::ZipArchiveWriter::new(&mut bytes);

    for (name, contents) in files {
        let file = zip.new_file(rawzip::path::EntryPath::verbatim(name.as_bytes()));
        let file = file.compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();

        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();

        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap();
    bytes
}

#[test]
fn a_perfect_bot_gets_full_marks_in_any_form() {
    if lacks_python() {
        return;
    }
    let sources = [
        ("lower.py", "def best_move(board): return perfect(board, *sides(board, 'x', 'o'))"),
        ("numbers.py", "def ai_move(grid, player): return divmod(perfect(sum(grid, []), player, 3 - player), 3)"),
        ("flag.py", "def best_move(board, is_maximizing): return perfect(board, *('XO' if is_maximizing else 'OX'))"),
        ("depth.py", "def minimax(board, depth, player):\n    return 0, perfect(board, *sides(board)) if depth else None"),
        ("level.py", "def computer_move(board, level):\n    return perfect(board, *sides(board)) if level == 'hard' else board.index(' ')\ndef show(level): return level == 'easy'"),
        ("method.py", "class Game:\n    def __init__(self): self.board = [' '] * 9\nclass Genius:\n    def __init__(self, letter): self.letter = letter\n    def get_move(self, game): return perfect(game.board, self.letter, 'XO'.replace(self.letter, ''))"),
        ("members.py", "import enum\nclass Mark(enum.Enum):\n    X = 1\n    O = 2\ndef best_move(board): return perfect(board, *sides(board, Mark.X, Mark.O))"),
        ("window.py", "from tkinter import *\nclass App(Tk):\n    def choose(self, board): return perfect(board, *sides(board))\nApp().mainloop()"),
    ]
    .map(|(name, source)| (name, bot(source)));

    let class = class_of(&sources.each_ref().map(|(name, source)| (*name, &**source)));
    let rows = grade(&class, &[]);

    for (name, _) in sources {
        let row = &rows[name];
        assert_perfect_as_o(row);
        assert_eq!(side(row, "as_x"), json!([true, 2423, 2423]), "{row}");
        assert_eq!(
            json!([row["unbeatable"], row["board"]]),
            json!([true, "3x3 k3"])
        );
    }
    assert!(
        rows["lower.py"]["form"]
            .as_str()
            .unwrap()
            .contains("marks x,o,")
    );
}

#[test]
fn a_bot_for_one_side_is_marked_on_it_and_told_so() {
    if lacks_python() {
        return;
    }
    let in_place = "board = [' '] * 9\nis_over = False
def ai_move():
    global is_over
    if not is_over: board[perfect(board, 'O', 'X')] = 'O'
    is_over = ' ' not in board or solve(tuple(board), 'X', 'O')[1] is None
    if is_over: exit()";

    let class = class_of(&[
        (
            "o.py",
            &bot("def best_move(board): return perfect(board, 'O', 'X')"),
        ),
        (
            "x.py",
            &bot("def best_move(board): return perfect(board, 'X', 'O')"),
        ),
        ("in_place.py", &bot(in_place)),
        (
            "refuses.py",
            &bot(&USUAL.replace("return", "assert sides(board)[0] == 'O'; return")),
        ),
    ]);
    let rows = grade(&class, &[]);

    for name in ["o.py", "in_place.py", "refuses.py"] {
        assert_perfect_as_o(&rows[name]);
        assert_eq!(rows[name]["plays_only"], "o", "{name}");
    }
    assert_eq!(side(&rows["refuses.py"], "as_x"), json!([null, null, null]));
    assert_eq!(side(&rows["x.py"], "as_x"), json!([true, 2423, 2423]));

    let report = String::from_utf8(class.read("marks/o.py.txt")).unwrap();
    assert!(
        report.contains("It plays only O") && !report.contains("Not unbeatable"),
        "{report}"
    );
}

#[test]
fn what_cannot_be_called_with_certainty_gets_no_marks() {
    if lacks_python() {
        return;
    }
    let class = class_of(&[
        (
            "broken.py",
            &bot(
                "def choose(board): return perfect(board, *sides(board))\ndef best_move(board): return chose(board)",
            ),
        ),
        (
            "easy.py",
            "def minimax(tree): return tree.value\ndef random_move(board): return board.index(' ')",
        ),
        (
            "lucky.py",
            "import random\ndef strategy(row, column): return random.randrange(9), random.randrange(3)",
        ),
        (
            "no_bot.py",
            "def available_moves(board): return [it for it in range(9) if board[it] == ' ']",
        ),
        (
            "zero.py",
            "import sys\nfor line in sys.stdin: print(line.replace('/', '').index('.'))",
        ),
    ]);
    let rows = grade(&class, &[]);

    assert_blank(&rows["broken.py"], "NameError");
    assert_blank(&rows["easy.py"], "has a search");
    assert_blank(&rows["no_bot.py"], "no function");
    assert_blank(&rows["lucky.py"], "no function");
    assert_blank(&rows["zero.py"], "counts cells from 0");
}

#[test]
fn a_failing_machine_blames_nobody_and_exits_with_2() {
    if lacks_python() {
        return;
    }
    let late = "import nowhere\ndef best_move(board): return nowhere.book() if 'X' not in board else board.index(' ')";
    let class = class_of(&[
        ("late.py", late),
        ("ada/bot.py", &function("pass")),
        (
            "ada/mine.py",
            "from nowhere import pick\ndef best_move(board): return pick(board)",
        ),
        ("unused.py", &bot(&format!("import nowhere\n{USUAL}"))),
    ]);
    let rows = rows_of(run_grade(&class, &["--as", "o"]).expect_refusal(&["nowhere", "--helper"]));

    assert_blank(&rows["late.py"], "`nowhere`");
    assert_blank(&rows["ada/bot.py"], "ada/mine.py imports");
    assert_perfect_as_o(&rows["unused.py"]);

    let class = class_of(&[("bot.js", "")]);
    for (variable, word) in [
        ("PATH", "`node` does not start"),
        ("TMPDIR", "could not be copied"),
    ] {
        let mut command = class.command(&["grade", "class", "--out", "marks", "--json"]);
        let output = command
            .env(variable, class.path("nowhere"))
            .output()
            .unwrap();

        assert_eq!(output.status.code(), Some(2));
        assert_blank(&serde_json::from_slice(&output.stdout).unwrap(), word);
    }
}

#[test]
fn the_solution_counts_and_not_what_was_handed_out() {
    if lacks_python() {
        return;
    }
    let (starter, solution) = (function("pass"), bot(USUAL));
    let class = class_of(&[
        ("ada/bot.py", &starter),
        ("ada/src/a/b/c/d/mine.py", &solution),
        ("bo/bot.py", &starter),
        ("bo/test_bot.py", "import a_test_runner"),
        ("bo/opponent.py", &format!("{solution}# the teacher's")),
        ("cy/mine.py", "def best_move(board) oops"),
        ("cy/opponent.py", &format!("{starter}# the teacher's")),
    ]);
    std::fs::create_dir(class.path("given")).unwrap();
    class.write("given/strong.py", format!("{solution}# the teacher's"));
    class.write("given/weak.py", format!("{starter}# the teacher's"));
    let rows = grade(&class, &["--as", "o", "--helper", "given"]);

    assert_perfect_as_o(&rows["ada/src/a/b/c/d/mine.py"]);
    assert!(note(&rows["ada/src/a/b/c/d/mine.py"]).contains("not marked: ada/bot.py"));
    assert_eq!(rows["bo/bot.py"]["unbeatable"], false);
    assert_blank(&rows["cy/mine.py"], "SyntaxError");
}

#[test]
fn each_bot_has_its_own_files_and_home_and_the_helpers() {
    if lacks_python() {
        return;
    }
    let homely = function("pass").replace(
        "def ",
        "import os\nassert not os.listdir(os.path.expanduser('~'))\nopen(os.path.expanduser('~/mine'), 'w')\ndef ",
    );
    let homely = format!("if True:\n    {}", homely.replace('\n', "\n    "));
    let class = class_of(&[
        ("ada.py", &homely),
        ("bo.py", &homely),
        ("copier.py", "from ada import best_move"),
        ("game.py", PERFECT),
        ("zoe.py", &format!("from game import *\n{USUAL}")),
    ]);
    let rows = rows_of(run_grade(
        &class,
        &["--as", "o", "--helper", "class/game.py"],
    ));

    assert_eq!(rows.len(), 4);
    assert_eq!(
        [&rows["ada.py"]["failed"], &rows["bo.py"]["failed"]],
        [0, 0]
    );
    assert_blank(&rows["copier.py"], "`ada`");
    assert_perfect_as_o(&rows["zoe.py"]);
}

#[test]
fn downloads_are_taken_as_the_platforms_make_them() {
    if lacks_python() {
        return;
    }
    let (solution, importer) = (bot(USUAL), format!("from game import *\n{USUAL}"));
    let cell = |kind, source: &str| json!({ "cell_type": kind, "source": [source] });
    let cells = [
        cell("markdown", "My bot"),
        cell("code", "%pip install nothing\n!ls"),
        cell("code", &solution),
    ];
    let notebook = json!({ "cells": cells }).to_string();
    let project = zip_of(&[
        ("../../escaped.py", b""),
        ("my/bot.py", solution.as_bytes()),
    ]);

    let sandbox = Sandbox::new();
    let download = zip_of(&[
        ("term/lovelaceada_11_501_player-1.py", importer.as_bytes()),
        ("term/lovelaceada_11_502_game-1.py", PERFECT.as_bytes()),
        ("term/turingalan_LATE_12_503_work.zip", &project),
        (
            "term/Grace Hopper_13_assignsubmission_file_/bot.ipynb",
            notebook.as_bytes(),
        ),
        (
            "term/Grace Hopper_13_assignsubmission_onlinetext_/text.html",
            b"",
        ),
        ("term/torn.zip", &project[..60]),
        ("__MACOSX/term/._torn.zip", b""),
    ]);
    sandbox.write("all.zip", download);
    std::fs::create_dir(sandbox.path("temp")).unwrap();

    let mut command =
        sandbox.command(&["grade", "all.zip", "--out", "marks", "--as", "o", "--json"]);
    let output = command
        .env("TMPDIR", sandbox.path("temp"))
        .output()
        .unwrap();
    let rows: Vec<Value> = (output.stdout.lines().map_while(Result::ok))
        .map(|it| it.parse().unwrap())
        .collect();

    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["student"])),
        [
            "Grace Hopper_13",
            "lovelaceada_11",
            "torn.zip",
            "turingalan_LATE_12"
        ]
    );
    for place in [0, 1, 3] {
        assert_perfect_as_o(&rows[place]);
    }
    assert_blank(&rows[2], "cannot be unpacked");
    assert_eq!(rows[3]["bot"], "turingalan_LATE_12_503_work.zip/my/bot.py");

    assert_eq!(std::fs::read_dir(sandbox.path("temp")).unwrap().count(), 0);
    assert!(!sandbox.path("escaped.py").exists());
}

#[test]
fn names_that_only_look_like_those_of_canvas_stay_apart() {
    let names: Vec<String> = (10..20).map(|it| format!("hw_2024_{it}_bot.c")).collect();
    let files: Vec<(&str, &str)> = names.iter().map(|it| (&**it, "")).collect();

    assert_eq!(grade(&class_of(&files), &[]).len(), 10);

    let pair = class_of(&[("hw_2024_1_ada.c", ""), ("hw_2024_1_bo.c", "")]);
    assert_eq!(grade(&pair, &[]).len(), 2);
}

#[test]
fn where_x_wins_a_bot_need_not_play_o_to_be_unbeatable() {
    let only_x = "while read rows side; do
        case $side$rows in o*) echo 0;; x.*) echo 1;; x?.*) echo 2;; x???.*) echo 3;; *) echo 4;; esac
    done";
    let rows = grade(
        &class_of(&[("ada.sh", only_x)]),
        &["--size", "2x2", "-k", "2"],
    );

    assert_eq!(rows["ada.sh"]["plays_only"], "x");
    assert_eq!(rows["ada.sh"]["unbeatable"], true);
}

#[test]
fn a_zip_of_too_many_files_costs_only_its_own_row() {
    let names: Vec<String> = (0..=10_000).map(|it| format!("{it}/")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|it| (&**it, &b""[..])).collect();
    let class = class_of(&[("bo.c", "")]);
    class.write("class/ada.zip", zip_of(&files));
    let rows = grade(&class, &[]);

    assert_blank(&rows["ada.zip"], "more than 10000 files");
    assert_blank(&rows["bo.c"], "compiled");
}

#[test]
fn results_are_saved_as_they_come_and_replace_nothing_for_good() {
    let class = class_of(&[("ada.c", "")]);
    grade(&class, &[]);
    let remarks = [class.read("marks/gradebook.csv"), b"see me".to_vec()].concat();
    class.write("marks/gradebook.csv", &remarks);
    class.write("marks/ada.c.txt", "dooz's report on ada.c\nWell done.");

    // This one outlasts the marking, and ends when its input does.
    class.write("class/slow.sh", "cat > /dev/null");
    let mut command = class.command(&["grade", "class", "--out", "marks", "--json"]);
    command
        .args(["--move-time", "600"])
        .env("TMPDIR", class.path(""));

    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();

    let gradebook = String::from_utf8(class.read("marks/gradebook.csv")).unwrap();
    assert!(gradebook.lines().nth(1).unwrap().starts_with("ada.c,"));
    assert_eq!(class.read("marks/dooz-earlier/gradebook-1.csv"), remarks);
    assert!(
        class
            .read("marks/dooz-earlier/ada.c-1.txt")
            .ends_with(b"Well done.")
    );
}

#[test]
fn on_a_board_that_x_wins_o_is_only_graded() {
    if lacks_python() {
        return;
    }
    let class = class_of(&[(
        "bot.py",
        "def best_move(board): return 1 if board[1] == '-' else board.index('-')",
    )]);
    let row = &grade(&class, &["--size", "1x3", "-k", "2", "--py-marks", "X,O,-"])["bot.py"];

    assert_eq!(side(row, "as_o"), json!([null, 3, 3]), "{row}");
    assert_eq!(
        [&row["unbeatable"], &row["as_x"]["unbeatable"]],
        [true, true]
    );
}
