//! `dooz bench`: the nodes and the time of a fixed set of searches.

use anyhow::Result;

use super::Exit;
use super::output::{self, STRONG, count, say};
use crate::analysis::bench;

pub(super) fn run(json: bool) -> Result<Exit> {
    let spinner = output::progress_bar(None).with_message("searching");
    let bench = bench::run();
    drop(spinner);

    if json {
        output::json(&bench)?;
        return Ok(Exit::Done);
    }

    say!("{STRONG}search  board                  nodes  seconds  moves{STRONG:#}")?;
    for it in &bench.searches {
        let (search, board, nodes) = (it.search, it.board, count(it.nodes));
        let row = format!("{search}  {board:18} {nodes:>9} {:8.3}", it.seconds);
        say!("{}", format!("{row}  {}", it.moves).trim_end())?;
    }
    say!("\n{} nodes in {:.2} s.", count(bench.nodes), bench.seconds)?;
    Ok(Exit::Done)
}
