use dooz::formats::store;
use dooz::game::{State, Variant};
use dooz::gomoku::{Engine, SearchLimits};
use dooz::limits::Limits;
use dooz::train::{Model, Trainer};
use proptest::prelude::*;

use super::words;
use crate::common::{Sandbox, seeded};

const SAVED: &[u8] = include_bytes!("../fixtures/version-2-gomoku.dooz");

#[test]
fn a_version_2_file_opens_whole_and_resumes() {
    let model = store::from_bytes(SAVED).unwrap();
    assert_eq!(
        (model.games(), model.board().to_string()),
        (9, "9x9 k5 standard".into())
    );
    assert_eq!(
        store::from_bytes(&store::to_bytes(&model).unwrap()).unwrap(),
        model
    );

    let mut recipe = model.recipe().clone();
    recipe.games = Some(12);
    let mut trainer = Trainer::resume(model.clone(), recipe, Limits::default()).unwrap();
    trainer.run().unwrap();
    assert_ne!(trainer.model().gomoku_net(), model.gomoku_net());
}

#[test]
fn a_net_from_before_the_relay_scores_as_it_did() {
    let model = store::from_bytes(SAVED).unwrap();
    let state = State::from_moves(Variant::GOMOKU, "h8 i9 j8 i8 i7 g9").unwrap();
    let scores = model.scores(&state).unwrap();

    for (name, before) in [("a1", 0.112_623), ("h9", 0.035_131), ("k9", -0.136_397)] {
        let is_named = |cell| state.board().coordinate(cell) == name;
        let score = scores.iter().find(|score| is_named(score.cell)).unwrap();
        assert!((score.total - before).abs() < 1e-5, "{name} {score:?}");
    }
    assert!((model.gomoku_net().unwrap().win_chance(&state) - 0.590_429).abs() < 1e-5);
}

#[test]
fn the_bytes_are_where_the_manual_says() {
    let model = store::from_bytes(SAVED).unwrap();
    let number = |at: usize| u64::from_le_bytes(SAVED[at..at + 8].try_into().unwrap()) as usize;

    assert_eq!(SAVED[8..12], [2, 0, 0, 0]);
    let games_at = 28 + number(20);
    assert_eq!(SAVED[28..games_at], *model.recipe().to_toml().as_bytes());
    assert_eq!((number(games_at), number(games_at + 8)), (9, 17_088));

    // Version 2 has nine matrices, of which none is wider than 64.
    let matrices = model.matrices();
    let rows = (matrices[..9].iter()).flat_map(|matrix| matrix.values.chunks(matrix.columns));
    let weights = rows.flat_map(|row| row.iter().take(64));
    let bytes: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();

    assert_eq!(bytes.len(), 4 * 17_088);
    assert!(SAVED[games_at + 16..].starts_with(&bytes));
}

#[test]
fn version_3_names_and_shapes_each_matrix() {
    let model = store::from_bytes(SAVED).unwrap();
    let saved = store::to_bytes(&model).unwrap();
    let recipe = model.recipe().to_toml();

    let mut matrices = model.matrices();
    matrices.retain(|matrix| matrix.values.iter().any(|&weight| weight != 0.0));

    let mut expected = (matrices.len() as u64).to_le_bytes().to_vec();
    for matrix in matrices {
        expected.extend((matrix.name.len() as u64).to_le_bytes());
        expected.extend(matrix.name.bytes());
        expected.extend(
            [matrix.rows, matrix.columns]
                .map(|it| (it as u32).to_le_bytes())
                .concat(),
        );
        expected.extend((matrix.values.len() as u64).to_le_bytes());
        expected.extend(matrix.values.iter().flat_map(|it| it.to_le_bytes()));
    }
    assert_eq!(saved[8..12], [3, 0, 0, 0]);
    assert!(saved[28 + recipe.len() + 8..].starts_with(&expected));

    // The first matrix's name, and then its rows.
    let name = 28 + recipe.len() + 24;
    for (at, cause) in [
        (name, "\"uhreats\" is out of place"),
        (name + 7, "as 145x32"),
        (name + 11, "as 144x33"),
    ] {
        let mut bytes = saved[..saved.len() - 4].to_vec();
        bytes[at] += 1;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

        let refusal = store::from_bytes(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn each_kind_of_model_keeps_its_version_and_plays_only_its_boards() {
    let small = store::built_in_named("8x8-k5").unwrap();
    let large = store::from_bytes(SAVED).unwrap();
    let plays =
        |model: &Model, board: &str| model.scores(&State::start(board.parse().unwrap())).is_ok();

    assert_eq!(store::to_bytes(&small).unwrap()[8], 1);
    assert!(plays(&small, "8x8 k5") && !plays(&small, "9x9 k5"));
    assert!(plays(&large, "8x8 k5") && plays(&large, "20x20 k5") && !plays(&large, "3x3 k3"));
}

#[test]
fn a_damaged_model_is_named_by_every_command() {
    let sandbox = Sandbox::new();
    let mut bytes = SAVED.to_vec();
    bytes[5000] ^= 1;
    sandbox.write("m.dooz", bytes);

    for command in [
        "inspect m.dooz",
        "brain m.dooz",
        "play engine:1n:m.dooz",
        "train --resume --out m.dooz",
    ] {
        sandbox
            .run(&words(command))
            .expect_refusal(&["m.dooz", "checksum"]);
    }
}

#[test]
fn each_built_in_model_is_the_one_for_its_rule() {
    for (name, board) in [
        ("15x15-k5", Variant::GOMOKU),
        ("15x15-k5-renju", Variant::RENJU),
    ] {
        let model = store::built_in_named(name).unwrap();

        assert_eq!(model.board(), board);
        assert_eq!(model.recipe().games, Some(model.games()));
        assert_eq!(model.gomoku_net(), Some(&store::net_for(board)));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The games at the end of the file are where a wrong number could be used as an index.
    #[test]
    fn changed_bytes_under_a_true_checksum_are_refused_or_harmless(from_end in 5..3000_usize, byte: u8) {
        let mut bytes = SAVED[..SAVED.len() - 4].to_vec();
        bytes[SAVED.len() - from_end] = byte;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

        if let Ok(model) = store::from_bytes(&bytes) {
            let start = State::start(model.board());
            prop_assert!(Engine::new(model.gomoku_net().unwrap().clone()).think(&start, SearchLimits::nodes(50)).is_some());

            let mut recipe = model.recipe().clone();
            recipe.games = Some(10);
            let mut trainer = Trainer::resume(model, recipe, Limits::default()).unwrap();
            prop_assert!(trainer.step().is_ok());
        }
    }
}

#[test]
fn a_saved_net_of_version_3_opens_whole() {
    let saved = include_bytes!("../fixtures/version-3-gomoku.dooz");
    let model = store::from_bytes(saved).unwrap();

    assert_eq!((model.games(), model.parameters()), (122_579, 22_752));
    assert!(store::to_bytes(&model).unwrap() == saved);
}
