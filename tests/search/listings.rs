//! Trees that are listed node by node: as adjacency lists, edges or records.

use dooz::search::{Game, Side, WrittenTree};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::reading::{assert_all_read_as, refusal, size, spelled};
use crate::common::seeded;

#[test]
fn adjacency_lists_have_many_spellings() {
    assert_all_read_as(
        "A:[B:[3,6],C:[2,8]]",
        &[
            "tree = {\n  'A': ['B', 'C'],  # the root\n  'B': [3, 6],\n  'C': [2, 8],\n}",
            r#"{"C": [2, 8], "B": [3, 6], "A": ["B", "C"]}"#,
            "const tree = {A: ['B', 'C'], B: [3, 6], C: [2, 8]};",
            "A: B C\nB: 3 6\nC: 2 8",
            "A: B, C; B: 3, 6; C: 2, 8",
            "A -> B, C\r\nB → 3, 6\r\nC => 2, 8\r\n",
            "A B C\nB 3 6\nC 2 8",
            "A = [B, C]\nB = [3, 6]\nC = [2, 8]",
            "A[B, C] B[3, 6] C[2, 8]",
            "root: A\nA: B C\nB: 3 6\nC: 2 8",
            "[('A', ['B', 'C']), ('B', [3, 6]), ('C', [2, 8])]",
        ],
    );
    assert_all_read_as(
        "A:[B:[d:3,e:-6],f:2.5]",
        &[
            "A: [B, f]\nB: [d, e]\nd=3 e=-6 f=2.5",
            "A: B f\nB: d e\nd: 3\ne: -6\nf: 2.5",
            "{'A': ['B', 'f'], 'B': ['d', 'e'], 'd': 3, 'e': -6, 'f': 2.5}",
            "graph = {'A': ['B', 'f'], 'B': ['d', 'e'], 'd': [], 'e': [], 'f': None}\n\
             values = {'d': 3, 'e': -6, 'f': 2.5}",
            r#"{"root": "A", "tree": {"A": ["B", "f"], "B": ["d", "e"]},
                "values": {"d": 3, "e": -6, "f": 2.5}}"#,
        ],
    );
    assert_all_read_as(
        "root:[left:[3,6],right:[2,8]]",
        &["{'root': ['left', 'right'], 'left': [3, 6], 'right': [2, 8]}"],
    );
}

#[test]
fn edge_lists_have_many_spellings() {
    assert_all_read_as(
        "A:[B:[3,6],f:2]",
        &[
            "[('A', 'B'), ('A', 'f'), ('B', 3), ('B', 6), ('f', 2)]",
            "{(A,MAX), (B,MIN)} {(A,B), (A,f), (B,3), (B,6), (f,2)}",
            "edges = [(A, B), (A, f), (B, 3), (B, 6)]\nvalues = {f: 2}",
            "A B\nA f\nB 3\nB 6\nf 2",
            "parent,child\nA,B\nA,f\nB,3\nB,6\nf,2",
            "From;To\nA;B\nA;f\nB;3\nB;6\nf;2",
            "A->B\nB->3\nB->6\nA->f\nf = 2",
            "digraph { A -> B; A -> f; B -> 3; B -> 6; f -> 2 }",
        ],
    );
}

#[test]
fn records_have_many_spellings() {
    assert_all_read_as(
        "A:[B:[d:3,e:6],f:2]",
        &[
            r#"{"name": "A", "value": null, "children": [
                {"name": "B", "value": 0, "children": [
                    {"name": "d", "value": 3, "children": []}, {"name": "e", "value": "6"}]},
                {"name": "f", "value": 2, "children": null}]}"#,
            r#"[{"id": "A", "children": ["B", "f"]}, {"id": "B", "parent": "A", "children": ["d", "e"]},
                {"id": "d", "value": 3}, {"id": "e", "value": 6}, {"id": "f", "value": 2}]"#,
            r#"[{"id": 1, "name": "A", "parent": null}, {"id": 2, "name": "B", "parent": 1},
                {"id": 3, "name": "d", "parent": 2, "value": 3},
                {"id": 4, "name": "e", "parent": 2, "value": 6},
                {"id": 5, "name": "f", "parent": 1, "value": 2}]"#,
            "{'A': {'children': ['B', 'f']}, 'B': {'children': {'d': 3, 'e': 6}}, 'f': {'value': 2}}",
            r#"{"nodes": [{"id": "A"}, {"id": "B"}, {"id": "d", "value": 3}, {"id": "e", "value": 6},
                          {"id": "f", "value": 2}],
                "edges": [{"from": "A", "to": "B"}, {"from": "B", "to": "d"},
                          {"from": "B", "to": "e"}, {"from": "A", "to": "f"}]}"#,
            "Node(name='A', children=[Node(name='B', children=[Node(name='d', value=3), \
             Node(name='e', value=6)]), Node(name='f', value=2)])",
        ],
    );
    assert_all_read_as(
        "[[3,6],2]",
        &[r#"{"children": [{"children": [3, 6]}, {"value": 2}]}"#],
    );
    assert_all_read_as("[3,6]", &[r#"{"children": [3, 6]}"#]);
    assert_all_read_as(
        "[left:3,right:6]",
        &[r#"{"value": 0, "left": {"value": 3, "left": null}, "right": {"value": 6}}"#],
    );
}

#[test]
fn where_nodes_are_numbered_a_number_in_a_list_is_a_node() {
    assert_all_read_as(
        "0:[1:2,2:1]",
        &[
            "tree = {0: [1, 2]}\nvalues = {1: 2, 2: 1}",
            "{0: [1, 2], 1: 2, 2: 1}",
            "edges = [(0, 1), (0, 2)]\nvalues = {1: 2, 2: 1}",
            "{0: {a: 1, b: 2}, 1: 2, 2: 1}",
            "[{from: 0, to: 1, value: 2}, {from: 0, to: 2, value: 1}]",
            "0 1\n0 2\n1 = 2\n2 = 1",
        ],
    );
    assert!(refusal("{1: [2, 3], 2: [4, 5], 3: [6, 7]}").contains("\"4\" has neither"));

    assert_all_read_as("0:[1:5]", &["{0: [1], 1: 5}"]);
    assert_all_read_as("[1:2,2:1]", &["[1: 2, 2: 1]"]);
}

#[test]
fn a_listing_may_say_who_moves() {
    for text in [
        "{(A,MIN)} {(A,B), (A,4), (B,3), (B,6)}",
        r#"{"children": [{"type": "MaxNode", "children": [3, 6]}, 4]}"#,
        "{'is_max': False, 'children': [3, 6]}",
    ] {
        let tree: WrittenTree = text.parse().unwrap();
        assert_eq!(tree.to_move(&tree.initial_state()), Side::Min, "{text}");
    }

    assert!(refusal("A MAX\nB MAX\nA: B 1\nB: 2 3").contains("take turns"));
}

#[test]
fn what_is_no_tree_gets_one_message_that_names_the_node() {
    for (text, message) in [
        ("A: B 1\nB: A 2", "\"A\" is its own ancestor"),
        ("A: B 1\nB: C 2\nC: B 3", "\"B\" is its own ancestor"),
        ("A: 1 2\nB: B 3", "\"B\" is its own ancestor"),
        (
            "A: B C\nB: d 1\nC: d 2\nd=3",
            "\"d\" has two parents, \"B\" and \"C\"",
        ),
        ("A: B 1\nB: 2 3\nb: 4 5", "two roots, \"A\" and \"b\""),
        ("start = B\nA: B 1\nB: 2 3", "two roots, \"B\" and \"A\""),
        (
            "A: B C\nB: 2 3",
            "column 6: \"C\" has neither children nor a value",
        ),
        (
            "A: B 1\nB: 2 3\nB: 4 5",
            "line 3, column 1: \"B\" is given twice",
        ),
        ("A: d 1\nd=2\nd=3", "\"d\" is given twice"),
        ("A: d d\nd=2", "\"d\" is given twice"),
        (
            "A B\nB 1\nB 2\nB = 4",
            "\"B\" has both children and a value",
        ),
        (
            "{children: [{id: d, value: 1}, {id: d, value: 2}]}",
            "\"d\" is given twice",
        ),
        ("{name: A, children: [{name: d}, 2]}", "\"d\" has neither"),
        ("A: B 1\nB: 2,5 3,5", "mixes separators"),
        ("A: d 1\nd = 2,5", "line 2, column 7: this gives neither"),
        ("A -> B -> C\nC = 1", "this sign needs a name"),
        ("[(A, B, 1), (A, C, 2)]", "\"A\" has two parents"),
        ("{'A': ['B', 1], 'B': [2, 3]", "never closed"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn the_limits_hold_in_every_form() {
    let chain = |levels: usize| {
        let edges = (0..levels).map(|level| format!("n{level} n{}\n", level + 1));
        edges.collect::<String>() + &format!("n{levels} 1")
    };
    let records =
        |levels| "{type: a, children: [".repeat(levels) + "{value: 1}" + &"]}".repeat(levels);

    for form in [&chain as &dyn Fn(usize) -> String, &records] {
        assert_eq!(size(&form(200).parse().unwrap()), 201);
        assert!(refusal(&form(201)).contains("200 levels"));
        assert!(refusal(&form(50_000)).contains("200 levels"));
    }

    let wide = format!("A: [B]\nB: [{}]", "1,".repeat(1_000_000 - 1));
    assert!(refusal(&wide).contains("1000000 nodes"));
}

#[test]
fn lines_are_a_tree_only_if_they_are_no_board() {
    // Only a written tree, sound or faulty, is refused for this flag.
    let is_tree = |text: &str| {
        let run = crate::common::dooz(&["tree", text, "-k", "3", "--depth", "1"]);
        run.stderr.contains("this is a written tree")
    };

    for tree in [
        "[x",
        "A: B C\nB: 3 6",
        "A B\nA O\nB 3",
        "1: 2 3\n2=4",
        "A -> B -> C",
    ] {
        assert!(is_tree(tree), "{tree}");
    }
    for other in [
        "xo./.x./...",
        "x x x\nx x b\nb b b",
        "1 2 3\n4 x 6\n7 8 9",
        "3 5\n5 9",
    ] {
        assert!(!is_tree(other), "{other}");
    }
}

#[derive(Clone, Debug)]
enum Shape {
    Leaf(f64),
    Above(Vec<Shape>),
}

/// A node of a random tree. The root is last.
struct Node {
    name: String,
    children: Vec<usize>,
    value: Option<f64>,
}

fn list(shape: &Shape, nodes: &mut Vec<Node>) -> usize {
    let (children, value) = match shape {
        Shape::Leaf(value) => (Vec::new(), Some(*value)),
        Shape::Above(below) => (below.iter().map(|child| list(child, nodes)).collect(), None),
    };

    let name = format!("n{}", nodes.len());
    nodes.push(Node {
        name,
        children,
        value,
    });
    nodes.len() - 1
}

fn nested(nodes: &[Node], index: usize) -> (String, Value) {
    let Node {
        name,
        children,
        value,
    } = &nodes[index];
    let (texts, records): (Vec<_>, Vec<_>) =
        children.iter().map(|&child| nested(nodes, child)).unzip();
    let body = value.map_or(format!("[{}]", texts.join(",")), |value| value.to_string());

    (
        format!("{name}:{body}"),
        json!({"name": name, "value": value, "children": records}),
    )
}

/// The tree in each form that lists it, with the nodes in this order.
fn listings(nodes: &[Node], order: &[&Node]) -> [String; 5] {
    let (mut lines, mut edges, mut pairs) = (String::new(), String::new(), Vec::new());
    let (mut dict, mut values, mut records) = (json!({}), json!({}), Vec::new());

    for Node {
        name,
        children,
        value,
    } in order
    {
        let children: Vec<&str> = children.iter().map(|&child| &*nodes[child].name).collect();
        records.push(json!({"id": name, "value": value, "children": children}));

        if let Some(value) = value {
            lines += &format!("{name} = {value}\n");
            edges += &format!("{name} {value}\n");
            values[name] = json!(value);
        } else {
            lines += &format!("{name}: {}\n", children.join(", "));
            dict[name] = json!(children);
        }
        for child in children {
            edges += &format!("{name} -> {child}\n");
            pairs.push(format!("('{name}', '{child}')"));
        }
    }

    [
        lines,
        edges,
        format!("tree = {dict:#}\nvalues = {values}").replace('"', "'"),
        format!("edges = [{}]\nvalues = {values}", pairs.join(", ")),
        json!(records).to_string(),
    ]
}

fn shapes() -> impl Strategy<Value = Shape> {
    let above = |child| prop::collection::vec(child, 1..4).prop_map(Shape::Above);
    let leaf = (-6..=6).prop_map(|halves| Shape::Leaf(f64::from(halves) / 2.0));

    above(leaf.prop_recursive(4, 40, 3, above).boxed())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_random_tree_reads_back_from_every_form(shape in shapes(), turn in 0..100_usize) {
        let mut nodes = Vec::new();
        let root = list(&shape, &mut nodes);
        let (expected, record) = nested(&nodes, root);

        let mut order: Vec<&Node> = nodes.iter().rev().collect();
        order.rotate_left(turn % nodes.len());

        for text in listings(&nodes, &order).into_iter().chain([format!("{record:#}")]) {
            let read = text.parse().map(|tree| spelled(&tree));
            prop_assert_eq!(read.as_ref(), Ok(&expected), "{}", text);
        }
    }
}

#[test]
fn a_records_flags_say_who_moves_and_its_children_may_be_plain_lists() {
    let run = |fields: &str| {
        let tree = format!(r#"{{"name": "A", {fields}, "children": [[3, 6], [2, 8]]}}"#);
        crate::common::dooz(&["tree", &tree, "--json"])
    };

    for (fields, value) in [
        (r#""is_min": false"#, 3),
        (r#""is_min": true"#, 6),
        (r#""is_max": true"#, 3),
        (r#""is_max": 0"#, 6),
        (r#""type": "min""#, 6),
    ] {
        assert_eq!(run(fields).json()["value"], value, "{fields}");
    }
    run(r#""type": "chance""#).expect_refusal(&["left to chance"]);

    for flag in ["is_chance", "max", "min", "maximizingPlayer"] {
        run(&format!(r#""{flag}": true"#)).expect_refusal(&["no field", "is_max, is_min"]);
    }
}
