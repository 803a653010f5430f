//! Properties of the searches and their traces, on random ragged trees with many ties.

use dooz::search::{Event, Game, Place, Score, Search, Side, Trace, Uct, WrittenTree};
use proptest::prelude::*;

use super::reading::size;
use crate::common::seeded;

fn trees() -> impl Strategy<Value = WrittenTree> {
    let leaf = (-6..=6).prop_map(|halves| (f64::from(halves) / 2.0).to_string());
    let text = leaf.prop_recursive(6, 200, 4, |child| {
        prop::collection::vec(child, 1..5).prop_map(|children| format!("[{}]", children.join(",")))
    });
    let side = prop::sample::select(vec![Side::Max, Side::Min]);

    (text, side).prop_map(|(text, side)| {
        let mut tree: WrittenTree = text.parse().unwrap();
        tree.root_side = side;
        tree
    })
}

/// The state that a recorded node stands for.
fn place(tree: &WrittenTree, trace: &Trace, node: usize) -> Place {
    match trace.nodes[node].parent.zip(trace.nodes[node].action) {
        Some((parent, child)) => tree.result(&place(tree, trace, parent), &child),
        None => tree.initial_state(),
    }
}

/// Minimax once more, sharing no code with the library's.
fn true_value(tree: &WrittenTree, place: &Place) -> f64 {
    let better = match tree.to_move(place) {
        Side::Max => f64::max,
        Side::Min => f64::min,
    };

    tree.actions(place)
        .map(|child| true_value(tree, &tree.result(place, &child)))
        .reduce(better)
        .unwrap_or_else(|| tree.utility(place))
}

fn holds(score: Score, value: f64) -> bool {
    match score {
        Score::Exact(exact) => value == exact,
        Score::UpperBound(bound) => value <= bound,
        Score::LowerBound(bound) => value >= bound,
        _ => false,
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn alpha_beta_decides_as_minimax_does(tree in trees()) {
        let minimax = Search::minimax(&tree).run().unwrap();
        let alpha_beta = Search::alpha_beta(&tree).run().unwrap();

        prop_assert_eq!(minimax.value, true_value(&tree, &tree.initial_state()));
        prop_assert_eq!(minimax.nodes, size(&tree) as u64);
        prop_assert_eq!(alpha_beta.value, minimax.value);
        prop_assert_eq!(alpha_beta.best(), minimax.best());
        prop_assert!(alpha_beta.nodes <= minimax.nodes);
    }

    #[test]
    fn they_agree_at_a_depth_limit_too(tree in trees(), depth in 1..5_usize) {
        let [minimax, alpha_beta] = [Search::minimax(&tree), Search::alpha_beta(&tree)]
            .map(|search| search.with_depth(depth, |place| true_value(&tree, place) / 2.0))
            .map(|search| search.run().unwrap());

        prop_assert_eq!(alpha_beta.value, minimax.value);
        prop_assert_eq!(alpha_beta.best(), minimax.best());
    }

    #[test]
    fn the_best_actions_are_all_those_that_keep_the_value(tree in trees()) {
        let root = tree.initial_state();
        let keeps = |child: &usize| {
            true_value(&tree, &tree.result(&root, child)) == true_value(&tree, &root)
        };
        let expected: Vec<usize> = tree.actions(&root).filter(keeps).collect();

        prop_assert_eq!(Search::alpha_beta(&tree).best_actions().unwrap(), expected);
    }

    #[test]
    fn all_that_a_trace_claims_is_true(tree in trees()) {
        let trace = Search::alpha_beta(&tree).record(usize::MAX).unwrap();
        prop_assert_eq!(trace.nodes.len(), size(&tree));

        for (number, node) in trace.nodes.iter().enumerate() {
            let value = true_value(&tree, &place(&tree, &trace, number));

            prop_assert_eq!(node.score.is_none(), node.is_pruned);
            prop_assert!(node.score.is_none_or(|score| holds(score, value)));
            if node.is_chosen {
                prop_assert_eq!(node.score, Some(Score::Exact(trace.decision.value)));
            }
        }

        for step in &trace.steps {
            let value = true_value(&tree, &place(&tree, &trace, step.node));

            prop_assert!(step.score.is_none_or(|score| holds(score, value)));
            if let Event::Cut(window, _) = step.event {
                prop_assert!(window.alpha >= window.beta);
            }
        }
    }

    #[test]
    fn a_bound_once_known_stays_known(tree in trees()) {
        let trace = Search::alpha_beta(&tree).record(usize::MAX).unwrap();
        let mut is_known = vec![false; trace.nodes.len()];

        for step in &trace.steps {
            prop_assert!(step.score.is_some() || !is_known[step.node]);
            is_known[step.node] = step.score.is_some();
        }
    }

    #[test]
    fn a_size_limit_only_folds(tree in trees(), limit in 1..40_usize) {
        let search = Search::alpha_beta(&tree);
        let small = search.record(limit).unwrap();
        let mut whole = search.record(usize::MAX).unwrap();
        whole.fit(limit);

        prop_assert!(small.nodes.len() <= limit);
        prop_assert_eq!(format!("{small:?}"), format!("{whole:?}"));

        let visited = small.nodes.iter().filter(|node| !node.is_pruned);
        let counted: u64 = visited.map(|node| 1 + node.folded).sum();
        prop_assert_eq!(counted, small.decision.nodes);
    }

    #[test]
    fn a_sampled_trace_counts_every_playout_and_node(tree in trees(), limit in 1..60_usize) {
        let trace = Uct::new(80).run(&tree).unwrap().trace(limit);
        let nodes = &trace.nodes;

        let counted: u64 = nodes.iter().map(|node| 1 + node.folded).sum();
        prop_assert_eq!(counted, trace.decision.nodes);
        prop_assert!(nodes.len() <= limit);

        let visits: Vec<u32> =
            nodes.iter().filter(|it| it.parent == Some(0)).filter_map(|it| it.visits).collect();
        prop_assert!(visits.is_empty() || visits.iter().sum::<u32>() == 80);
        prop_assert!(visits.iter().rev().is_sorted());
    }
}
