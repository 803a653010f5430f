//! `dooz grade`: every bot gets a row, and a fault costs only its own position.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, lacks_python};

const FIRST_FREE: &str = "def best_move(board):\n    FAULT\n    return board.index(' ')\n";

const PROGRAM: &str = "import sys
for line in sys.stdin:
    cells = line.split()[0].replace('/', '')
    FAULT
    print(cells.index('.') + 1)
";

/// In a fault, `ONCE` stands for a position of X's that the bot's own games never reach.
pub(crate) fn function(fault: &str) -> String {
    FIRST_FREE.replace(
        "FAULT",
        &fault.replace("ONCE", "if board == list(' O X X O '):"),
    )
}

fn program(fault: &str) -> String {
    PROGRAM.replace("FAULT", &fault.replace("ONCE", "if cells == '.o.x.x.o.':"))
}

pub(crate) fn class_of(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();

    for (name, source) in files {
        let path = sandbox.path("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, source).unwrap();
    }
    sandbox
}

pub(crate) fn grade(class: &Sandbox, flags: &[&str]) -> HashMap<String, Value> {
    rows_of(run_grade(class, flags).expect_code(0))
}

pub(crate) fn run_grade(class: &Sandbox, flags: &[&str]) -> Run {
    class.run(&[&["grade", "class", "--out", "marks", "--json"], flags].concat())
}

pub(crate) fn rows_of(run: Run) -> HashMap<String, Value> {
    let rows = run.json_lines().into_iter();

    rows.map(|row| (row["bot"].as_str().unwrap().to_owned(), row))
        .collect()
}

pub(crate) fn note(row: &Value) -> &str {
    row["note"].as_str().unwrap()
}

#[test]
fn a_fault_costs_its_position_and_no_other() {
    if lacks_python() {
        return;
    }
    let faulty = [
        ("raises.py", function("ONCE raise KeyError"), "KeyError"),
        ("illegal.py", function("ONCE return 1"), "not a free cell"),
        (
            "hangs.py",
            function("ONCE __import__('time').sleep(60)"),
            "no answer within",
        ),
        (
            "quits.py",
            function("ONCE __import__('os')._exit(3)"),
            "crashed",
        ),
        ("crashes.py", program("ONCE raise KeyError"), "KeyError"),
        ("taken.py", program("ONCE print(2); continue"), "occupied"),
        ("mute.py", program("ONCE continue"), "nothing"),
    ];

    let sound = function("pass");
    let mut files: Vec<(&str, &str)> = faulty.iter().map(|it| (it.0, &*it.1)).collect();
    files.push(("sound.py", &sound));

    let class = class_of(&files);
    let rows = grade(&class, &["--as", "x"]);
    let sound = &rows["sound.py"];
    assert_eq!(
        json!([sound["positions"], sound["failed"], sound["note"]]),
        json!([2423, 0, ""])
    );

    for (name, _, word) in faulty {
        let row = &rows[name];
        let optimal = row["optimal"].as_u64().unwrap();

        assert_eq!(
            json!([row["positions"], row["failed"], row["partial"]]),
            json!([2423, 1, false]),
            "{row}"
        );
        assert!(
            sound["optimal"].as_u64().unwrap().abs_diff(optimal) <= 1,
            "{row}"
        );
        assert_eq!(row["losing_line"], sound["losing_line"], "{row}");
        assert!(note(row).contains(word), "{row}");
    }

    let report = String::from_utf8(class.read("marks/raises.py.txt")).unwrap();
    for part in [
        "A shortest losing game",
        "Missed block",
        "no legal move in 1 position",
        ".o./x.x/.o.",
    ] {
        assert!(report.contains(part), "no {part:?} in: {report}");
    }
    assert!(!report.contains('\x1b') && !report.contains(" --"));
}

#[test]
fn debugging_output_is_tolerated_and_noted() {
    if lacks_python() {
        return;
    }
    let shell = "while read line; do echo \"got $line\"; it=${line%%.*}; it=${it//\\//}; echo $((${#it} + 1)); done";
    let rows = grade(
        &class_of(&[
            ("quiet.py", &program("pass")),
            ("function.py", &function("print(5)")),
            ("program.py", &program("print(5, flush=True)")),
            ("shell.sh", shell),
        ]),
        &["--as", "o"],
    );

    assert_eq!(note(&rows["quiet.py"]), "");
    for name in ["function.py", "program.py", "shell.sh"] {
        assert_eq!(rows[name]["optimal"], rows["quiet.py"]["optimal"], "{name}");
        assert!(note(&rows[name]).contains("debugging output"), "{name}");
    }
}

#[test]
fn every_bot_gets_a_row_and_its_name_stays_text() {
    if lacks_python() {
        return;
    }
    let class = class_of(&[
        ("=1+1.py", "def best_move(board) oops"),
        ("dead.py", "import sys\nsys.stdin.readline()\n1 / 0\n"),
        ("source.cpp", "int main() {}"),
        ("empty/notes.txt", ""),
        ("notes.txt", "not a bot"),
    ]);
    let rows = grade(&class, &[]);

    assert_eq!(rows.len(), 4);
    for row in rows.values() {
        let marks = [&row["unbeatable"], &row["optimal"], &row["as_o"]["optimal"]];
        assert_eq!(marks, [&Value::Null; 3], "{row}");
    }
    assert!(note(&rows["=1+1.py"]).contains("SyntaxError"));
    assert!(note(&rows["dead.py"]).contains("ZeroDivisionError"));
    assert!(note(&rows["source.cpp"]).contains("compile"));

    let gradebook = String::from_utf8(class.read("marks/gradebook.csv")).unwrap();
    assert_eq!(gradebook.lines().count(), 5);
    assert!(gradebook.contains("\n'=1+1.py,,,,,,true,"), "{gradebook}");
}

#[test]
fn a_slow_bot_gets_partial_marks_for_what_it_was_asked() {
    if lacks_python() {
        return;
    }
    let class = class_of(&[("slow.py", &function("__import__('time').sleep(0.01)"))]);
    let row = &grade(&class, &["--time-limit", "1"])["slow.py"];

    assert_eq!(json!([row["partial"], row["failed"]]), json!([true, 0]));
    assert!(
        (1..4520).contains(&row["positions"].as_u64().unwrap()),
        "{row}"
    );
    assert!(note(row).starts_with("Partial"));
}

#[test]
fn a_failure_in_its_own_games_is_no_proof() {
    if lacks_python() {
        return;
    }
    let table = Sandbox::new().run(&["export", "--ongoing"]).stdout;
    let perfect = "import csv
BEST = {it['position'].replace('/', ''): int(it['sharp'].split()[0]) for it in csv.DictReader(open('table.csv'))}
def best_move(board):
    FAULT
    return BEST[''.join(board).lower().replace(' ', '.')] - 1
";

    let class = class_of(&[
        ("ada/table.csv", &table),
        ("ada/bot.py", &perfect.replace("FAULT", "pass")),
        ("bo/work/table.csv", &table),
        (
            "bo/work/mine.py",
            &perfect.replace("FAULT", "assert board.count(' ') > 1"),
        ),
    ]);
    let rows = grade(&class, &[]);
    let (sound, faulty) = (&rows["ada/bot.py"], &rows["bo/work/mine.py"]);

    assert_eq!(
        json!([sound["unbeatable"], sound["sharp"]]),
        json!([true, 4520])
    );
    assert_eq!(
        json!([faulty["unbeatable"], faulty["failed"], faulty["optimal"]]),
        json!([false, 222, 4298])
    );
    assert_eq!(
        grade(&class, &["--as", "o"])["bo/work/mine.py"]["unbeatable"],
        true
    );
}

#[test]
#[cfg(target_os = "linux")]
fn one_bot_cannot_spoil_anothers_marks() {
    if lacks_python() {
        return;
    }
    let vandal = format!(
        "import os\nfor name in os.listdir(): os.remove(name)\n{}",
        function("pass")
    );
    let class = class_of(&[
        ("a-vandal.py", &vandal),
        ("greedy.py", &function("ONCE bytearray(400 << 20)")),
        ("random.py", &function("pass")),
        (
            "zoe.py",
            &format!("from random import choice\n{}", function("choice([1])")),
        ),
    ]);
    let rows = grade(&class, &["--as", "x", "--memory", "200"]);

    assert_eq!(rows["zoe.py"]["failed"], 0);
    assert!(
        note(&rows["greedy.py"]).contains("MemoryError"),
        "{}",
        rows["greedy.py"]
    );
    assert_eq!(std::fs::read_dir(class.path("class")).unwrap().count(), 4);
}

#[test]
fn bad_folders_and_boards_are_refused_before_any_work() {
    let class = class_of(&[("bot.sh", "exit"), ("only/notes.txt", "")]);
    let run = |args: &[&str]| class.run(&[&["grade", "--out", "marks"], args].concat());

    run(&["nowhere"]).expect_refusal(&["cannot mark nowhere"]);
    run(&["class/only"]).expect_refusal(&["holds no bot"]);
    run(&["class", "--size", "4x4"]).expect_refusal(&["12 cells"]);

    class.write("marks/gradebook.csv", "name,mark\n");
    run(&["class"]).expect_refusal(&["--force"]);
    assert_eq!(class.read("marks/gradebook.csv"), b"name,mark\n");
}
