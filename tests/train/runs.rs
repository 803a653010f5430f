use dooz::formats::store;

use crate::common::{Sandbox, dooz};

#[test]
fn the_default_run_saves_three_files_that_the_other_commands_use() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run(&["verify"])
            .expect_code(0)
            .stdout
            .contains("built in")
    );

    let run = sandbox.run(&["train"]).expect_code(0);
    assert!(run.stdout.contains("sharp in every position") && run.stdout.contains("dooz play"));
    assert!(sandbox.read("dooz-out/3x3-k3.png").starts_with(b"\x89PNG"));
    assert!(
        sandbox
            .read("dooz-out/3x3-k3.csv")
            .starts_with(b"games,seed,board,optimal,sharp,")
    );

    let verified = sandbox
        .run(&["verify", "--require", "sharp"])
        .expect_code(0);
    assert!(verified.stdout.contains("trained here"));
}

#[test]
fn games_plays_exactly_that_many() {
    for games in [0, 1, 777] {
        let run = dooz(&[
            "train",
            "--json",
            "--no-plot",
            "--games",
            &games.to_string(),
        ]);
        let report = run.expect_code(0).json();

        assert_eq!(
            (&report["games"], &report["parameters"]),
            (&games.into(), &319.into())
        );
        assert!(report["seconds"].is_f64());
    }
}

#[test]
fn resuming_gives_the_files_of_an_unbroken_run() {
    let sandbox = Sandbox::new();
    let train = |args: &[&str]| {
        sandbox
            .run(&[&["train", "--no-plot"], args].concat())
            .expect_code(0)
    };

    train(&["--out", "whole.dooz", "--seed", "5"]);
    train(&["--out", "parts.dooz", "--seed", "5", "--games", "130"]);
    train(&["--out", "parts.dooz", "--resume"]);

    assert!(sandbox.read("whole.dooz") == sandbox.read("parts.dooz"));
    assert!(sandbox.read("whole.csv") == sandbox.read("parts.csv"));
}

#[test]
fn a_resume_that_cannot_work_is_refused() {
    let sandbox = Sandbox::new();
    let resume = |args: &[&str]| sandbox.run(&[&["train", "--no-plot", "--resume"], args].concat());
    resume(&[]).expect_refusal(&["3x3-k3.dooz", "no such file"]);

    sandbox
        .run(&["train", "--no-plot", "--games", "50"])
        .expect_code(0);
    resume(&["--hidden", "4"]).expect_refusal(&["not hidden"]);
    resume(&["--games", "10"]).expect_refusal(&["played 50 games"]);

    sandbox
        .run(&["train", "--no-plot", "--compact"])
        .expect_code(0);
    resume(&[]).expect_refusal(&["compact"]);
}

#[test]
fn flags_override_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        "\u{feff}hidden = 4\r\nseed = 9\r\npolish = 1\r\ngames = 5\r\n",
    );

    let args = [
        "train",
        "--recipe",
        "mine.toml",
        "--seed",
        "2",
        "--set",
        "polish=0.5",
        "--no-plot",
    ];
    sandbox.run(&args).expect_code(0);

    let model = store::load(sandbox.path("dooz-out/3x3-k3.dooz")).unwrap();
    let recipe = model.recipe();
    assert_eq!(
        (recipe.hidden, recipe.seed, recipe.polish, model.games()),
        (4, 2, 0.5, 5)
    );
}

#[test]
fn a_recipe_may_be_in_utf_16() {
    let sandbox = Sandbox::new();
    let units = "\u{feff}# café\r\ngames = 3\r\n".encode_utf16();
    sandbox.write(
        "wide.toml",
        units.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );

    let run = sandbox.run(&["train", "--recipe", "wide.toml", "--no-plot", "--json"]);
    assert_eq!(run.expect_code(0).json()["games"], 3);
}

#[test]
fn the_exit_code_is_true_when_nobody_reads_the_report() {
    for (flags, code) in [
        (&["--set", "max_games=5"][..], 1),
        (&["--set", "max_games=5", "--json"], 1),
        (&["--games", "1000000000", "--time-limit", "0.05"], 1),
        (&["--games", "5"], 0),
    ] {
        let sandbox = Sandbox::new();
        let (_, unread) = std::io::pipe().unwrap();
        let mut command = sandbox.command(&[&["train", "--no-plot"], flags].concat());

        let output = command.stdout(unread).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{flags:?}");
        store::load(sandbox.path("dooz-out/3x3-k3.dooz")).unwrap();
    }
}

#[test]
fn a_bad_recipe_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "lerning_rate = 0.1\n");
    sandbox.write("huge.toml", vec![b'#'; 100_000]);

    sandbox
        .run(&["train", "--recipe", "typo.toml"])
        .expect_refusal(&["typo.toml", "`lerning_rate`"]);
    sandbox
        .run(&["train", "--recipe", "huge.toml"])
        .expect_refusal(&["huge.toml", "65536 bytes"]);
    sandbox
        .run(&["train", "--recipe", "none.toml"])
        .expect_refusal(&["none.toml"]);
    sandbox
        .run(&["train", "--size", "21x21"])
        .expect_refusal(&["1 to 20"]);
}

#[test]
fn a_missed_goal_saves_the_model_and_says_what_to_try() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run(&["train", "--no-plot", "--set", "max_games=20"])
        .expect_code(1);

    assert!(run.stderr.contains("it might play") && run.stderr.contains("max_games=80"));
    assert_eq!(
        store::load(sandbox.path("dooz-out/3x3-k3.dooz"))
            .unwrap()
            .games(),
        20
    );
}

#[test]
fn several_seeds_share_one_log() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[
        "train", "--seeds", "3", "--seed", "4", "--json", "--plot", "band.svg",
    ]);
    let seeds: Vec<_> = run
        .expect_code(0)
        .json_lines()
        .iter()
        .map(|line| line["seed"].clone())
        .collect();
    assert_eq!(seeds, [4, 5, 6]);

    let log = String::from_utf8(sandbox.read("dooz-out/3x3-k3.csv")).unwrap();
    assert_eq!(log.lines().filter(|line| line.starts_with("0,")).count(), 3);
    assert!(
        String::from_utf8(sandbox.read("band.svg"))
            .unwrap()
            .contains("3 seeds")
    );
}

#[test]
fn estimated_labels_are_called_estimates() {
    let sandbox = Sandbox::new();
    let args = [
        "train",
        "--size",
        "7x7",
        "-k",
        "5",
        "--games",
        "3",
        "--plot",
        "curve.svg",
    ];
    let text = |name| String::from_utf8(sandbox.read(name)).unwrap();

    assert!(
        sandbox
            .run(&args)
            .expect_code(0)
            .stdout
            .contains("labels are estimates")
    );
    assert!(text("dooz-out/7x7-k5.csv").contains("estimated_sound"));
    assert!(text("curve.svg").contains("estimate"));
    assert_eq!(
        sandbox.run(&[&args[..], &["--json"]].concat()).json()["labels"],
        "estimates"
    );
}
