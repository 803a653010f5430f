//! What can be said of a position, a game and a player. The command line, the page and Python all ask here.

mod analyst;
mod assess;
mod audit;
mod compare;
mod error;
mod review;
mod scores;
mod solution;
pub(crate) mod tree;

pub use analyst::{Analysis, Analyst};
pub use assess::{Assessment, Assessor, Effort, Standing, move_values};
pub use audit::Audit;
pub use compare::{Candidate, Comparison, Threat};
pub use error::AnalysisError;
pub use review::{Review, ReviewedMove, Reviewer};
pub(crate) use scores::{Judgement, Scores, scores};
pub(crate) use solution::solve_aloud;
pub use solution::{Solution, solve, solve_by_fours};
