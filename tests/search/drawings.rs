//! What the drawings show, and what they leave out.

use crate::common::Sandbox;

/// What `dooz tree` prints in a terminal of this width.
pub(crate) fn text(args: &[&str], width: usize) -> String {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[&["tree"], args].concat());
    let output = command.env("COLUMNS", width.to_string()).output().unwrap();

    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn svg(args: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[&["tree", "--out", "a.svg"], args].concat());

    run.expect_code(0);
    String::from_utf8(sandbox.read("a.svg")).unwrap()
}

#[test]
fn a_small_tree_runs_from_the_top_down() {
    let expected = "\
MAX          3
            α=3
           β=+∞
       ┌━━━━━┴─────┐
       ┃1          │2
MIN    3          ≤ 2
     α=-∞         α=3
      β=3         β=2
       ┃        cut α≥β
     ┌━┴──┐      ┌─┴──┐
     ┃1   │2     │1   ×2
     3    6      2   (8)
";
    let drawn = text(&["[[3,6],[2,8]]"], 80);

    assert!(drawn.starts_with(expected), "\n{drawn}");
}

#[test]
fn a_tree_that_is_too_wide_becomes_a_list() {
    let expected = "\
MAX  A  3  α=3  β=+∞
├━ 1  MIN  3  α=-∞  β=3
│  ├━ 1  3
│  └─ 2  6
└─ 2  MIN  ≤ 2  α=3  β=2  cut α≥β
   ├─ 1  2
   └× 2  MAX  pruned
      ├× 1  (8)
      └× 2  (9)
";
    let drawn = text(&["A[[3,6],[2,[8,9]]]"], 20);

    assert!(drawn.starts_with(expected), "\n{drawn}");
}

#[test]
fn a_large_search_is_folded_to_fit_and_counted() {
    let drawn = text(&[".../.../...", "-a", "minimax"], 80);

    assert!(drawn.lines().all(|line| line.chars().count() <= 80));

    // Below a corner, an edge and the centre.
    assert_eq!(drawn.matches("+59,704").count(), 4, "\n{drawn}");
    assert_eq!(drawn.matches("+63,904").count(), 4);
    assert_eq!(drawn.matches("+55,504").count(), 1);
}

#[test]
fn the_chosen_child_is_among_the_top_ones() {
    let drawn = text(&["[11,12,13,14,99,15]", "--top", "2"], 80);

    assert!(drawn.contains("┃5") && drawn.contains("11") && drawn.contains("4 more"));
    assert!(!drawn.contains("12"));
}

#[test]
fn a_sampled_tree_shows_visits_and_means() {
    let picture = svg(&["xx./oo./...", "-a", "mcts", "--playouts", "500"]);

    assert!(picture.contains("500 visits") && picture.contains("1.00"));
    assert!(picture.contains("Board: 3x3 k3"));
}

#[test]
fn a_picture_gives_bounds_and_reasons() {
    let picture = svg(&[super::LESSON]);

    for words in [
        "MAX",
        "MIN",
        "≤ 2",
        "cut: α=3 ≥ β=2",
        "α=−∞ β=3",
        "chosen path",
    ] {
        assert!(picture.contains(words), "{words}");
    }
}

#[test]
fn a_name_stays_text() {
    let tree = ["[\"a<b>&\u{1b}[2J\": 3, 1]"];

    assert!(svg(&tree).contains("a&lt;b&gt;&amp;"));
    assert!(!svg(&tree).contains('\u{1b}') && !text(&tree, 80).contains('\u{1b}'));
}
