//! `py:` players: the forms that students' functions take, and the files that they come in.

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, lacks_python};

/// Wins if it can, and else takes the first free cell. It knows only the marks `X`, `O` and `EMPTY`.
const CHOOSE: &str = "
LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]

def choose(cells):
    me = X if cells.count(X) == cells.count(O) else O
    free = [index for index, mark in enumerate(cells) if mark == EMPTY]
    wins = [it for it in free for line in LINES if it in line and [cells[at] for at in line].count(me) == 2]
    return (wins + free)[0]
";

const USUAL_MARKS: &str = "'X', 'O', ' '";
const USUAL: &str = "def best_move(board):\n    return choose(board)\n";

/// Half the questions, for what does not depend on the side.
const AS_O: &[&str] = &["--as", "o"];

fn verify(marks: &str, source: &str, flags: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(
        "my bot.py",
        format!("X, O, EMPTY = {marks}\n{CHOOSE}\n{source}"),
    );
    sandbox.run(&[&["verify", "py:my bot.py", "--json"], flags].concat())
}

/// What shows that the function was understood in every position.
fn marks_of(run: Run) -> Value {
    let report = run.expect_code(1).json();
    json!([
        report["positions"],
        report["optimal"],
        report["losing_line"]
    ])
}

#[test]
fn each_form_is_found_and_plays_the_same() {
    if lacks_python() {
        return;
    }
    let expected = marks_of(verify(USUAL_MARKS, USUAL, AS_O));
    assert_eq!(expected[0], 2097);

    for (marks, body, form) in [
        (USUAL_MARKS, "choose(board) + 1", "returns cell"),
        (USUAL_MARKS, "divmod(choose(board), 3)", "returns row-col"),
        (
            USUAL_MARKS,
            "0.5, divmod(choose(board), 3)",
            "returns row-col@2",
        ),
        (
            USUAL_MARKS,
            "{'score': 1, 'at': choose(board)}",
            "returns index@2",
        ),
        (USUAL_MARKS, "choose(list(board.upper()))", "board string"),
        (
            USUAL_MARKS,
            "choose(board[1:]) + (board[0] == EMPTY)",
            "board flat-1;",
        ),
        (
            USUAL_MARKS,
            "choose(list(board.values())) + min(board)",
            "board dict",
        ),
        ("'x', 'o', ' '", "choose(board)", "marks x,o,space"),
        ("'X', 'O', ''", "choose(board)", "marks X,O,;"),
        ("1, -1, 0", "choose(board)", "marks 1,-1,0"),
        (
            "'X', 'O', '-'",
            "[it + 1 for it in divmod(choose(sum(board, [])), 3)]",
            "board nested; marks X,O,-; returns row-col-1",
        ),
    ] {
        let run = verify(
            marks,
            &format!("def best_move(board):\n    return {body}\n"),
            AS_O,
        );

        assert!(run.stdout.contains(form), "{body}: {}", run.stdout);
        assert_eq!(marks_of(run), expected, "{body}");
    }
}

#[test]
fn flags_overrule_what_would_be_found() {
    if lacks_python() {
        return;
    }
    let found = marks_of(verify("'x', 'o', ' '", USUAL, AS_O));
    let overruled = marks_of(verify(
        "'x', 'o', ' '",
        USUAL,
        &["--as", "o", "--py-marks", "X,O,space"],
    ));

    assert!(overruled[1].as_u64() < found[1].as_u64());
    verify(USUAL_MARKS, USUAL, &["--py-returns", "row-col"]).expect_refusal(&["too few legal"]);
}

#[test]
fn the_form_of_cs50_is_found_and_has_one_flag() {
    if lacks_python() {
        return;
    }
    let source = "def actions(board): pass\ndef terminal(board): pass\n\
        def minimax(board):\n    return divmod(choose(sum(board, [])), 3)\n";
    let marks = |flags| marks_of(verify("'X', 'O', None", source, flags));

    assert_eq!(marks(&["--py-cs50"])[0], 4520);
    assert_eq!(marks(&[]), marks(&["--py-cs50"]));
}

#[test]
fn no_guess_calls_a_function_that_writes_a_file() {
    if lacks_python() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("policy.txt", "a week of training");
    sandbox.write(
        "bot.py",
        "def keep_policy():\n    open('policy.txt', 'w').write('')\n",
    );

    sandbox
        .run(&["verify", "py:bot.py"])
        .expect_refusal(&["no function best_move"]);
    assert_eq!(sandbox.read("policy.txt"), b"a week of training");
}

#[test]
fn a_files_own_game_and_its_prints_change_nothing() {
    if lacks_python() {
        return;
    }
    let expected = marks_of(verify(USUAL_MARKS, USUAL, AS_O));
    let stubborn =
        "def ask():\n    while True:\n        try: return int(input())\n        except: pass\n";

    for source in [
        format!("while True:\n    input('Your move: ')\n{USUAL}"),
        format!("{USUAL}{stubborn}class Game:\n    def play(self): ask()\nGame().play()\n"),
        format!("{USUAL}def main():\n    while True: best_move([' '] * 9)\nmain()\n"),
        format!("import sys\nsys.exit()\n{USUAL}"),
        "def best_move(board):\n    print(5)\n    return choose(board)\n".into(),
        "board = []\ndef best_move():\n    return choose(board)\n".into(),
        format!("READY = 0\nwhile READY < 2:\n    READY += 1\n    print(READY)\n{}", USUAL.replace("(board)\n", "(board) * READY // 2\n")),
        "TABLE = []\ndef fill(): TABLE.append(choose)\nfill()\ndef best_move(board): return TABLE[0](board)\n".into(),
    ] {
        assert_eq!(marks_of(verify(USUAL_MARKS, &source, AS_O)), expected, "{source}");
    }
}

#[test]
fn a_function_is_told_its_side() {
    if lacks_python() {
        return;
    }
    let expected = marks_of(verify(USUAL_MARKS, USUAL, &[]));
    assert_eq!(expected[0], 4520);

    for source in [
        "def best_move(board, me):\n    assert me == 'OX'[board.count(' ') % 2]\n    return choose(board)\n",
        "def best_move(board, human='X', ai='O'):\n    assert ai == 'OX'[board.count(' ') % 2] != human\n    return choose(board)\n",
    ] {
        assert_eq!(
            marks_of(verify(USUAL_MARKS, source, &[])),
            expected,
            "{source}"
        );
    }
}

#[test]
fn a_broken_file_gets_its_cause() {
    if lacks_python() {
        return;
    }

    for (source, words) in [
        ("def best_move(board)\n", &["SyntaxError", "line 11"][..]),
        (
            "del choose\ndef move(board): pass\n",
            &["no function best_move", "it has move"],
        ),
        ("from nowhere import best_move\n", &["imports `nowhere`"]),
        (
            "def best_move(board): return 1 / 0\n",
            &["ZeroDivisionError", "(line 11)"],
        ),
        (
            "def best_move(board): pass\n",
            &["returned None", "--py-returns"],
        ),
    ] {
        verify(USUAL_MARKS, source, &[]).expect_refusal(words);
    }

    Sandbox::new()
        .run(&["verify", "py:none.py"])
        .expect_refusal(&["no file none.py"]);
    verify(USUAL_MARKS, USUAL, &["--py-marks", "X,X,O"]).expect_refusal(&["three different"]);
}

#[test]
fn a_named_function_plays_five_in_a_row() {
    if lacks_python() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.py",
        "def last(board):\n    return ''.join(board).rindex(' ')\n",
    );

    let mut command = sandbox.command(&["analyze", "o15", "--size", "15x15", "--json"]);
    command.args(["--player", "py:bot.py:last"]);

    // Here dooz looks for Python by itself.
    let output = command.env_remove("DOOZ_PYTHON").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["move"],
        224
    );
}
