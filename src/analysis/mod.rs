//! What can be said of a position and of a game. The command line, the page and Python all ask here.

mod analyst;
mod assess;
pub(crate) mod bench;
mod review;
mod scores;
pub(crate) mod tree;

pub use analyst::{Analysis, AnalysisError, Analyst};
pub use assess::{Assessment, Assessor, Effort, Solution, Standing, move_values, solve};
pub use review::{Review, ReviewedMove, Reviewer};
pub(crate) use scores::{Judgement, Scores, scores};
