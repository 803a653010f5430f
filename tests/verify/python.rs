//! The example bots, and the steps by which the manual mends the flawed one.

use serde_json::{Value, json};

use crate::common::{Sandbox, lacks_python};

const STARTER: &str = include_str!("../../examples/bots/starter.py");
const FLAWED: &str = include_str!("../../examples/bots/flawed.py");
const MANUAL: &str = include_str!("../../docs/bots.md");

fn verify(source: &str, code: i32) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", source);

    let args = [
        "verify",
        "exec:python3 bot.py",
        "--move-time",
        "30",
        "--json",
    ];
    sandbox.run(&args).expect_code(code).json()
}

#[test]
fn the_manual_takes_the_flawed_bot_to_a_proof() {
    if lacks_python() {
        return;
    }

    let blocks = MANUAL.split("```python\n").skip(1);
    let blocks: Vec<&str> = blocks
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let last_wish = "    wishes += CENTRE";
    let mended = |lines: &str| FLAWED.replace(last_wish, &format!("{lines}{last_wish}"));

    assert_eq!(blocks[0], STARTER);
    assert_eq!(STARTER.lines().count(), 10);
    assert_eq!(
        verify(STARTER, 1)["losing_line"].as_array().unwrap().len(),
        5
    );

    assert_eq!(
        verify(FLAWED, 1)["losing_line"],
        json!([1, 5, 8, 3, 7, 9, 4])
    );
    assert_eq!(
        verify(&mended(blocks[1]), 1)["losing_line"],
        json!([1, 5, 9, 3, 7, 8, 4])
    );
    assert_eq!(verify(&mended(blocks[2]), 0)["unbeatable"], true);
}
