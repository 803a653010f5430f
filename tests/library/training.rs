use dooz::formats::store;
use dooz::game::{Board, Position, Variant};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::player::Player;
use dooz::proof::prove;
use dooz::solve::Oracle;
use dooz::train::{LearnerKind, Metric, Model, Recipe, Status, TrainError, Trainer};

use super::naive::all_positions;

pub(crate) fn trained(recipe: &str) -> (Model, Status) {
    let mut trainer = Trainer::new(Recipe::from_toml(recipe).unwrap(), Limits::default()).unwrap();
    let status = trainer.run().unwrap();
    (trainer.into_model(), status)
}

pub(crate) fn assert_sharp_everywhere(model: &Model) {
    let mut oracle = Oracle::default();

    for position in all_positions(Board::classic())
        .iter()
        .filter(|position| !position.is_over())
    {
        let choices = model.choices(position).unwrap();
        let sharp = oracle.verdict(position).unwrap().sharp().unwrap();
        assert!(
            !choices.is_empty() && (choices - sharp).is_empty(),
            "{position:?}"
        );
    }
}

pub(crate) fn assert_unbeatable(model: &Model) {
    let proof = prove(model, model.board(), &Limits::default(), |_| {}).unwrap();
    assert_eq!(proof.refutation(), None, "{}", model.board());
}

#[test]
fn a_hundred_seeds_of_a_hundred_get_sharp() {
    for seed in 1..=100 {
        let (model, status) = trained(&format!("seed = {seed}"));
        assert_eq!(status, Status::GoalMet, "seed {seed}");
        assert_sharp_everywhere(&model);

        let log = model.log();
        assert!(log.points.len() >= 20);
        assert_eq!(log.points[0].games, 0);
    }
}

#[test]
fn training_past_the_goal_keeps_the_net_sharp() {
    for seed in 1..=20 {
        let (model, _) = trained(&format!("seed = {seed}\ngames = 6000"));
        assert_sharp_everywhere(&model);
    }
}

#[test]
fn the_log_goes_from_the_papers_figures_to_the_ceiling() {
    let (model, _) = trained("");
    let log = model.log();
    let (first, last) = (&log.points[0], log.points.last().unwrap());
    let near = |value: Option<f64>, expected: f64| (value.unwrap() - expected).abs() < 5e-5;

    assert!(near(first.get(Metric::Optimal), 4270.0 / 4520.0));
    assert!(near(first.get(Metric::RandomWinO), 0.8480));
    assert!(near(first.get(Metric::RandomLossO), 0.0120));
    assert!(near(last.get(Metric::RandomWinX), 191.0 / 192.0));
    assert!(near(last.get(Metric::RandomWinO), 866.0 / 945.0));
    assert_eq!(last.get(Metric::MinimaxLossO), Some(0.0));
}

#[test]
fn the_rule_weights_train_too() {
    let (model, _) = trained("");

    for ((_, weight), start) in model.net().unwrap().rule_weights().zip([20.0, 10.0, 5.0]) {
        assert_ne!(weight, start);
    }
}

#[test]
fn other_learners_and_boards_reach_a_proof() {
    for recipe in [
        "learner = 'paths'",
        "init = 'random'\ngoal = 'unbeatable'",
        "size = '3x4'\nmin_games = 0",
        "size = '4x4'\nk = 4\nmin_games = 0",
        "size = '3x4'\nk = 4\nlearner = 'paths'\nmin_games = 0",
    ] {
        let (model, status) = trained(recipe);
        assert_eq!(status, Status::GoalMet, "{recipe}");
        assert_unbeatable(&model);
    }
}

const RECIPES: [&str; 10] = [
    "seed = 4",
    "learner = 'classic'",
    "learner = 'q'\nlearning_rate = 0.5\nslow_down = 50",
    "teacher = 'none'",
    "teacher = 'mcts:20'",
    "size = '4x4'\nk = 4\nhidden = 8\nteacher = 'mcts:20'\nsteps_per_round = 20",
    "detectors = false\nsymmetry = false",
    "learner = 'paths'",
    "size = '4x4'\nk = 4\nhidden = 8\nmin_games = 20\nsteps_per_round = 40",
    "size = '6x7'\nk = 5\nhidden = 8\nsteps_per_round = 20",
];

#[test]
fn a_resumed_run_ends_as_an_unbroken_one() {
    for recipe in RECIPES {
        let (unbroken, _) = trained(&format!("{recipe}\ngames = 125"));
        let (mut model, _) = trained(&format!("{recipe}\ngames = 0"));

        // Some of these stops fall within a round, and some at its end.
        for games in [1, 45, 47, 97, 125] {
            let saved = store::from_bytes(&store::to_bytes(&model).unwrap()).unwrap();
            let mut recipe = saved.recipe().clone();
            recipe.games = Some(games);

            let mut trainer = Trainer::resume(saved, recipe, Limits::default()).unwrap();
            assert_eq!(trainer.run(), Ok(Status::Finished));
            model = trainer.into_model();
            assert_eq!(model.games(), games);
        }

        assert_eq!(model.net(), unbroken.net(), "{recipe}");
        assert_eq!(model.table(), unbroken.table(), "{recipe}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for recipe in RECIPES {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| store::to_bytes(&trained(&format!("{recipe}\ngames = 80")).0).unwrap())
        });
        assert!(one == three, "{recipe}");
    }
}

#[test]
fn another_seed_gives_other_weights() {
    assert_ne!(trained("seed = 1").0.net(), trained("seed = 2").0.net());
}

#[test]
fn a_hopeless_run_gives_up_and_names_a_fault() {
    let recipe = Recipe::from_toml("hidden = 0\nexploration = 0.0\nmax_games = 300").unwrap();
    let mut trainer = Trainer::new(recipe, Limits::default()).unwrap();
    assert_eq!(trainer.run(), Ok(Status::GaveUp));

    let fault = trainer.fault.unwrap();
    let sharp = Oracle::default().verdict(&fault.position).unwrap().sharp();
    assert_eq!(Some(fault.right), sharp);
    assert!(!fault.wrong.is_empty() && (fault.wrong & fault.right).is_empty());
}

#[test]
fn a_low_max_games_still_leaves_room_for_the_proof() {
    let (model, status) = trained("size = '4x4'\nmax_games = 400");

    assert_eq!(status, Status::GoalMet);
    assert_unbeatable(&model);
}

#[test]
fn a_wild_run_leaves_a_model_that_still_opens() {
    let shape = "size = '4x4'\nk = 4\nhidden = 64\nlayers = 8";
    let recipe = Recipe::from_toml_layers([shape, "learning_rate = 1.0\nseed = 2\ngames = 30"]);
    let mut trainer = Trainer::new(recipe.unwrap(), Limits::default()).unwrap();

    // Here the optimiser's squares overflow first, but another processor may round them apart.
    assert!(matches!(
        trainer.run(),
        Err(TrainError::Diverged) | Ok(Status::Finished)
    ));

    let bytes = store::to_bytes(trainer.model()).unwrap();
    assert_eq!(
        store::from_bytes(&bytes).unwrap().net(),
        trainer.model().net()
    );
}

#[test]
fn a_stop_ends_the_run() {
    let stop = Stop::default();
    let mut trainer =
        Trainer::new(Recipe::default(), Limits::default().with_stop(stop.clone())).unwrap();

    assert_eq!(trainer.step(), Ok(Status::Learning));
    stop.request();
    assert_eq!(
        trainer.run(),
        Err(TrainError::Undecided(Undecided::Stopped))
    );
}

#[test]
fn larger_boards_log_agreement_on_held_out_positions() {
    let agreement = |recipe, metric| {
        let log = trained(recipe).0.log();
        [&log.points[0], log.points.last().unwrap()].map(|point| point.get(metric).unwrap())
    };

    let [before, after] = agreement("size = '4x4'\nk = 4\ngames = 100", Metric::HeldOutBest);
    assert!(after > before + 0.2, "{before} {after}");

    let [before, after] = agreement("size = '7x7'\nk = 5\ngames = 60", Metric::EstimatedBest);
    assert!(after > before + 0.2, "{before} {after}");
}

#[test]
fn a_path_memory_stores_a_game_with_its_result() {
    let (mut memory, _) = trained("learner = 'paths'\ngames = 0");
    let start = Position::start(Board::classic());
    let moves = [1, 5, 9, 3, 7, 4, 8].map(|number| Board::classic().cell(number).unwrap());

    assert!(!memory.learn_game(&start.into(), &moves[..6]));
    assert_eq!(memory.parameters(), 0);
    assert!(memory.learn_game(&start.into(), &moves));

    let scores: Vec<f64> = memory.table().into_iter().map(|(_, score)| score).collect();
    assert_eq!(scores, [1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0]);

    // The corner that lost now scores below the edges that hold the draw.
    let trap = "x../.o./..x".parse().unwrap();
    assert_eq!(memory.choices(&trap).unwrap().to_string(), "2 4 6 8");
}

#[test]
fn a_bad_recipe_is_refused_with_the_key_named() {
    for (recipe, words) in [
        ("hiden = 4", "unknown key `hiden`"),
        ("hidden = 'four'", "`hidden`"),
        ("hidden = -1", "`hidden` must be a whole number from 0"),
        ("polish = '1'", "`polish` must be a number"),
        ("goal = 'best'", "in `goal`, unknown variant `best`"),
        ("hidden = 5000", "hidden goes from 0 to 1024"),
        ("size = '4x4'\nhidden = 5", "hidden must be one of"),
        ("learning_rate = nan", "`learning_rate` must be a number"),
        ("games = nan", "`games` must be a whole number"),
        ("games = 2020-01-01", "`games` must be a whole number"),
        ("symmetry = 1", "`symmetry` must be true or false"),
        ("learner = 1", "`learner` must be a word"),
        ("size = 3", "`size` must be in quotes"),
        ("k = -1", "`k` must be a whole number"),
        ("board = '3x3 k3'", "unknown key `board`"),
        ("nodes = 4000", "nodes is for five in a row"),
        (
            "size = '9x9'\nhidden = 16",
            "hidden is for boards up to 8x8",
        ),
        ("size = '9x9'\ngoal = 'rules'", "goal"),
        ("batch_size = 0", "batch_size is 0"),
        ("size = '21x21'", "1 to 20"),
        ("size = 'big'", "ROWSxCOLS"),
        ("size = '5x5'\ngoal = 'sharp'", "at most 12 cells"),
        ("min_games = 9\nmax_games = 5", "lower min_games"),
        ("seed = ", "line 1"),
        ("teacher = 'alphabeta'", "alphabeta:DEPTH"),
        ("teacher = 'mcts:0'", "playouts"),
        ("discount = 1.5", "discount is 1.5"),
        ("learner = 'q'\nteacher = 'minimax'", "has no teacher"),
        ("learner = 'classic'\nteacher = 'none'", "needs a teacher"),
        ("learner = 'classic'\nhidden = 4", "no hidden units"),
        ("learner = 'classic'\nsize = '4x4'", "is for 3x3"),
        ("teacher = 'none'\nsize = '4x4'", "only on 3x3"),
        ("detectors = false\nsize = '4x4'", "leave them on"),
        ("symmetry = false\nhorizon = 2", "horizon = 0"),
    ] {
        let message = Recipe::from_toml(recipe).unwrap_err().to_string();
        assert!(message.contains(words), "{recipe}: {message}");
    }
}

#[test]
fn a_field_that_does_nothing_on_its_board_is_refused() {
    let small = Recipe {
        lambda: 0.5,
        ..Recipe::default()
    };
    let large = Recipe::new(Variant::GOMOKU, LearnerKind::Paths);

    for (recipe, key) in [(small, "lambda"), (large, "learner")] {
        let refusal = Trainer::new(recipe, Limits::default()).err().unwrap();
        assert!(refusal.to_string().starts_with(key), "{refusal}");
    }
}
