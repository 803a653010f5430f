use std::path::Path;

use dooz::game::Board;
use dooz::player::Rules;
use dooz::proof::Claim;
use dooz::solve::Oracle;
use dooz::store::{built_in, built_in_named, built_in_names};
use dooz::train::{Log, Recipe};
use dooz::verify::Match;

use crate::naive::{all_positions, board, shortest_failure};
use crate::training::{assert_sharp_everywhere, assert_unbeatable};

#[test]
fn both_nine_input_nets_are_sharp_with_a_safe_margin() {
    let mut oracle = Oracle::default();

    for name in ["3x3-k3", "3x3-k3-small"] {
        let model = built_in_named(name).unwrap();
        assert_sharp_everywhere(&model);

        for position in all_positions(Board::classic())
            .iter()
            .filter(|position| !position.is_over())
        {
            let sharp = oracle.verdict(position).unwrap().sharp().unwrap();
            let scores = model.scores(position).unwrap();
            let top = |is_sharp| {
                let scores = scores
                    .iter()
                    .filter(|score| sharp.contains(score.cell) == is_sharp);
                scores
                    .map(|score| score.total)
                    .fold(f32::NEG_INFINITY, f32::max)
            };
            assert!(top(true) - top(false) > 0.009, "{name} {position:?}");
        }
    }
    assert!(built_in_named("3x3-k3-small").unwrap().parameters() <= 34);
}

#[test]
fn the_larger_nets_are_proved() {
    for board in [
        board(4, 4, 3),
        board(4, 4, 4),
        board(4, 5, 4),
        board(6, 6, 4),
    ] {
        assert_unbeatable(&built_in(board).unwrap());
    }
}

#[test]
#[ignore = "long: run it with --release"]
fn every_proof_holds_without_the_provers_shortcuts() {
    for board in [
        board(4, 4, 3),
        board(4, 4, 4),
        board(4, 5, 4),
        board(6, 6, 4),
        board(5, 5, 4),
    ] {
        let model = built_in(board).unwrap();
        let claim = Claim::for_board(board, &mut Oracle::default()).unwrap();

        assert_unbeatable(&model);
        assert_eq!(shortest_failure(&model, board, claim), None, "{board}");
    }
}

#[test]
fn the_five_in_a_row_net_beats_the_rules() {
    let net = built_in(board(8, 8, 5)).unwrap();
    let tally = Match::new(net.board(), 100)
        .play(&net, &Rules::new(), |_| {})
        .unwrap();

    assert!(tally.overall().points() >= 0.75);
}

#[test]
fn each_has_its_recipe_log_and_curve_and_is_small() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));

    for name in built_in_names() {
        let model = built_in_named(name).unwrap();
        let file = |folder: &str, extension| root.join(folder).join(format!("{name}.{extension}"));
        let text = |extension| std::fs::read_to_string(file("training", extension)).unwrap();

        assert_eq!(
            &Recipe::from_toml(&text("toml")).unwrap(),
            model.recipe(),
            "{name}"
        );
        assert_eq!(
            text("csv").replace('\r', ""),
            Log::to_csv(&[model.log()]),
            "{name}"
        );
        assert!(text("svg").contains("<svg"), "{name}");
        assert!(
            file("models", "dooz").metadata().unwrap().len() <= 200_000,
            "{name}"
        );
    }
}
