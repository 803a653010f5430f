use std::path::Path;
use std::time::Duration;

use dooz::arena::{Contest, MatchSettings, loader::Loader};
use dooz::formats::store::{built_in, built_in_named};
use dooz::game::{Board, Cells, Position};
use dooz::limits::Limits;
use dooz::player::{Player, PlayerError};
use dooz::proof::{Claim, prove};
use dooz::solve::Oracle;
use dooz::train::{Log, Model, Recipe};

use super::naive::{all_positions, board, shortest_failure};
use super::training::{assert_sharp_everywhere, assert_unbeatable};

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
            let scores = model.scores(&(*position).into()).unwrap();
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

/// A model that promises the prover nothing about itself.
struct Opaque(Model);

impl Player for Opaque {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.0.choices(position)
    }
}

#[test]
#[ignore = "long: run it with --release"]
fn every_proof_holds_when_nothing_is_assumed_of_the_net() {
    let limits = Limits::default()
        .with_time(Duration::MAX)
        .with_megabytes(4000);

    for board in [
        board(4, 4, 3),
        board(4, 4, 4),
        board(4, 5, 4),
        board(5, 5, 4),
        board(6, 6, 4),
    ] {
        let model = built_in(board).unwrap();
        assert_unbeatable(&model);

        let proof = prove(&Opaque(model), board, &limits, |_| {}).unwrap();
        assert_eq!(proof.refutation(), None, "{board}");
        println!(
            "{board}: {:?}, in {} positions",
            proof.claim, proof.positions
        );
    }
}

#[test]
#[ignore = "long: run it with --release"]
fn a_plain_search_of_every_game_agrees() {
    for board in [
        board(4, 4, 3),
        board(4, 4, 4),
        board(4, 5, 4),
        board(6, 6, 4),
    ] {
        let claim = Claim::for_board(board, &mut Oracle::default()).unwrap();
        assert_eq!(
            shortest_failure(&built_in(board).unwrap(), board, claim),
            None,
            "{board}"
        );
    }
}

#[test]
fn the_five_in_a_row_net_beats_the_rules() {
    let (loader, names) = (
        Loader::new(Default::default()),
        ["8x8-k5", "rules"].map(|it| it.parse().unwrap()),
    );
    let settings = MatchSettings {
        games: 100,
        ..MatchSettings::default()
    };
    let mut contest = Contest::new(&loader, &names, board(8, 8, 5).into(), settings).unwrap();

    assert!(contest.play([0, 1], |_| {}).unwrap().overall.points() >= 0.75);
}

#[test]
fn each_has_its_recipe_log_and_curve_and_is_small() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));

    for entry in root.join("models").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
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
