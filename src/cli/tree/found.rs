//! What `dooz tree` has to show.

use dooz::search::SearchError;

use super::args::Args;
use super::subject::{Subject, TraceOf};

/// The most nodes that are recorded for a drawing or for `--steps`.
pub(super) const MAX_RECORDED: usize = 100_000;

/// A finished search.
pub(super) struct Found<'a, G: Subject> {
    pub(super) args: &'a Args,
    pub(super) game: &'a G,
    pub(super) trace: TraceOf<G>,
    /// What plain minimax visits at the same depth, if that could be counted.
    pub(super) minimax_nodes: Result<u64, SearchError>,
}
