use crate::common::{Sandbox, dooz};

/// X wins by two open threes at once.
const TWO_TWOS: &str = "h8a1i8o1j9a15j10o15";

#[test]
fn it_gives_the_value_a_move_and_the_nodes() {
    let answer = dooz(&["solve", "o../xxo/.x.", "--json"])
        .expect_code(0)
        .json();
    assert_eq!(
        (&answer["value"], &answer["move"]),
        (&"draw".into(), &2.into())
    );
    assert!(answer["nodes"].as_u64().unwrap() > 0);

    let run = dooz(&["solve", "--size", "4x4"]).expect_code(0);
    assert!(run.stdout.contains("4x4 k3: a win for X"), "{}", run.stdout);
}

#[test]
fn a_finished_game_has_no_value_or_move() {
    let answer = dooz(&["solve", "xxx/oo./...", "--json"])
        .expect_code(0)
        .json();
    assert!(answer["value"].is_null() && answer["move"].is_null());
}

#[test]
fn past_the_time_limit_it_is_undecided() {
    let run = dooz(&[
        "solve",
        "--size",
        "8x8",
        "-k",
        "5",
        "--time-limit",
        "0.1",
        "--json",
    ]);

    assert!(run.json()["value"].is_null());
    assert!(run.expect_code(3).stderr.contains("--time-limit"));
}

#[test]
fn a_board_out_of_range_is_refused_with_the_limits() {
    dooz(&["solve", "--size", "21x21"]).expect_refusal(&["1 to 20"]);
    dooz(&["solve", "--size", "4x4", "-k", "5"]).expect_refusal(&["1 to 4"]);
    dooz(&["solve", "--size", "big"]).expect_refusal(&["ROWSxCOLS"]);
}

#[test]
fn a_forced_win_is_proved_and_its_proof_is_checked() {
    let sandbox = Sandbox::new();
    let solve = ["solve", TWO_TWOS, "--size", "15x15", "--json"];
    let run = sandbox.run(&[&solve[..], &["--proof", "win.txt"]].concat());

    let answer = run.expect_code(0).json();
    assert_eq!(answer["value"], "win");
    assert_eq!(answer["move"], answer["line"][0]);

    let check = |name| sandbox.run(&["solve", "--check", name, "--json"]);
    assert_eq!(check("win.txt").expect_code(0).json()["holds"], true);

    let proof = String::from_utf8(sandbox.read("win.txt")).unwrap();
    sandbox.write("cut.txt", proof.replace("\n2 ", "\n# "));
    assert_eq!(check("cut.txt").expect_code(1).json()["holds"], false);

    let run = sandbox.run(&["solve", "--check", "cut.txt"]).expect_code(1);
    assert!(run.stdout.contains("hold: at step 2"), "{}", run.stdout);

    sandbox.write("notes.txt", "mine");
    check("notes.txt").expect_refusal(&["no proof"]);
    check("missing.txt").expect_refusal(&["missing.txt"]);
    (sandbox.run(&["solve", "win.txt"])).expect_refusal(&["--check win.txt"]);
    (sandbox.run(&[&solve[..], &["--proof", "notes.txt"]].concat())).expect_refusal(&["--force"]);
    assert_eq!(sandbox.read("notes.txt"), b"mine");
}

#[test]
fn the_main_line_is_a_numbered_board() {
    let run = dooz(&["solve", "b1a2c1c2d1e2e1", "--size", "2x9"]).expect_code(0);

    for expected in [
        "1  1  X  X  X  X  2  .  .  . \n",
        "O has the odd numbers: a1 f1\n",
        "a loss for O",
    ] {
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
}

#[test]
fn without_a_forced_win_it_is_undecided_and_writes_no_proof() {
    let sandbox = Sandbox::new();

    for (flags, advice) in [
        ("--size 15x15 --time-limit 0.1", "--time-limit"),
        ("--size 20x20 --rule standard --memory 1", "--memory"),
        ("xoxoxoxo. --size 1x9", "no moves are left"),
        ("xoxo. --size 1x5 -k 5", "leave out --proof"),
    ] {
        let command = format!("solve {flags} --json --proof none.txt");
        let run = sandbox.run(&command.split(' ').collect::<Vec<_>>());

        assert!(run.json()["value"].is_null() && run.json()["move"].is_null());
        assert!(run.expect_code(3).stderr.contains(advice), "{flags}");
        assert!(!sandbox.path("none.txt").exists());
    }
}

#[test]
fn on_small_boards_only_five_in_a_row_has_proofs() {
    let sandbox = Sandbox::new();
    let prove = |position, k| sandbox.run(&["solve", position, "-k", k, "--proof", "proof.txt"]);

    prove("..xxx../o.o...o", "5").expect_code(0);
    (sandbox.run(&["solve", "--check", "proof.txt"])).expect_code(0);

    prove("xx./oo./...", "3").expect_refusal(&["five in a row", "leave it out"]);
    prove("xxxxx/oooo.", "5").expect_refusal(&["the game is over"]);
}

#[test]
fn analyze_knows_wins_and_losses_by_threes() {
    let value =
        |moves| dooz(&["analyze", moves, "--size", "15x15", "--json"]).json()["value"].clone();

    assert_eq!(value(TWO_TWOS), "win");
    assert_eq!(value("h8a1i8o1j9a15j10o15j8"), "loss");
    assert!(value("h8i9").is_null());
}

#[test]
fn a_puzzle_comes_from_a_file_or_a_pipe_and_every_answer_names_its_game() {
    let sandbox = Sandbox::new();
    let puzzle = "(;GM[4]SZ[15]RU[standard]AB[hh][ih][jh][bm][mm]AW[aa][ca]PL[B])";
    sandbox.write("p.sgf", puzzle);

    for args in [
        &["solve", "p.sgf", "--proof", "win.txt"][..],
        &["solve", "--check", "win.txt"],
        &["solve", "-"],
        &["analyze", "p.sgf"],
        &["analyze", "-"],
    ] {
        let run = sandbox.run_with_input(&[args, &["--json"]].concat(), puzzle);
        let answer = run.expect_code(0).json();

        assert_eq!(answer["value"], "win", "{args:?}");
        assert_eq!(answer["board"], "15x15 k5 standard", "{args:?}");
    }
}

#[test]
fn a_renju_puzzle_is_solved_by_fours_from_a_list_of_stones() {
    let sandbox = Sandbox::new();
    let stones = "Black: H8, I8, J9, J10, O13\r\nWhite: K9, L10, N12\r\nWhite to play\r\n";
    sandbox.write("p.txt", stones);
    let solve = |flags: &str| {
        let command = format!("solve p.txt --by fours {flags}");
        sandbox.run(&command.split(' ').collect::<Vec<_>>())
    };

    let run = solve("--rule renju --proof win.txt").expect_code(0);
    for expected in [
        "m11 wins by fours",
        "X may not block at j8, which would make two threes",
    ] {
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
    (sandbox.run(&["solve", "--check", "win.txt"])).expect_code(0);

    let won = solve("--rule renju --json").json();
    assert!(won["value"] == "win" && won["wins_by_fours"] == true);

    let run = solve("--rule standard --json").expect_code(3);
    assert!(run.json()["value"].is_null() && run.json()["wins_by_fours"] == false);
    assert!(run.stderr.contains("O has no win by fours"));

    // The drawing of a position with a forbidden cell is read back.
    let flags = ["--rule", "renju", "--to-move", "x", "--json"];
    let drawing = sandbox
        .run(&[
            "analyze",
            "x: h8 i8 j9 j10",
            "--rule",
            "renju",
            "--to-move",
            "x",
        ])
        .stdout;
    let again = sandbox.run_with_input(&[&["analyze", "-"][..], &flags].concat(), drawing.as_str());
    assert!(drawing.contains('!'), "{drawing}");
    assert_eq!(again.expect_code(0).json()["board"], "15x15 k5 renju");

    dooz(&["solve", "--by", "fours"]).expect_refusal(&["five in a row", "3x3"]);
    dooz(&["solve", "--by", "threes"]).expect_refusal(&["fours"]);
}

#[test]
fn a_second_proof_keeps_the_first() {
    let sandbox = Sandbox::new();
    let prove = |moves| sandbox.run(&["solve", moves, "--size", "15x15", "--proof", "win.txt"]);

    prove("h8a1i8o1j8a15").expect_code(0);
    let first = sandbox.read("win.txt");

    prove("h8a1h9o1h10a15").expect_code(0);
    assert_eq!(sandbox.read("dooz-earlier/win-1.txt"), first);
}
