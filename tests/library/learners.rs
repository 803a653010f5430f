//! The ways of learning other than the default one.

use dooz::formats::store;
use dooz::game::{Board, Position};
use dooz::limits::Limits;
use dooz::net::{Example, Init, Lookahead, Net};
use dooz::player::{Minimax, Player};
use dooz::solve::{Oracle, Value};
use dooz::train::{Metric, Status};

use super::naive::all_positions;
use super::training::{assert_unbeatable, trained};

fn optimal_moves(position: &Position) -> dooz::game::Cells {
    Minimax::default().choices(position).unwrap()
}

#[test]
fn q_learning_is_proved_unbeatable_on_a_hundred_seeds() {
    for seed in 1..=100 {
        let (model, status) = trained(&format!("learner = 'q'\nseed = {seed}"));
        assert_eq!(status, Status::GoalMet, "seed {seed}");
        assert_unbeatable(&model);
    }
}

#[test]
fn q_values_converge_to_the_discounted_results_of_perfect_play() {
    let (model, _) = trained("learner = 'q'\nexploration = 1.0\ndiscount = 0.5\ngames = 40000");
    let (values, mut oracle) = (model.table(), Oracle::default());
    assert_eq!(values.len(), 764);

    for (after, q) in values.iter().filter(|(after, _)| !after.is_over()) {
        let is_right = match oracle.verdict(after).unwrap().value {
            Value::Win => [-0.5, -0.125, -0.03125].contains(q),
            Value::Draw => *q == 0.0,
            Value::Loss => [0.25, 0.0625].contains(q),
        };
        assert!(is_right, "{after}: {q}");
    }
}

#[test]
fn other_ways_reach_a_proof() {
    for recipe in [
        "teacher = 'none'",
        "teacher = 'none'\nseed = 2\ninit = 'random'",
        "teacher = 'alphabeta:6'",
        "detectors = false\ngoal = 'unbeatable'",
        "symmetry = false\ngoal = 'unbeatable'",
        "learner = 'q'\nsymmetry = false",
        "learner = 'q'\nsize = '3x4'\nmin_games = 0",
    ] {
        let (model, status) = trained(recipe);
        assert_eq!(status, Status::GoalMet, "{recipe}");
        assert_unbeatable(&model);
    }
}

#[test]
fn a_short_sighted_teacher_leaves_a_beatable_pupil() {
    assert_eq!(trained("teacher = 'alphabeta:1'").1, Status::GaveUp);
}

#[test]
fn the_classic_learner_improves_but_gives_up() {
    let (model, status) = trained("learner = 'classic'");
    let log = model.log();
    let optimal = |place: usize| log.points[place].get(Metric::Optimal).unwrap();

    assert_eq!((status, model.parameters()), (Status::GaveUp, 90));
    assert!(optimal(log.points.len() - 1) > optimal(0) + 0.15);
}

#[test]
fn the_reason_given_for_the_classic_learners_limit_holds() {
    let args = ["train", "--learner", "classic", "--games", "1", "--no-plot"];
    let run = crate::common::dooz(&args).expect_code(0);
    let words = run.stderr.split_whitespace();
    let positions: Vec<Position> = (words.filter(|word| word.contains('/')))
        .map(|word| word.parse().unwrap())
        .collect();

    let moves: Vec<_> = positions
        .iter()
        .map(|it| optimal_moves(it).numbers())
        .collect();
    assert_eq!(moves, [[1], [1], [2], [2]]);

    let (model, _) = trained("learner = 'classic'\ninit = 'random'\ngames = 50");
    for cell in 0..2 {
        let score = |place: usize| model.scores(&positions[place].into()).unwrap()[cell].total;
        assert!((score(0) + score(1) - score(2) - score(3)).abs() < 1e-3);
    }
}

#[test]
fn without_symmetry_every_position_is_graded_and_no_proof_assumes_it() {
    for recipe in [
        "symmetry = false",
        "learner = 'q'\nsymmetry = false",
        "learner = 'paths'\nsymmetry = false",
        "learner = 'classic'",
    ] {
        let (model, _) = trained(&format!("{recipe}\ngames = 300"));
        assert!(!model.nature().is_symmetric());

        if let Some(net) = model.net() {
            let searcher = Lookahead::new(net.clone(), 1, Limits::default());
            assert!(!searcher.nature().is_symmetric());
        }

        let teacher = Minimax::default();
        let optimal = (all_positions(Board::classic()).iter())
            .filter(|it| !it.is_over())
            .filter(|it| (model.choices(it).unwrap() - teacher.choices(it).unwrap()).is_empty())
            .count();
        let logged = model.log().points.last().unwrap().get(Metric::Optimal);
        assert_eq!(logged, Some(optimal as f64 / 4520.0), "{recipe}");
    }
}

#[test]
fn without_detectors_no_rule_adds_to_a_score() {
    let (model, _) = trained("detectors = false\ngames = 100");
    assert_eq!(model.parameters(), 319 - 6);

    let position: Position = "xx./oo./...".parse().unwrap();
    for score in model.scores(&position.into()).unwrap() {
        assert_eq!([score.win, score.block, score.position], [0.0; 3]);
    }
}

#[test]
fn only_what_version_1_cannot_express_is_saved_as_version_2() {
    for (recipe, version) in [
        ("teacher = 'minimax'", 1),
        ("learner = 'paths'", 1),
        ("learner = 'q'", 2),
        ("learner = 'classic'", 2),
        ("teacher = 'none'", 2),
        ("symmetry = false", 2),
        ("discount = 0.5", 2),
    ] {
        let bytes = store::to_bytes(&trained(&format!("{recipe}\ngames = 9")).0).unwrap();
        let has_later_keys = bytes.windows(7).any(|word| word == b"teacher");

        assert_eq!(
            (bytes[8], has_later_keys),
            (version, version == 2),
            "{recipe}"
        );
        assert!(store::from_bytes(&bytes).unwrap().gomoku_net().is_none());
    }
}

#[test]
fn the_gradient_leads_away_from_the_rules_trap() {
    let trap = "x../.o./..x".parse().unwrap();
    let lesson = [Example::new(trap, optimal_moves(&trap)).unwrap()];
    let net = Net::new(Board::classic(), 4, 1, Init::Rules, 1).unwrap();
    let (loss, gradient) = net.loss_and_gradient(&lesson);

    // The position rule prefers a corner, which loses.
    assert_eq!(net.rule_weights().nth(2), Some(("position", 5.0)));
    assert!(loss > 0.0 && gradient[2] > 0.0);
}
