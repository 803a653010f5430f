//! `dooz plot`, from outside. An SVG holds its words as text, so a test can read them.

use crate::common::Sandbox;

const SMALL: &str = "\
games,seed,board,optimal,sharp,random_win_o,minimax_loss_o,loss
0,1,3x3 k3,0.94469,0.9,0.847972,0.2,0.5
800,1,3x3 k3,1,1,0.916402,0,0.004
";

fn svg_of(logs: &[&str], flags: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let names: Vec<String> = (1..=logs.len())
        .map(|number| format!("run{number}.csv"))
        .collect();
    let mut args = vec!["plot", "--out", "curve.svg"];

    for (name, log) in names.iter().zip(logs) {
        sandbox.write(name, log);
        args.push(name);
    }

    sandbox.run(&[&args, flags].concat()).expect_code(0);
    String::from_utf8(sandbox.read("curve.svg")).unwrap()
}

#[track_caller]
fn assert_shows(svg: &str, texts: &[&str]) {
    for text in texts {
        assert!(svg.contains(text), "the picture lacks {text:?}");
    }
}

#[test]
fn a_small_board_has_results_and_references() {
    let svg = svg_of(&[SMALL], &[]);

    assert_shows(
        &svg,
        &[
            "Optimal moves",
            "Sharp moves",
            "Games lost to minimax",
            "Loss",
        ],
    );
    assert_shows(
        &svg,
        &[
            "94.5% → 100%",
            "84.8% → 91.6%",
            "rules, O",
            "ceiling, O",
            "run1, 800 games",
        ],
    );
}

#[test]
fn panels_follow_the_metrics() {
    let paths = svg_of(&["games,optimal,examples\n0,0.9,0\n10,0.95,40\n"], &[]);
    assert_shows(&paths, &["Optimal moves", "Examples"]);
    assert!(!paths.contains("Loss"));

    let exact = svg_of(
        &["games,board,held_out_sound,counterexamples\n0,4x4 k4,0.9,\n9,4x4 k4,1,0\n"],
        &[],
    );
    assert_shows(
        &exact,
        &["4 in a row on 4×4", "held out", "Counterexamples"],
    );
    assert!(!exact.contains("estimate") && !exact.contains("ceiling"));

    let estimated = svg_of(&["games,board,estimated_sound\n0,8x8 k5,0.5\n"], &[]);
    assert_shows(&estimated, &["the labels are estimates"]);
}

#[test]
fn seeds_give_a_median_and_logs_overlay() {
    let seeds = "games,seed,sharp\n0,1,0.1\n0,2,0.2\n0,3,0.6\n5,1,0.7\n9,2,0.8\n9,3,1\n";

    assert_shows(
        &svg_of(&[seeds], &[]),
        &[
            "median of 3 seeds",
            "lowest to highest seed",
            "20.0% → 80.0%",
        ],
    );
    assert_shows(
        &svg_of(&[seeds, SMALL], &[]),
        &["run1, median", "run2, 800 games"],
    );
}

#[test]
fn a_band_may_be_the_deviation_around_the_mean() {
    let seeds = "games,seed,sharp\n0,1,0.1\n0,2,0.2\n0,3,0.6\n";

    assert_shows(
        &svg_of(&[seeds], &["--band", "sd"]),
        &["mean of 3 seeds", "± one standard deviation", "30.0%"],
    );

    let bare = svg_of(&[seeds], &["--band", "none"]);
    assert_shows(&bare, &["median of 3 seeds", "20.0%"]);
    assert!(!bare.contains("lowest to highest"));
}

#[test]
fn chosen_panels_come_in_their_order_under_the_title() {
    let flags = [
        "--panel",
        "loss,Random-Win",
        "--panel",
        "loss",
        "--title",
        "A <b> & C",
    ];
    let svg = svg_of(&[SMALL], &flags);

    assert_shows(&svg, &["A &lt;b&gt; &amp; C"]);
    assert_eq!(svg.matches("games played").count(), 2);
    assert!(svg.find("Loss").unwrap() < svg.find("Games won").unwrap());
    assert!(!svg.contains("tic-tac-toe") && !svg.contains("a tie between"));
}

#[test]
fn a_comparison_parts_the_sides_and_says_what_a_log_lacks() {
    let long = "games,random_win_x,random_win_o,random_loss_x,random_loss_o\n\
                0,0.5,0.4,0.1,0.2\n80000,0.9,0.8,0,0\n";

    assert_shows(
        &svg_of(&[SMALL, long], &[]),
        &[
            "Seeds that became unbeatable",
            "axis stretched near 100%",
            "Games won against random play, as X",
            "Games won against random play, as O",
            "games played (log scale)",
        ],
    );

    let lacks = |panel| svg_of(&[SMALL, long], &["--panel", panel]).contains("Not measured for");
    assert!(lacks("loss") && lacks("random_win_x") && !lacks("random_win_o"));
}

#[test]
fn the_panels_of_moves_say_how_a_tie_counts() {
    const TIES: &str = "a tie between a right and a wrong move counts as wrong";
    let large = "games,board,estimated_best\n0,15x15 k5,0.5\n";

    assert_shows(&svg_of(&[SMALL], &[]), &[&format!("{TIES}.")]);
    assert_shows(
        &svg_of(&[SMALL, large], &[]),
        &[&format!("{TIES}, up to 8×8.")],
    );

    assert!(!svg_of(&[large], &[]).contains(TIES));
    assert!(!svg_of(&["games,loss\n0,1\n"], &[]).contains(TIES));
}

#[test]
fn every_seed_of_a_large_log_counts() {
    let rows: String = (0..=20_000)
        .map(|seed| format!("0,{seed},{seed}\n"))
        .collect();
    let svg = svg_of(&[&format!("games,seed,examples\n{rows}")], &[]);

    assert_shows(&svg, &["median of 20,001 seeds", "\n10,000\n"]);
}

#[test]
fn a_marker_stands_only_where_something_was_measured() {
    let markers = |log| {
        let svg = svg_of(&[log, "games,loss\n0,1\n90,1\n"], &["--panel", "loss"]);
        let is_marker = |line: &&str| line.starts_with("<polygon") && line.contains("#0072b2");
        svg.lines().filter(is_marker).count()
    };

    // One is in the legend, and one ends the line.
    assert_eq!(markers("games,loss\n0,3\n90,2\n"), 2);
    assert_eq!(markers("games,loss\n0,3\n30,3\n60,2\n90,2\n"), 4);
}

#[test]
fn a_label_stays_text() {
    let svg = svg_of(&[SMALL], &["--label", "<b>&\u{1}"]);

    assert_shows(&svg, &["&lt;b&gt;&amp;"]);
    assert!(!svg.contains('\u{1}'));
}

#[test]
fn a_long_run_keeps_its_early_learning_in_view() {
    let long_run = include_str!("../../training/8x8-k5.csv");

    assert_shows(&svg_of(&[long_run], &[]), &["games played (log scale)"]);
    assert!(!svg_of(&[SMALL], &[]).contains("games played (log scale)"));
}

#[test]
fn flat_and_extreme_logs_keep_their_axes() {
    for (rows, result) in [
        ("0,0,0,0\n1,0,0,0", "0% → 0%"),
        ("7,1,1,1\n8,1,1,1", "100% → 100%"),
        ("0,0.123,0,0", "12.3%"),
        ("0,1,1e-300,0\n1e15,0,1e15,1e15", "100% → 0%"),
    ] {
        let svg = svg_of(&[&format!("games,sharp,loss,counterexamples\n{rows}")], &[]);
        assert_shows(&svg, &[result, "games played"]);
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}

#[test]
fn a_png_shows_the_curve() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_with_input(&["plot", "-", "--out", "curve.png", "--json"], SMALL);
    assert_eq!(run.expect_code(0).json()["runs"], 1);

    let file = std::io::Cursor::new(sandbox.read("curve.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();

    let blue = pixels
        .chunks(3)
        .filter(|pixel| *pixel == [0x00, 0x72, 0xb2]);
    assert!(blue.count() > 5000);
}

#[test]
fn a_bad_row_is_reported_and_the_rest_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("run.csv", format!("{SMALL}900,1,3x3 k3,oops,1,1,0,0\n"));

    let run = sandbox.run(&["plot", "run.csv", "--out", "curve.svg"]);
    run.expect_refusal(&["run.csv, line 4", "oops"]);
    assert_shows(
        &String::from_utf8(sandbox.read("curve.svg")).unwrap(),
        &["800 games"],
    );
}

#[test]
fn what_cannot_be_drawn_leaves_no_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("run.csv", SMALL);
    sandbox.write("boards.csv", "xo./.x./...\n");
    sandbox.write("header.csv", "games,loss\n");
    sandbox.write("photo.png", "mine");

    let refusals: [(&[&str], &str); 8] = [
        (&["run.csv", "--panel", "los"], "choose from optimal, sharp"),
        (&["run.csv", "--panel", "value_loss"], "nothing for a panel"),
        (&["run.csv", "--title", &"a".repeat(121)], "120 characters"),
        (&["boards.csv"], "not a training log"),
        (&["header.csv"], "no measurement"),
        (&["run.csv", "missing.csv"], "cannot read missing.csv"),
        (&["run.csv"; 9], "up to 8"),
        (&["run.csv", "run.csv", "--label", "one"], "--label"),
    ];
    for (args, reason) in refusals {
        sandbox
            .run(&[&["plot", "--out", "a.svg"], args].concat())
            .expect_refusal(&[reason]);
    }

    assert!(!sandbox.path("a.svg").exists());
    sandbox
        .run(&["plot", "run.csv", "--out", "a.jpg"])
        .expect_refusal(&[".png or .svg"]);
    sandbox
        .run(&["plot", "run.csv", "--out", "photo.png"])
        .expect_refusal(&["--force"]);
}
