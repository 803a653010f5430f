//! `dooz analyze --top`, and renju's forbidden cells.

use dooz::analysis::Analyst;
use dooz::arena::loader::Loader;
use dooz::game::{self, Board, Distinct, Outcome, State, Variant};
use dooz::limits::{Limits, Stop};
use dooz::solve::Oracle;
use serde_json::{Value, json};

use super::analyze::analyze_file;
use crate::common::{Run, dooz, opposite};

/// X has an open three, h8 to j8.
const THREE: &str = "h8h9i8i9j8 --size 15x15";

fn analyze(args: &str) -> Run {
    dooz(&Vec::from_iter(
        ["analyze"].into_iter().chain(args.split(' ')),
    ))
}

fn answer(args: &str) -> Value {
    analyze(&format!("{args} --json --time-limit 600"))
        .expect_code(0)
        .json()
}

fn column(moves: &Value, field: &str) -> Value {
    moves
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[field].clone())
        .collect()
}

fn analyst(top: usize, limits: Limits) -> Analyst {
    let mut analyst = Analyst::new(None, Loader::new(limits));
    analyst.top = top;
    analyst
}

#[test]
fn on_3x3_every_move_has_its_value_and_a_line_that_ends_so() {
    let (mut analyst, mut oracle) = (analyst(9, Limits::default()), Oracle::default());

    for position in game::all_positions(Board::classic(), Distinct::Classes) {
        let found = analyst
            .analyze(&position.into())
            .unwrap()
            .comparison
            .unwrap();
        let moves = &found.candidates;

        assert_eq!(moves.len(), position.legal_moves().len());
        assert!(moves.is_sorted_by(|a, b| a.standing.value >= b.standing.value));

        let sharp = oracle.verdict(&position).unwrap().sharp().unwrap();
        assert!(
            moves
                .iter()
                .take(sharp.len())
                .all(|it| sharp.contains(it.cell))
        );

        for it in moves {
            let value = opposite(oracle.value(&position.play(it.cell)).unwrap());
            let end = it.line.iter().fold(position, |end, &cell| end.play(cell));
            let points = match end.outcome().unwrap() {
                Outcome::Win(side) => f64::from(side == position.to_move()),
                Outcome::Draw => 0.5,
            };

            assert_eq!((it.standing.value, it.line[0]), (Some(value), it.cell));
            assert_eq!(it.standing.win_chance, Some(points));
        }
    }
}

#[test]
fn a_small_board_lists_the_defences_to_a_win_or_a_fork() {
    let block = answer("xx./.o./... --top 1");
    assert_eq!(
        block["candidates"],
        json!([{ "move": 3, "value": "draw", "win_chance": 0.5, "line": [3, 7, 4, 6, 8, 9] }])
    );
    assert_eq!(block["threat"]["line"], json!([3]));
    assert_eq!(column(&block["threat"]["losing"], "line")[0][1], 3);

    let fork = answer("x../.o./..x --top 1");
    assert_eq!(
        column(&fork["threat"]["defences"], "move"),
        json!([2, 4, 6, 8])
    );
    assert_eq!(column(&fork["threat"]["losing"], "move"), json!([3, 7]));

    assert_eq!(answer(".../.../... --top 1")["threat"], Value::Null);
    assert_eq!(answer("ooo/xx./... --top 2")["candidates"], json!([]));
}

#[test]
fn early_in_a_game_the_quickest_win_is_first_and_its_line_is_whole() {
    let found = answer("..../.x../..../...o -k 3 --top 2");
    let first = &found["candidates"][0];

    assert_eq!(column(&found["candidates"], "value"), json!(["win", "win"]));
    assert!(found["sharp"].as_array().unwrap().contains(&first["move"]));
    assert_eq!(first["line"].as_array().unwrap().len(), 3);
}

#[test]
fn the_engines_first_candidate_is_its_move() {
    let found = answer("h8i9j8 --size 15x15 --player engine:500n --top 3");
    let first = &found["candidates"][0];

    assert_eq!(
        column(&found["candidates"], "value"),
        json!([null, null, null])
    );
    for field in ["move", "win_chance", "line"] {
        assert_eq!(found[field], first[field]);
    }
    assert_eq!(found["threat"], Value::Null);

    let by_default = answer("h8i9j8 --size 15x15 --top 2 --move-time 0.01");
    assert_eq!(by_default["move"], by_default["candidates"][0]["move"]);
}

#[test]
fn against_a_three_every_move_holds_or_loses() {
    let args = format!("{THREE} --player engine:500n --top 1");
    let threat = &answer(&args)["threat"];

    let [defences, losing] = ["defences", "losing"].map(|it| threat[it].as_array().unwrap());
    let has_hope = |it: &Value| it["win_chance"].as_f64().unwrap() >= 0.05;

    assert!(defences.iter().all(has_hope) && !losing.iter().any(has_hope));
    assert_eq!(defences.len() + losing.len(), 220);

    let open = defences
        .iter()
        .chain(losing)
        .filter(|it| it["value"] != "loss");
    let mut blocks = Vec::from_iter(open.map(|it| it["move"].as_u64().unwrap()));
    blocks.sort_unstable();
    assert_eq!(blocks, [112, 116]);

    let text = analyze(&args).stdout;
    assert!(
        text.contains("X wins by g8 f8 k8") && text.contains("any other   loss  then g8 f8 k8")
    );
}

#[test]
fn the_prover_settles_what_the_engine_only_expects() {
    // X's two open twos meet, and no win is by fours alone.
    let found = answer("h8a1i8o1j9a15j10o15 --size 15x15 --player engine:2000n --top 2");

    assert_eq!(found["value"], "win");
    assert_eq!(column(&found["candidates"], "value"), json!(["win", "win"]));
}

#[test]
fn in_a_position_that_is_proved_lost_nothing_is_said_to_hold() {
    let found = answer("h8g8i8a1j8o1k9a15k10 --size 15x15 --player engine:1n --top 1");

    assert_eq!(found["value"], "loss");
    assert_eq!(found["threat"]["defences"], json!([]));
    assert_eq!(
        column(&found["threat"]["losing"], "value"),
        json!(vec!["loss"; 216])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_an_endless_search_with_its_answer() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    // The player is started once Ctrl-C is caught, and it never answers.
    let sandbox = crate::common::Sandbox::new();
    let player = "exec:sh -c 'touch started; cat > /dev/null'";
    let args = [
        "analyze",
        "h8i9",
        "--size",
        "15x15",
        "--top",
        "3",
        "--infinite",
        "--json",
        "--player",
        player,
    ];
    let mut child = sandbox
        .command(&args)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();

    while !sandbox.path("started").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(found["candidates"].as_array().unwrap().len(), 3);
}

#[test]
fn a_stop_leaves_what_was_found() {
    let stop = Stop::default();
    let limits = Limits::default().with_stop(stop.clone());
    let mut loader = Loader::new(limits);
    loader.move_time = Some(std::time::Duration::from_secs(1000));

    let mut analyst = Analyst::new(None, loader);
    analyst.top = 3;
    let state = State::from_moves(Variant::GOMOKU, "h8 i9").unwrap();
    let analysis = analyst.analyze_aloud(&state, &|_| stop.request()).unwrap();

    let found = analysis.comparison.unwrap();
    assert!(found.candidates.len() == 3 && found.depth > Some(0));
}

#[test]
fn a_file_has_columns_for_each_candidate() {
    let file = "xx./.o./...\nxxx/oo./...\nxox/xoo/ox.\n";
    let csv = analyze_file(file, &["--top", "2", "--format", "csv"]).expect_code(0);
    let rows = csv
        .stdout
        .lines()
        .map(|row| row.splitn(10, ',').last().unwrap());

    assert_eq!(
        Vec::from_iter(rows),
        [
            "move_1,win_chance_1,value_1,line_1,move_2,win_chance_2,value_2,line_2,threat,defences,label",
            "3,0.500,draw,3 7 4 6 8 9,4,0.000,loss,4 3,3,3,",
            ",,,,,,,,,,",
            "9,0.500,draw,9,,,,,,,",
        ]
    );

    let rows = analyze_file(file, &["--top", "2", "--json"]).json_lines();
    assert_eq!(column(&rows[0]["candidates"], "move"), json!([3, 4]));
    assert_eq!(rows[2]["line"], 3);
}

#[test]
fn renju_has_its_forbidden_cells_and_their_reasons() {
    let game = "f8a1g8a3h9a5h10a7 --size 15x15";
    let found = answer(&format!("{game} --rule renju --player engine:1n --top 225"));

    assert_eq!(
        (&found["forbidden"], &found["fouls"]),
        (&json!([113]), &json!(["double_three"]))
    );
    assert_eq!(found["candidates"].as_array().unwrap().len(), 225 - 8 - 1);

    let text = analyze(&format!("{game} --rule renju")).stdout;
    assert!(text.contains("h8") && text.contains("two threes"), "{text}");

    let csv = analyze(&format!("{game} --rule renju --format csv")).stdout;
    assert!(csv.contains(",forbidden,") && csv.ends_with(",113,\n"));

    assert_eq!(
        answer(&format!("{THREE} --rule renju"))["forbidden"],
        json!([])
    );
    assert_eq!(answer(game).get("forbidden"), None);
}

#[test]
fn bad_flags_are_refused_by_name() {
    for flags in ["--top 0", "--top 401", "--top many", "--infinite"] {
        analyze(&format!("x../.../... {flags}")).expect_refusal(&["--top"]);
    }
    analyze("--file - --top 1 --infinite").expect_refusal(&["--infinite", "--file"]);
}
