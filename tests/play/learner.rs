//! The learner of `examples/learner/main.rs`.

use dooz::game::{self, Board, Distinct};
use dooz::player::{Player, Random, Rules};
use dooz::verify::exact_odds;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/learner/main.rs"]
mod example;

#[test]
fn it_starts_as_the_papers_player_and_ends_unbeatable() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut net = example::Perceptron::new(&mut random);

    for position in game::all_positions(Board::classic(), Distinct::Marks) {
        let rules = Rules::new().choices(&position).unwrap();
        assert_eq!(net.choices(&position).unwrap(), rules, "{position}");
    }

    example::one_update::work_through(&mut net).unwrap();
    example::train(&mut net, &mut random).unwrap();

    // Random play makes every reply with some chance, so this checks the prover's word.
    let odds = exact_odds(&net, &Random::new(), Board::classic(), &Default::default()).unwrap();
    for side in game::Mark::BOTH {
        assert_eq!(odds.playing(side).loss().value(), 0.0);
    }
}

#[test]
fn its_first_update_is_the_one_worked_out_by_hand() {
    let mut net = example::Perceptron::new(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    let text = example::one_update::work_through(&mut net).unwrap();

    // A corner's chance is e^1.875 ÷ (2 e^1.875 + 4 e^1.25), and the four edges share the target.
    for line in [
        "   2   0.000   0.250   1.250   0.129   0.250  -0.121",
        "   3   0.000   0.375   1.875   0.241   0.000   0.241",
        "Its new value is 5.0000 − 0.05 × 0.0604 = 4.9970",
    ] {
        assert!(text.contains(line), "{text}");
    }
}
