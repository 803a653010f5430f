//! Resigning, renju and swap2 in `play`.

use serde_json::{Value, json};

use super::{assert_holds, events, play, play_in};
use crate::common::{Run, Sandbox};

/// X is to move, and h8 would make two threes.
const RENJU: &str = "rules --size 15x15 --rule renju --seed 1 --from h7o1h6a1g8a15f8o15";

fn saved(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("g.sgf")).unwrap()
}

fn fields(run: &Run, event: &str, field: &str) -> Value {
    events(run, event)
        .iter()
        .map(|it| it[field].clone())
        .collect()
}

#[test]
fn a_resignation_loses_and_is_saved() {
    let sandbox = Sandbox::new();
    let run = play_in(&sandbox, "--save g.sgf --json", "5,resign,swap,resign,n").expect_code(0);

    assert_eq!(fields(&run, "end", "result"), json!(["o", "x"]));
    assert_eq!(events(&run, "end")[0]["forfeit"], "it resigned");
    assert_eq!(events(&run, "end")[1]["score"]["opponent"], 2);
    assert_holds(&saved(&sandbox), &["RE[W+R]", "RE[B+R]"]);
    assert_holds(&play("", "resign").stdout, &["You resign. O wins."]);
}

#[test]
fn undo_takes_back_a_resignation_and_no_move() {
    let sandbox = Sandbox::new();
    let run = play_in(&sandbox, "--save g.sgf --json", "5,resign,undo");

    assert_eq!(
        events(&run, "undo")[0]["position"],
        events(&run, "end")[0]["position"]
    );
    assert_holds(&saved(&sandbox), &["RE[Void]", ";B[bb];W["]);
}

#[test]
fn a_forbidden_cell_is_shown_and_refused_with_its_reason() {
    let run = play(RENJU, "h8");
    let shown = ["X  X  ! ", "! h8 is forbidden: it makes two threes."];

    assert_holds(&run.stdout, &shown);
    assert_holds(
        &run.stdout,
        &["Sorry, cell h8 is forbidden: it makes two threes."],
    );

    let run = play(&format!("{RENJU} --json --advice-time 0.01"), "h8,hint");
    assert_eq!(fields(&run, "prompt", "forbidden")[1], json!([113]));
    assert!(events(&run, "move").is_empty());
    assert!(
        events(&run, "hint")[0]["moves"][0]
            .as_u64()
            .is_some_and(|it| it != 113)
    );
}

#[test]
fn under_renju_a_pass_is_played_saved_and_taken_back() {
    let sandbox = Sandbox::new();
    let run = play_in(
        &sandbox,
        &format!("{RENJU} --save g.sgf --json"),
        "pass,pass,undo,quit",
    );

    assert_eq!(fields(&run, "move", "side"), json!(["x", "o", "x", "o"]));
    assert_eq!(
        events(&run, "undo")[0]["position"],
        events(&run, "move")[1]["position"]
    );
    assert_eq!(events(&run, "end")[0]["moves"][8], Value::Null);
    assert_eq!(saved(&sandbox).matches(";B[]").count(), 1);

    assert_holds(&play("", "pass").stdout, &["only renju lets you pass"]);
}

#[test]
fn the_engine_takes_the_better_side_of_a_persons_offer() {
    let sandbox = Sandbox::new();
    let lines = "h8,h8 a1 h8,x,h8a1i8,undo,a1 h8 o15,quit";
    let run = play_in(&sandbox, "engine:100n --swap2 --save g.sgf --json", lines).expect_code(0);

    assert_holds(
        &fields(&run, "refused", "message").to_string(),
        &["3 stones, and not 1", r#"move 3, \"h8\""#],
    );
    assert_eq!(fields(&run, "swap2", "you"), json!([null, "o", null, "x"]));
    assert_holds(
        &saved(&sandbox),
        &[
            "PB[you]",
            "swap2",
            "opening moves: 3",
            ";B[aa];W[hh];B[oo];W[",
        ],
    );
}

#[test]
fn a_person_answers_an_offer_in_each_way() {
    let terms = "rules --size 9x9 --swap2 --as o --seed 1 --advice-time 0.01 --json";
    let offer = events(&play(terms, ""), "swap2")[0]["stones"].clone();
    let mut free = (1..).filter(|&cell| !offer.as_array().unwrap().contains(&json!(cell)));
    let [one, two] = [(); 2].map(|()| free.next().unwrap());

    let run = play(
        terms,
        &format!("hint,x,undo,o,undo,{one},undo,undo,{one} {two}"),
    );
    let sides = fields(&run, "swap2", "you");
    assert_eq!(
        sides.as_array().unwrap()[..5],
        [json!(null), json!("x"), json!("o"), json!("o"), json!(null)]
    );

    // O moves next, whoever has it.
    assert_eq!(events(&run, "move")[0]["by"], "opponent");
    assert_eq!(events(&run, "swap2")[5]["by"], "opponent");
    assert_eq!(
        (events(&run, "hint").len(), events(&run, "refused").len()),
        (1, 0)
    );
}

#[test]
fn a_rematch_opens_by_swap2_again_and_swap_changes_the_roles() {
    let run = play("random --size 9x9 --swap2 --json", "resign,y,resign,swap");
    let prompts = ["offer", "rematch", "offer", "rematch", "choose_or_add"];

    assert_eq!(fields(&run, "prompt", "for"), json!(prompts));
    play_in(&Sandbox::new(), "rules --swap2", "").expect_refusal(&["not for 3x3 k3"]);
}
