use std::path::Path;

use dooz::formats::store::{self, StoreError, gomoku};
use dooz::game::State;
use dooz::gomoku::{Engine, Recipe, SearchLimits, Trainer};
use dooz::limits::Limits;
use dooz::train::Log;
use proptest::prelude::*;

use crate::common::{Sandbox, seeded};
use crate::words;

const SAVED: &[u8] = include_bytes!("../fixtures/version-2-gomoku.dooz");

#[test]
fn a_version_2_file_opens_whole_and_resumes() {
    let model = gomoku::from_bytes(SAVED).unwrap();
    assert_eq!(
        (model.games(), model.board().to_string()),
        (9, "9x9 k5 standard".into())
    );
    assert_eq!(gomoku::to_bytes(&model).unwrap(), SAVED);

    let mut recipe = model.recipe().clone();
    recipe.games = Some(12);
    let mut trainer = Trainer::resume(model.clone(), recipe, Limits::default()).unwrap();
    trainer.run().unwrap();
    assert_ne!(trainer.model().net(), model.net());
}

#[test]
fn the_bytes_are_where_the_manual_says() {
    let model = gomoku::from_bytes(SAVED).unwrap();
    let number = |at: usize| u64::from_le_bytes(SAVED[at..at + 8].try_into().unwrap()) as usize;

    assert_eq!(SAVED[8..12], [2, 0, 0, 0]);
    let games_at = 28 + number(20);
    assert_eq!(SAVED[28..games_at], *model.recipe().to_toml().as_bytes());
    assert_eq!(
        (number(games_at), number(games_at + 8)),
        (9, model.net().parameters())
    );

    let weights = model.net().matrices().flat_map(|matrix| matrix.values);
    let bytes: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();
    assert!(SAVED[games_at + 16..].starts_with(&bytes));
}

#[test]
fn each_kind_of_model_keeps_its_version_and_is_refused_as_the_other() {
    let small = store::to_bytes(&store::built_in_named("8x8-k5").unwrap()).unwrap();

    assert_eq!(small[8], 1);
    assert!(matches!(
        gomoku::from_bytes(&small),
        Err(StoreError::ForSmallBoard)
    ));
    assert!(matches!(
        store::from_bytes(SAVED),
        Err(StoreError::ForGomoku)
    ));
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
fn the_built_in_model_has_its_recipe_log_and_curve() {
    let training = Path::new(env!("CARGO_MANIFEST_DIR")).join("training");
    let (name, model) = (gomoku::BUILT_IN_NAME, gomoku::built_in());
    let text =
        |extension| std::fs::read_to_string(training.join(format!("{name}.{extension}"))).unwrap();

    assert_eq!(&Recipe::from_toml(&text("toml")).unwrap(), model.recipe());
    assert_eq!(model.recipe().games, Some(model.games()));
    assert_eq!(text("csv").replace('\r', ""), Log::to_csv(&[model.log()]));
    assert!(text("svg").contains("<svg"));
    assert_eq!(model.board().to_string().replace(' ', "-"), name);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The games at the end of the file are where a wrong number could be used as an index.
    #[test]
    fn changed_bytes_under_a_true_checksum_are_refused_or_harmless(from_end in 5..3000_usize, byte: u8) {
        let mut bytes = SAVED[..SAVED.len() - 4].to_vec();
        bytes[SAVED.len() - from_end] = byte;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

        if let Ok(model) = gomoku::from_bytes(&bytes) {
            let start = State::start(model.board());
            prop_assert!(Engine::new(model.net().clone()).think(&start, SearchLimits::nodes(50)).is_some());

            let mut recipe = model.recipe().clone();
            recipe.games = Some(10);
            let mut trainer = Trainer::resume(model, recipe, Limits::default()).unwrap();
            prop_assert!(trainer.step().is_ok());
        }
    }
}
