//! `dooz review`.

use dooz::draw::{Format, board::picture};
use dooz::game::Record;
use serde_json::json;

use super::IGNORED_THREE;
use super::renju::renju;
use crate::common::{Run, Sandbox, dooz};

fn run(sandbox: &Sandbox, command: &str) -> Run {
    sandbox.run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn json_has_one_object_for_each_move() {
    let moves = dooz(&["review", "1 5 2 3 4 7", "--json"])
        .expect_code(0)
        .json_lines();

    assert_eq!(moves.len(), 6);
    assert_eq!(
        moves[4],
        json!({
            "board": "3x3 k3", "set": false, "number": 5, "side": "x", "played": 4, "best": 7,
            "win_chance": 0.0, "value": "loss", "win_chance_before": 0.5, "value_before": "draw",
            "mistake": true, "missed_win": false, "allowed_win": true, "decisive": true,
            "foul": null, "line": [7], "best_line": [7, 4, 6, 8, 9],
        })
    );
}

#[test]
fn the_text_ends_with_the_move_that_decided_the_game() {
    let run = Sandbox::new()
        .run_with_input(&["review", "-"], "a1b2b1c1a2a3")
        .expect_code(0);

    assert!(run.stdout.ends_with(
        "O won with move 6. Mistakes: 1 by X, 0 by O.\n\
         Move 5, X's 4, decided the game: allowed a forced win (proved); better was 7.\n"
    ));
    assert!(!run.stdout.contains('~'));
}

#[test]
fn a_matchs_games_are_reviewed_from_either_file() {
    let sandbox = Sandbox::new();

    let reviews = [("g.sgf", ""), ("g.csv", " --size 3x4 -k 3")].map(|(file, board)| {
        let games = "match rules random --size 3x4 --games 3 --seed 1 --save";
        run(&sandbox, &format!("{games} {file}")).expect_code(0);

        let first = run(&sandbox, &format!("review {file}{board}")).expect_code(0);
        assert!(first.stderr.contains("first of 3 games; --game N"));
        run(&sandbox, &format!("review {file}{board} --game 4")).expect_refusal(&["1 to 3"]);
        run(&sandbox, &format!("review {file}{board} --game 2"))
            .expect_code(0)
            .stdout
    });

    assert_eq!(reviews[0], reviews[1]);
    assert!(reviews[0].starts_with("X: random against O: rules, on 3x4 k3"));
}

#[test]
fn estimates_are_labelled_and_what_is_out_of_reach_is_said() {
    let large = dooz(&[
        "review",
        IGNORED_THREE,
        "--size",
        "15",
        "--move-time",
        "0.01",
    ]);
    assert!(
        large
            .expect_code(0)
            .stdout
            .contains("is an estimate, by the engine")
    );

    let hard = run(
        &Sandbox::new(),
        "review a1 --size 5x6 -k 4 --move-time 0.00001",
    )
    .expect_code(3);
    assert!(
        hard.stdout.contains("up to number 1 are undecided") && hard.stderr.contains("--move-time")
    );
}

#[test]
fn the_picture_keeps_names_as_text_and_replaces_no_foreign_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.sgf", "(;SZ[3]PB[<b>&\u{1b}];B[bb];W[ba];B[aa])");
    sandbox.write("mine.png", "mine");

    let shown = run(&sandbox, "review g.sgf --out g.svg").expect_code(0);
    let svg = String::from_utf8(sandbox.read("g.svg")).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && svg.contains("Move 2, O"));
    assert!(!svg.contains('\u{1b}') && !shown.stdout.contains('\u{1b}'));

    run(&sandbox, "review g.sgf --out mine.png").expect_refusal(&["--force"]);
    assert_eq!(sandbox.read("mine.png"), b"mine");
    run(&sandbox, "review g.sgf --out mine.png --force").expect_code(0);
    assert!(sandbox.read("mine.png").starts_with(b"\x89PNG"));
}

#[test]
fn what_is_no_game_is_refused_with_its_mend() {
    dooz(&["review", "lost.sgf"]).expect_refusal(&["cannot read lost.sgf"]);
    dooz(&["review", "h8i9"]).expect_refusal(&["move 1", "--size"]);
    dooz(&["review", "xo./.x./..."]).expect_refusal(&["dooz analyze"]);
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let review = |threads| {
        let command =
            format!("review h8i9j8i8i7j9 --size 15 --nodes 500 --json --threads {threads}");
        run(&Sandbox::new(), &command).expect_code(0).stdout
    };
    assert_eq!(review(1), review(4));
}

#[test]
fn set_stones_and_a_forfeit_are_shown() {
    let sandbox = Sandbox::new();
    let moves = "8,8,0\n1,1,0\n9,8,0\n3,1,500\n10,8,500\n";
    sandbox.write(
        "g.psq",
        format!("Piskvorky 15x15, 11:11, 0\n{moves}a.zip\nb.zip\n-1\n2,Standard1\n"),
    );

    let text = run(&sandbox, "review g.psq --nodes 500")
        .expect_code(0)
        .stdout;
    assert!(text.contains("X won by forfeit after move 5."), "{text}");

    for made in run(&sandbox, "review g.psq --nodes 500 --json").json_lines() {
        let is_set = made["number"].as_u64() <= Some(3);

        assert_eq!(
            (&made["set"], &made["board"]),
            (&json!(is_set), &json!("15x15 k5 standard"))
        );
        assert!(!is_set || made["mistake"] == false && made["best"].is_null());
    }
}

#[test]
fn a_record_that_names_no_rule_is_told_which_was_assumed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.csv",
        "x,o,result,opening,moves\na,b,x,0,1 10 2 11 3 12 4 13 5\n",
    );

    let old = run(&sandbox, "review old.csv --size 9 --nodes 100").expect_code(0);
    assert!(
        old.stdout
            .starts_with("X: a against O: b, on 9x9 k5 freestyle")
    );
    assert!(old.stderr.contains("freestyle") && old.stderr.contains("--rule"));
}

#[test]
fn a_second_picture_keeps_the_first() {
    let sandbox = Sandbox::new();
    run(&sandbox, "review b2a1 --out g.svg").expect_code(0);
    let first = sandbox.read("g.svg");

    let second = run(&sandbox, "review b2b1 --out g.svg").expect_code(0);
    assert!(second.stderr.contains("is kept as"));
    assert_eq!(sandbox.read("dooz-earlier/g-1.svg"), first);
}

#[test]
fn a_mistake_is_shown_and_saved_with_its_lines() {
    let sandbox = Sandbox::new();
    let shown = run(&sandbox, "review a1b2b1c1a2a3 --save notes.sgf").expect_code(0);
    assert!(
        shown
            .stdout
            .contains("better was 7\n        O then wins: 7.\n")
    );

    // The game comes first at each branch, then the punishment, then the better move.
    let sgf = String::from_utf8(sandbox.read("notes.sgf")).unwrap();
    let bare = without_comments(&sgf);
    assert!(
        bare.ends_with(
            ";W[ca](;B[ab]BM[2](;W[ac])(;W[ac]))(;B[ac]TE[1];W[ab];B[cb];W[bc];B[cc]))\n"
        ),
        "{bare}"
    );
    assert!(sgf.contains("allowed a forced win (proved); better was a3. It decided the game.]"));

    sandbox.write("mine.sgf", "(;SZ[3];B[aa])");
    run(&sandbox, "review mine.sgf --save mine.sgf").expect_refusal(&["--force"]);
    run(&sandbox, "review mine.sgf --save notes.sgf").expect_code(0);
}

fn without_comments(sgf: &str) -> String {
    let mut parts = sgf.split("C[");
    let first = parts.next().unwrap_or_default().to_owned();
    first + &String::from_iter(parts.map(|part| part.split_once(']').unwrap().1))
}

#[test]
fn every_game_is_reviewed_and_a_bad_one_spoils_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("g.txt", "5 2 1 9\n5 5 1\n1 5 2 3 4 7\n");

    let all = run(
        &sandbox,
        "review g.txt --all --json --save all.sgf --out g.svg",
    );
    let all = all.expect_code(2);
    assert!(all.stderr.contains("g.txt: game 2: move 2"));

    let mut expected = Vec::new();
    for game in [1, 3] {
        for mut made in run(&sandbox, &format!("review g.txt --game {game} --json")).json_lines() {
            made["game"] = json!(game);
            expected.push(made);
        }
        assert!(!sandbox.read(&format!("g-{game}.svg")).is_empty());
    }
    assert_eq!(all.json_lines(), expected);

    let again = run(&sandbox, "review all.sgf --all").expect_code(0);
    assert!(again.stdout.contains("\nGame 2 of 2\n"));

    sandbox.write("many.txt", "5 2 1 9\n".repeat(1001));
    run(&sandbox, "review many.txt --all").expect_refusal(&["limit of 1000"]);
}

#[test]
fn a_picture_marks_the_deciding_move_and_the_forbidden_cells() {
    let svg = |game: &Record| String::from_utf8(picture(game, &[], Format::Svg).unwrap()).unwrap();
    let reds = |moves: &str| svg(&renju(moves)).matches("#d53c14").count();

    assert_eq!(reds("f8 a1 g8 c1 h6 e1"), 0);
    assert_eq!(reds("f8 a1 g8 c1 h6 e1 h7 g1"), 2);

    let sandbox = Sandbox::new();
    let purples = |moves: &str| {
        run(&sandbox, &format!("review {moves} --out g.svg")).expect_code(0);
        String::from_utf8(sandbox.read("g.svg"))
            .unwrap()
            .matches("#7828be")
            .count()
    };
    // The frame on the board, and the line and its label in the chart.
    assert_eq!([purples("b2a1"), purples("b2b1")], [0, 3]);
}
