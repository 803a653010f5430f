//! Written trees, as people type and paste them.

use dooz::search::{Game, Place, Search, WrittenTree};
use proptest::prelude::*;

use crate::common::seeded;

/// The tree in one plain spelling.
pub(crate) fn spelled(tree: &WrittenTree) -> String {
    fn spell(tree: &WrittenTree, place: &Place) -> String {
        let name = tree
            .state_name(place)
            .map(|name| name + ":")
            .unwrap_or_default();
        let children: Vec<String> = tree
            .actions(place)
            .map(|child| spell(tree, &tree.result(place, &child)))
            .collect();

        if children.is_empty() {
            format!("{name}{}", tree.utility(place))
        } else {
            format!("{name}[{}]", children.join(","))
        }
    }
    spell(tree, &tree.initial_state())
}

/// How many nodes the tree has, leaves included.
pub(crate) fn size(tree: &WrittenTree) -> usize {
    fn count(tree: &WrittenTree, place: &Place) -> usize {
        let children = tree.actions(place).map(|child| tree.result(place, &child));
        1 + children.map(|child| count(tree, &child)).sum::<usize>()
    }
    count(tree, &tree.initial_state())
}

#[track_caller]
pub(crate) fn refusal(text: &str) -> String {
    match text.parse() {
        Ok(tree) => panic!("{text} was read as {}", spelled(&tree)),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
pub(crate) fn assert_all_read_as(expected: &str, texts: &[&str]) {
    for text in texts {
        let tree = text
            .parse()
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(spelled(&tree), expected, "{text}");
    }
}

#[test]
fn brackets_separators_and_numbers_have_many_spellings() {
    assert_all_read_as(
        "[[3,-6],[0.5,[8]],7]",
        &[
            "[[3,-6],[0.5,[8]],7]",
            "((3, −6), (.5, (8,)), +7,)",
            "{{3;–6};{5e-1;{8}};7.0};",
            "((3 -6) (0.5 (8)) 7)",
            "\u{feff}# Exercise 2 (a)\r\n[\r\n\t[3,\u{a0}-6], # left\r\n\t[0.5, [8]],\r\n\t7\r\n]\r\n",
            "[[۳،\u{200f}−۶]،[٠٫٥،[٨]]،۷]",
            r#"[["3","-6"],["0.5",["8"]],"7"]"#,
            "[[3,-6][0.5,[8]],7]",
            "```json\n// pasted\n[[3,-6],[0.5,[8]],7]\n```",
        ],
    );
}

#[test]
fn names_have_many_spellings() {
    assert_all_read_as(
        "A:[B:[3,6],C:[2,8]]",
        &[
            "A[B[3,6],C[2,8]]",
            "A: [B: [3, 6], C: [2, 8]]",
            "A = (B = (3, 6), C = (2, 8))",
            "A [B [3, 6], C [2, 8]]",
            "[A [B 3 6] [C 2 8]]",
            "(A (B 3 6) (C 2 8))",
            r#"{"A": {"B": [3, 6], "C": [2, 8]}}"#,
            r#"{"A": [{"B": [3, 6]}, {"C": [2, 8]}]}"#,
            r#"["A", ["B", 3, 6], ["C", 2, 8]]"#,
            "('A', [('B', [3, 6]), ('C', [2, 8])])",
            "tree = {'A': {'B': [3, 6], 'C': [2, 8]}}",
            "tree = ('A', [('B', [3, 6]), ('C', [2, 8])])",
            "“A”: [“B”: [3, 6], “C”: [2, 8]]",
        ],
    );
    assert_all_read_as(
        "[a:3,b:-6]",
        &["[a:3, b:-6]", "[a=3 b=-6]", "[('a', 3), ('b', -6)]"],
    );
    assert_all_read_as("[go left:3,چپ:6]", &[r#"["go left": 3, چپ: 6]"#]);
}

#[test]
fn an_array_from_numpy_is_no_level_of_its_own() {
    assert_all_read_as(
        "[[3,5],[2,9]]",
        &[
            "array([[3, 5],\n       [2, 9]])",
            "np.array([[3,5],[2,9]])",
            "[tensor([3., 5.]), tensor([2., 9.])]",
        ],
    );
}

#[test]
fn nodes_named_min_and_max_set_the_sides() {
    let value = |text: &str| {
        let tree: WrittenTree = text.parse().ok()?;
        Some(
            Search::alpha_beta(&tree)
                .record(100)
                .unwrap()
                .decision
                .value,
        )
    };

    assert_eq!(value("min(max(3,5),max(2,9))"), Some(5.0));
    assert_eq!(value("[MAX[3,5],MAX[2,9]]"), Some(5.0));
    assert_eq!(value("max(min(3,5),min(2,9))"), Some(3.0));
    assert_eq!(value("Min1[Max1[3,5],Max2[2,9]]"), Some(5.0));
    assert_eq!(value("max(max(3,5),2)"), None);
}

#[test]
fn a_node_that_is_left_to_chance_is_refused() {
    for (text, node) in [
        ("[chance[3,9], 4]", "\"chance\""),
        ("max(Expect(3, 9), avg(1, 2))", "\"Expect\""),
        ("(RANDOM 3 9)", "\"RANDOM\""),
        (r#"{"A": {"chance_node_2": [3, 9]}}"#, "\"chance_node_2\""),
        ("[C[0.25: 3, 3/4: 9], 4]", "\"C\""),
        ("{(C,CHANCE)} {(A,C), (C,3), (C,9)}", "\"C\""),
        ("A: chance 4\nchance: 3 9", "\"chance\""),
        ("{id: C, type: chance, children: [3, 9]}", "\"C\""),
    ] {
        let message = format!("{node} is left to chance");
        assert!(
            refusal(text).contains(&message),
            "{text}: {}",
            refusal(text)
        );
    }

    let ordinary = "E:[Chancellor:[random:3,0.5:9],meaning:[0.1:1,0.2:2]]";
    assert_all_read_as(ordinary, &[ordinary]);
}

#[test]
fn a_quoted_name_may_hold_escapes() {
    assert_all_read_as(
        "[café:1,say \"hi\":2,😀:3,it's a\\b/:4,\u{fffd} \\q:5]",
        &[
            r#"{"caf\u00e9": 1, "say \"hi\"": 2, "\ud83d\uDE00": 3, 'it\'s\na\\b\/': 4,
              "\u001b \\q": 5}"#,
        ],
    );
}

#[test]
fn a_fault_is_named_with_its_column() {
    let cases = [
        ("[[3,6],[2,8]", (1, 13), "never closed"),
        ("[[3,6),[2,8]]", (1, 6), "needs ']'"),
        ("[3,6]]", (1, 6), "closes nothing"),
        ("[3,6],[2,8]", (1, 7), "one pair of brackets"),
        ("[3,,6]", (1, 4), "missing here"),
        ("[3,[],6]", (1, 4), "empty"),
        ("[−3,\n  1O]", (2, 3), "\"1O\" is not a number"),
        ("[x,3,6]", (1, 2), "nor a value"),
        ("[[x,3],[2,8]]", (1, 2), "nor a value"),
        ("[3,nan]", (1, 4), "not a number"),
        (r#"["n/a", 3]"#, (1, 2), "not a number"),
        ("[inf 3]", (1, 2), "large number"),
        ("[3,1e999]", (1, 4), "large number"),
        ("[3 - 6]", (1, 4), "not a number"),
        ("[3[6,2]]", (1, 3), "comma is missing"),
        ("[2,5; 3,5]", (1, 7), "mixes separators"),
        ("[2,5 3,5]", (1, 6), "mixes separators"),
        ("[1,000, 2]", (1, 4), "leading zero"),
        ("[\"a: 3]", (1, 2), "quotation mark"),
    ];

    for (text, place, words) in cases {
        let place = match place {
            (1, column) => format!("column {column}: "),
            (line, column) => format!("line {line}, column {column}: "),
        };
        let error = refusal(text);

        assert!(error.starts_with(&place), "{text}: {error}");
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn what_could_only_be_guessed_is_refused_with_its_cause() {
    for (text, cause) in [
        ("[[3,6],[2,8]].", "already ended"),
        ("[a 3, b -6]", "\"a\" has neither children nor a value"),
        (r#"["\ud83d": 1, "\q": 2]"#, "faulty escape"),
        ("A = Node(children=[3, 6])", "two names"),
        ("A: d e\nd:\ne:\nd: 3", "the name before that needs a value"),
        ("[B[1=3], [3 5]]", "numbered"),
        ("best = min(3, 6)", "two names"),
        ("A (MAX): B, C\nB (MIN): 3, 6", "this sign needs a name"),
        (
            "{'A': ('max', ['B', 'C']), 'B': ('min', [3, 6]), 'C': ('min', [2, 8])}",
            "\"min\" has two parents",
        ),
        ("A: MAX B 1\nB: MIN 2 3", "\"MAX\" has neither"),
        (
            r#"{"tree": {"A": ["d", 1]}, "leaf_values": {"d": 3}}"#,
            "two roots, \"A\" and \"leaf_values\"",
        ),
        (
            "{1: [3, 12], 2: [2, 4], 3: [14, 2]}",
            "a number among the children is a node",
        ),
        ("{data: [{name: A, children: [3, 6]}]}", "a record belongs"),
        ("{name: A, colour: red, children: [3]}", "field \"colour\""),
        ("{name: A, player: min, children: [3]}", "field \"player\""),
        ("{score: 0, kids: [3, 6]}", "field \"score\""),
        ("{val: 0, left: {val: 3}, right: {val: 6}}", "field \"val\""),
        ("[{source: 0, target: 1}]", "field \"source\""),
        ("{children: [{prob: 0.5, value: 3}]}", "field \"prob\""),
        ("{id: A, moves: [{id: d, value: 2}]}", "field \"moves\""),
        ("{is_max: 10, children: [3, 6]}", "is_max cannot hold this"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_flat_list_fills_its_branching_exactly() {
    let read = |text, branching: &[usize]| match WrittenTree::from_leaves(text, branching) {
        Ok(tree) => spelled(&tree),
        Err(error) => error.to_string(),
    };

    assert_eq!(read("3 6\n2 8\n", &[2]), "[[3,6],[2,8]]");
    assert_eq!(read("3,6\n,\n2,8\n,\n", &[2]), "[[3,6],[2,8]]");
    assert_eq!(read("[3, 6, 2, −8,]", &[4]), "[3,6,2,-8]");
    assert_eq!(read("leaves = [3, 6, 2, 8]", &[2]), "[[3,6],[2,8]]");
    assert_eq!(read("1,2,3,4,5,6", &[3, 2]), "[[1,2],[3,4],[5,6]]");

    assert!(read("int a[4] = {3, 6, 2, 8};", &[2]).contains("column 10: this sign needs a name"));
    assert!(read("1 2 3 4 5 6", &[2]).contains("6, is not a power of 2"));
    assert!(read("1 2 3 4 5", &[2, 2]).contains("multiply"));
    assert!(read("1 2", &[0]).contains("not a power"));
    assert!(read("[]", &[0]).contains("not a power"));
    assert!(read("1 2", &[usize::MAX, 2]).contains("limit"));
    assert!(read("[[1,2],[3,4]]", &[2]).contains("flat list"));
}

#[test]
fn size_and_nesting_have_limits() {
    let nested = |levels| format!("{}1{}", "[".repeat(levels), "]".repeat(levels));
    let wide = |leaves| format!("[{}]", "1,".repeat(leaves));

    assert_eq!(size(&nested(200).parse().unwrap()), 201);
    assert!(refusal(&nested(201)).contains("200 levels"));
    assert!(refusal(&"[".repeat(1_000_000)).contains("200 levels"));
    assert!(refusal(&wide(1_000_000)).contains("1000000 nodes"));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_jumble_is_refused_or_keeps_all_its_leaves(
        text in r#"[\[({]([\[\](){},; \n]|7|7,| A |"B"| C:){0,10}[\])}]"#
    ) {
        if let Ok(tree) = text.parse::<WrittenTree>() {
            prop_assert_eq!(spelled(&tree).matches('7').count(), text.matches('7').count());
        }
    }
}
