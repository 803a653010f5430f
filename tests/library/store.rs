use dooz::formats::store::{self, StoreError};
use dooz::limits::Limits;
use dooz::train::{Model, Status, Trainer};
use proptest::prelude::*;

use super::training::{assert_sharp_everywhere, assert_unbeatable, trained};
use crate::common::seeded;

const NET: &[u8] = include_bytes!("../fixtures/version-1-net.dooz");
const PATHS: &[u8] = include_bytes!("../fixtures/version-1-paths.dooz");
const SHARED: &[u8] = include_bytes!("../fixtures/version-1-shared.dooz");

/// The bytes after `change`, with a checksum that fits them again.
fn resealed(bytes: &[u8], change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    change(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn resumed_for(model: Model, more_games: u64) -> Result<Status, dooz::train::TrainError> {
    let mut recipe = model.recipe().clone();
    recipe.games = Some(model.games().saturating_add(more_games));
    Trainer::resume(model, recipe, Limits::default())?.run()
}

#[test]
fn version_1_files_open_whole_and_resume() {
    let [net, paths, shared] = [NET, PATHS, SHARED].map(|bytes| store::from_bytes(bytes).unwrap());

    assert_sharp_everywhere(&net);
    assert_unbeatable(&paths);
    assert_unbeatable(&shared);
    assert_eq!((net.parameters(), shared.parameters()), (319, 299));

    for model in [net, paths, shared] {
        assert!(model.log().points.len() >= 20);
        assert_eq!(resumed_for(model, 30), Ok(Status::Finished));
    }
}

#[test]
fn the_bytes_are_as_the_manual_gives_them() {
    let number = |at: usize| u64::from_le_bytes(NET[at..at + 8].try_into().unwrap()) as usize;
    let recipe_end = 28 + number(20);
    let model = store::from_bytes(NET).unwrap();
    let (_, win) = model.net().unwrap().rule_weights().next().unwrap();

    assert_eq!(&NET[..12], b"\x89DOOZ\r\n\x1a\x01\0\0\0");
    assert_eq!(number(12), NET.len() - 24);
    assert!(NET[28..recipe_end].starts_with(b"size = \"3x3\"\n"));
    assert_eq!(
        (number(recipe_end), number(recipe_end + 8)),
        (model.games() as usize, 319)
    );
    assert_eq!(NET[recipe_end + 16..][..4], win.to_le_bytes());
    assert_eq!(resealed(NET, |_| {}), NET);
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let model = store::from_bytes(NET).unwrap();
    let (_, win) = model.net().unwrap().rule_weights().next().unwrap();
    let at = NET
        .windows(4)
        .position(|bytes| bytes == win.to_le_bytes())
        .unwrap();
    let with_weight = |weight: f32| {
        resealed(NET, |bytes| {
            bytes[at..at + 4].copy_from_slice(&weight.to_le_bytes())
        })
    };

    for (bytes, words) in [
        (b"games,seed\n".to_vec(), "not a dooz model"),
        (Vec::new(), "truncated"),
        ([NET, b"x"].concat(), "extra bytes"),
        (resealed(NET, |bytes| bytes[8] = 4), "version is 4, newer"),
        (resealed(NET, |bytes| bytes[8] = 2), "damaged"),
        (resealed(NET, |bytes| bytes[18] = 1), "too large"),
        (
            resealed(NET, |bytes| bytes[20..28].fill(0x7f)),
            "cannot be decoded",
        ),
        (with_weight(f32::NAN), "not finite"),
        (with_weight(f32::INFINITY), "not finite"),
        (with_weight(1e30), "larger than"),
    ] {
        let message = store::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{words}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_flipped_bit_is_refused(bit in 0..NET.len() * 8) {
        let mut bytes = NET.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        prop_assert!(store::from_bytes(&bytes).is_err());
    }

    #[test]
    fn any_truncation_is_named(length in 0..NET.len()) {
        prop_assert!(matches!(store::from_bytes(&NET[..length]), Err(StoreError::Truncated)));
    }

    #[test]
    fn damage_behind_a_good_checksum_is_refused_or_leaves_a_working_model(
        file in 0..3_usize,
        place: prop::sample::Index,
        byte: u8,
    ) {
        let bytes = resealed([NET, PATHS, SHARED][file], |bytes| bytes[place.index(bytes.len())] = byte);

        if let Ok(model) = store::from_bytes(&bytes) {
            let start = dooz::game::Position::start(model.board().small().unwrap());
            prop_assert!(!dooz::player::Player::choices(&model, &start)?.is_empty());
            prop_assert!(store::from_bytes(&store::to_bytes(&model)?).is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_model_reads_back_the_same(
        shape in prop::sample::select(vec!["hidden = 0", "hidden = 3", "learner = 'paths'", "size = '2x5'",
            "learner = 'q'", "learner = 'classic'", "teacher = 'none'", "detectors = false", "symmetry = false"]),
        seed in 0..1000,
        games in 0..60,
    ) {
        let (model, _) = trained(&format!("{shape}\nseed = {seed}\ngames = {games}"));

        for model in [model.compact(), model] {
            prop_assert_eq!(store::from_bytes(&store::to_bytes(&model)?)?, model);
        }
    }
}
