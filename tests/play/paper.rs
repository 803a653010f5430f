//! The table that `examples/paper.rs` prints.

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/paper.rs"]
mod example;

#[test]
fn the_example_gives_the_known_figures_and_both_learners_never_lose() {
    let table = example::table().unwrap();
    let rows: Vec<Vec<&str>> = (table.lines().skip(2))
        .map(|line| line.split('|').map(str::trim).skip(1).take(5).collect())
        .collect();

    let most = "the most that optimal moves can win";
    assert_eq!(
        rows[..7],
        [
            ["random", "28.81", "12.70", "58.49", "35.16"],
            ["rules, literal", "63.84", "3.95", "32.20", "65.82"],
            ["rules, corners first", "80.21", "14.36", "5.43", "87.39"],
            ["rules, as in dooz", "84.80", "14.00", "1.20", "91.80"],
            ["minimax", "77.75", "22.25", "0.00", "88.87"],
            [most, "91.64", "8.36", "0.00", "95.82"],
            ["trained net", "91.64", "8.36", "0.00", "95.82"],
        ]
    );
    assert_eq!((rows[7][0], rows[7][3]), ("trained path memory", "0.00"));
}
