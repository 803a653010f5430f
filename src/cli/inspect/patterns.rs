//! What the patterns of five in a row are worth to a net.

use std::io;

use crate::gomoku::{Net, Threat, Worth};
use serde_json::{Value, json};

use crate::cli::output::{FAINT, STRONG, say};

/// Each pattern alone, the strongest first.
fn worths(net: &Net) -> impl Iterator<Item = (Threat, Worth)> {
    let alone = |&threat: &Threat| (threat, net.worth(threat, Threat::OpenOne));
    Threat::TELLING.iter().rev().map(alone)
}

pub(super) fn print(net: &Net) -> io::Result<()> {
    say!("\n{STRONG}Pattern        X plays *    to make it   to block it{STRONG:#}")?;
    for (threat, worth) in worths(net) {
        let (example, making, blocking) = (threat.example(), worth.making, worth.blocking);
        say!("  {threat:<12} {example} {making:>13.2} {blocking:>13.2}")?;
    }

    say!("{FAINT}  How much higher that cell scores than one far from every mark. The five's")?;
    say!("  are the paper's 20 and 10; all others began at 0, and are silent beside a five.")?;
    say!("  --out draws what two patterns are worth where they cross.{FAINT:#}")
}

pub(super) fn to_json(net: &Net) -> Value {
    let pattern = |(threat, worth): (Threat, Worth)| {
        json!({
            "pattern": threat.to_string(),
            "example": threat.example(),
            "making": worth.making,
            "blocking": worth.blocking,
        })
    };
    worths(net).map(pattern).collect()
}
