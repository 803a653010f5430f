use crate::common::dooz;

/// A change that is meant to alter a search changes these numbers, and no other change may.
const SOLVER: [u64; 3] = [26_492, 9_715, 82_654];
const ENGINE_AND_PROVER: [u64; 6] = [181_815, 97_880, 132_404, 246, 2_955, 57_267];

#[test]
fn the_searches_visit_the_same_nodes_as_ever() {
    let bench = dooz(&["bench", "--json"]).expect_code(0).json();
    let searches = bench["searches"].as_array().unwrap().iter();
    let nodes: Vec<u64> = searches.map(|it| it["nodes"].as_u64().unwrap()).collect();

    assert_eq!(bench["nodes"], nodes.iter().sum::<u64>());
    assert!(bench["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(nodes[..3], SOLVER);

    // These depend on the last bits of `exp` and `ln`, which each system rounds in its own way.
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert_eq!(nodes[3..], ENGINE_AND_PROVER);
    }
}
