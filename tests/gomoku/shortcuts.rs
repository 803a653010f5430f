//! Forged proofs, each of which abuses one of the checker's shortcuts.

use dooz::game::{Cell, Rule, State, Variant};
use dooz::gomoku::{Proof, Prover};
use dooz::limits::Limits;
use proptest::prelude::*;

use super::proofs::{flaw, random_game};
use super::{after, built_in};
use crate::common::seeded;

/// Two open threes at e4, from c4 d4 e5 e6, and the same in the mirror at k4.
const LEFT: &str = "10 e4 b4:12 f4:12 g4:12 else:11\n11 f4\n12 e7\n";
const RIGHT: &str = "20 k4 n4:22 j4:22 i4:22 else:21\n21 j4\n22 k7\n";

/// A step that wins on the left unless O plays there.
const BY_ZONE: &str = "1 - e4:20 b4:20 f4:20 g4:20 e3:20 e7:20 e8:20 else:10";

/// The claim that O loses, with these marks against X's two pairs of open twos.
fn loss(marks_of_o: &str, first_steps: &str) -> String {
    let board = Variant::GOMOKU;
    let mut cells = ['.'; 225];

    for (letter, marks) in [('x', "c4 d4 e5 e6 m4 l4 k5 k6"), ('o', marks_of_o)] {
        for name in marks.split_whitespace() {
            cells[board.parse_cell(name).unwrap().index()] = letter;
        }
    }
    let rows = Vec::from_iter(cells.chunks(15).map(String::from_iter)).join("/");

    format!(
        "dooz proof 2\nboard {board}\nposition {rows}\nto-move o\nvalue loss\n\
         {first_steps}\n{LEFT}{RIGHT}"
    )
}

/// The branches that answer the left half of the board on the right, and name no other cell.
fn left_half() -> String {
    let is_left = |cell: &Cell| cell.index() % 15 <= 7;
    let cells = Variant::GOMOKU.cells().filter(is_left);
    cells.map(|cell| format!(" {cell}:20")).collect()
}

/// A proof that leaves the right half of the board to its mirror image.
pub(super) fn by_symmetry() -> String {
    loss("h15", &format!("1 -{}", left_half()))
}

#[test]
fn no_cell_that_a_plan_needs_is_outside_its_zone() {
    assert_eq!(flaw(&loss("h15", BY_ZONE)), None);

    // X plays on the first three, and only threatens five on the others.
    for cell in ["e4", "f4", "e7", "b4", "g4", "e3", "e8"] {
        let forged = loss("h15", &BY_ZONE.replace(&format!(" {cell}:20"), ""));
        assert!(flaw(&forged).unwrap().contains(&format!("after {cell}")));
    }
}

#[test]
fn a_far_move_that_prepares_a_four_is_in_the_zone() {
    assert_eq!(flaw(&loss("a15 o15", BY_ZONE)), None);

    // The plan beats a pass, since two marks make no four. With a third they do.
    assert_eq!(
        flaw(&loss("a15 b15", BY_ZONE)).unwrap(),
        "at step 11, after c15 e4 d15 f4, the defender makes five at e15"
    );
}

#[test]
fn a_mirror_image_is_skipped_only_where_the_position_is_symmetric() {
    assert_eq!(flaw(&by_symmetry()), None);

    // Now only the right half wins, and O may spoil that too.
    assert_eq!(
        flaw(&loss("h15 e4", &format!("1 -{}", left_half()))).unwrap(),
        "at step 1, after i1, the plan has no answer"
    );

    let cut = by_symmetry().replace(" 1:20", "");
    assert!(flaw(&cut).unwrap().contains("after a1,"));
}

#[test]
fn a_plan_that_rests_on_symmetry_beats_no_move_that_breaks_it() {
    let forged = loss("h15", &format!("1 - else:2\n2 h13{}", left_half()));

    assert_eq!(
        flaw(&forged).unwrap(),
        "at step 2, after a1 h13 i1, the plan has no answer"
    );
}

#[test]
fn a_position_that_one_step_has_won_is_checked_again_for_another() {
    // O can play its two far fours in either order.
    let position = after("h8 a1 i8 b1 j9 c1 j10 a15 o6 b15 n12 c15");
    let proof = Prover::new(built_in()).solve(&position).proof.unwrap();
    let text = proof.to_string();
    let mut forgeries = 0;

    for step in text.lines().filter(|line| line.contains(" else:")) {
        let [number, attack, ..] = step.split(' ').collect::<Vec<_>>()[..] else {
            unreachable!();
        };
        let bare = text.replace(&format!("\n{step}\n"), &format!("\n{number} {attack}\n"));

        assert!(flaw(&bare).is_some(), "{step}");
        forgeries += 1;
    }
    assert!(forgeries > 8, "{text}");
}

#[test]
fn a_position_that_was_met_before_still_brings_its_zone() {
    let left = "e4:20 b4:20 f4:20 g4:20 e3:20 e7:20 e8:20";
    let right = "k4:10 n4:10 j4:10 i4:10 k3:10 k7:10 k8:10";

    // X waits at o15. O plays h1 after that in step 2, and before it in step 3.
    let flaw_with = |branches: &str| {
        let steps = format!(
            "1 - {left} {right} o15:10 h1:3 else:2\n\
             2 o15 {left} h1:10 else:10\n3 o15 {branches} else:10"
        );
        flaw(&loss("", &steps))
    };

    assert_eq!(flaw_with(left), None);
    assert!(flaw_with("e4:20").unwrap().contains("after h1 o15 e3"));
}

#[test]
fn without_shortcuts_every_defence_is_played() {
    let (position, limits) = (after("h8 a1 i8 o1 j9 a15 j10 o15"), Limits::default());
    let proof = Prover::new(built_in()).solve(&position).proof.unwrap();
    assert_eq!(proof.check_without_shortcuts(&position, &limits), Ok(()));

    let elsewhere = proof.check_without_shortcuts(&after("h8 h7"), &limits);
    assert!(elsewhere.unwrap_err().to_string().contains("outside"));

    let won = by_symmetry().replace("to-move o\nvalue loss\n1 -", "to-move x\nvalue win\n1 h13");
    let proof: Proof = won.parse().unwrap();
    assert_eq!(proof.check(&limits), Ok(()));
    assert!((proof.check_without_shortcuts(&proof.position, &limits)).is_err());
}

proptest! {
    #![proptest_config(seeded(32))]

    /// Further marks of the defender's spoil many plans, some of them only from afar.
    #[test]
    fn whatever_holds_by_zones_holds_without_them(
        seed in 0..1_u64 << 32,
        rule in prop::sample::select(vec![Rule::Freestyle, Rule::Standard]),
    ) {
        let board = Variant::gomoku(9, 10, rule).unwrap();
        let (prover, limits) = (Prover { nodes: 300, ..Prover::new(built_in()) }, Limits::default());
        let is_early = |position: &State| position.moves().len() <= 24;

        for position in random_game(board, seed).filter(is_early).take(6) {
            let Some(proof) = prover.find_win(&position, position.to_move()).proof else { continue };
            let (rows, text) = (position.to_string(), proof.to_string());
            let defender = position.to_move().other().letter().to_string();

            for (place, _) in rows.match_indices('.') {
                let mut more = rows.clone();
                more.replace_range(place..=place, &defender);
                let proof: Proof = text.replace(&rows, &more).parse().unwrap();

                if proof.check(&limits).is_ok() {
                    prop_assert_eq!(proof.check_without_shortcuts(&proof.position, &limits), Ok(()));
                }
            }
        }
    }
}
