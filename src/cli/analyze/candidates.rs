//! The best moves and the answers to a threat, as people read them.

use std::io;

use indicatif::{ProgressBar, ProgressStyle};

use crate::analysis::{Candidate, Comparison, Standing};
use crate::cli::board_view::{labels, line_labels};
use crate::cli::output::{FAINT, counted, say};
use crate::game::{State, Variant};

/// More rows of progress may not fit the screen.
const MAX_PROGRESS_ROWS: usize = 10;

/// Up to so many moves that lose in the same way are named.
const MAX_NAMED_MOVES: usize = 6;

pub(super) fn explain(state: &State, comparison: &Comparison) -> io::Result<()> {
    let (board, mover) = (state.board(), state.to_move());

    if let Some(threat) = &comparison.threat {
        let line = labels(board, threat.line.iter().copied());
        say!("\nThreat   after a pass, {} wins by {line}", mover.other())?;

        let is_estimate = threat.losing.iter().any(|it| it.standing.value.is_none());
        if threat.defences.is_empty() && is_estimate {
            say!("\nHolds    no move, by the engine's estimate")?;
        } else if (threat.defences.iter()).any(|it| it.standing.win_chance.is_none()) {
            section("May hold", each(board, &threat.defences))?;
        } else {
            section("Holds", each(board, &threat.defences))?;
        }
        section("Loses", grouped(board, &threat.losing))?;
    } else {
        section("Best", each(board, &comparison.candidates))?;
    }

    let Some(effort) = effort(comparison) else {
        return say!("\n{FAINT}Each value is for {mover}, and proved.{FAINT:#}");
    };
    say!(
        "\n{FAINT}For {mover}: win and loss are proved, and ~ is the engine's estimate ({effort}).{FAINT:#}"
    )
}

/// Redraws the lines under the spinner, which only a terminal shows.
pub(super) fn show_progress(spinner: &ProgressBar, board: Variant, so_far: &Comparison) {
    let style = ProgressStyle::with_template("{elapsed:>4} {spinner} {msg}");
    let effort = effort(so_far).unwrap_or_else(|| "solving".into());

    let mut lines = vec![format!("{effort}; Ctrl-C stops and answers")];
    lines.extend(each(board, &so_far.candidates).take(MAX_PROGRESS_ROWS));

    spinner.set_style(style.expect("the template is valid"));
    spinner.set_message(lines.join("\n       "));
}

fn effort(comparison: &Comparison) -> Option<String> {
    let (depth, nodes) = comparison.depth.zip(comparison.nodes)?;
    Some(format!("depth {depth}, {}", counted(nodes, "node")))
}

fn section(title: &str, rows: impl Iterator<Item = String>) -> io::Result<()> {
    let rows = Vec::from_iter(rows).join("\n         ");
    let rows = if rows.is_empty() { "no move" } else { &rows };
    say!("\n{title:9}{rows}")
}

fn each(board: Variant, moves: &[Candidate]) -> impl Iterator<Item = String> {
    (moves.iter()).map(move |it| row(board, &board.cell_name(it.cell), 3, it))
}

/// A row for each way to lose. The moves that ignore the threat share the last one.
fn grouped(board: Variant, moves: &[Candidate]) -> impl Iterator<Item = String> {
    let mut groups: Vec<Vec<&Candidate>> = Vec::new();

    for it in moves {
        let is_alike =
            |other: &Candidate| other.standing == it.standing && other.line[1..] == it.line[1..];
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }

    let largest = (0..groups.len()).max_by_key(|&place| groups[place].len());
    let many = largest.filter(|&place| groups[place].len() > MAX_NAMED_MOVES);
    let others = many.map(|place| ("any other".into(), groups.remove(place)[0]));

    let name = move |group: &[&Candidate]| labels(board, group.iter().map(|it| it.cell));
    let named = (groups.into_iter()).map(move |group| (name(&group), group[0]));
    (named.chain(others)).map(move |(name, it)| row(board, &name, "any other".len(), it))
}

/// A proved line is shown to its end.
fn row(board: Variant, name: &str, width: usize, it: &Candidate) -> String {
    let Standing { value, win_chance } = it.standing;
    let rest = &it.line[1..];

    let (standing, rest) = match (value, win_chance) {
        (Some(value), _) => (value.to_string(), labels(board, rest.iter().copied())),
        (None, Some(1.0)) => ("~win".into(), line_labels(board, rest)),
        (None, Some(0.0)) => ("~loss".into(), line_labels(board, rest)),
        _ => (it.standing.to_string(), line_labels(board, rest)),
    };
    let then = if rest.is_empty() { "" } else { "  then " };
    format!("{name:width$}  {standing:>5}{then}{rest}")
}
