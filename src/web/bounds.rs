//! Every limit on a request.

use std::time::Duration;

pub(super) const BODY_BYTES: usize = 64 << 10;

/// The body that brings a model's file, which is never larger.
pub(super) const MODEL_BYTES: usize = 128 << 20;

/// How many moves, verdicts, proofs, searches, records, reviews and downloads are worked on at a time.
pub(super) const QUESTIONS: usize = 16;
pub(super) const QUESTION_MEGABYTES: usize = 128;
pub(super) const QUESTION_TIME: Duration = Duration::from_secs(5);

/// The time that work gets to notice its own limit, before it is stopped.
pub(super) const GRACE: Duration = Duration::from_millis(300);

/// Shorter than the rest, since the page asks for a verdict after every move.
pub(super) const VERDICT_TIME: Duration = Duration::from_secs(2);

/// What the prover gets to confirm a five that the engine expects.
pub(super) const CONFIRMING_TIME: Duration = Duration::from_millis(400);

/// A review counts nodes, and is stopped only on a machine that is far too slow or busy.
pub(super) const REVIEW_TIME: Duration = Duration::from_secs(120);

/// An analysis compares at most so many moves, for at most so many seconds.
pub(super) const CANDIDATES: usize = 20;
pub(super) const ANALYSIS_SECONDS: u64 = 20;

/// The solver, the prover and the lines take some time beside that.
pub(super) const ANALYSIS_TIME: Duration = Duration::from_secs(3 * ANALYSIS_SECONDS);

/// What the searches get to say whether a puzzle's move still wins.
pub(super) const ASSESSING_TIME: Duration = Duration::from_secs(4);

pub(super) const DEPTH: usize = 64;
pub(super) const PLAYOUTS: u32 = 1_000_000;

/// A search may visit so many nodes. Past the drawn nodes or boards, its deepest levels are folded.
pub(super) const VISITED_NODES: u64 = 2_000_000;
pub(super) const DRAWN_NODES: usize = 500;
pub(super) const DRAWN_BOARDS: usize = 200;

pub(super) const ACTIVE_RUNS: usize = 2;
pub(super) const KEPT_RUNS: usize = 8;
pub(super) const RUN_TIME: Duration = Duration::from_secs(3600);

/// How many stages of one run are kept, and how many parameters they may hold together.
pub(super) const STAGES: usize = 128;
pub(super) const STAGE_PARAMETERS: usize = 4_000_000;

/// How many stages of one run can be shielded from being dropped.
pub(super) const SHIELDED_STAGES: usize = 4;
