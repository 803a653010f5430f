//! The prover's parameters. They decide how soon a proof is found, and never whether it holds.

use crate::gomoku::pattern::Vcf;

pub(super) const VCF: Vcf = Vcf {
    length: usize::MAX,
    tries: 40,
    only_in_line: false,
};

/// The attacker tries so many moves in a position, the net's favourites.
pub(super) const MAX_ATTACKS: usize = 24;

/// The search stays with a move until it looks this many times as costly as the next best.
pub(super) const SWITCH_FACTOR: f32 = 1.3;

/// The nodes that the searches for a win and for a loss share between them in one turn.
pub(super) const TURN_NODES: u64 = 500;

/// The share of a turn that even the less likely of the two gets.
pub(super) const LEAST_SHARE: f32 = 0.1;

/// What is added to the policy score of an attacker's four or open three.
pub(super) const THREAT_BONUS: f32 = 2.0;

/// The work to prove a level position, where the work to refute it is about 1.
pub(super) const PROOF_WORK: f32 = 70.0;

/// What each defence adds to that.
pub(super) const DEFENCE_WORK: f32 = 1.5;

/// How fast the work grows with the log of the odds against a side.
pub(super) const VALUE_WEIGHT: f32 = 0.5;

/// The net's log of the odds is believed up to this size.
pub(super) const MAX_VALUE: f32 = 12.0;

/// The work of an untried move grows as its chance falls, by this power.
pub(super) const ATTACK_SURPRISE: f32 = 0.5;
pub(super) const DEFENCE_SURPRISE: f32 = 0.2;

/// An unlikely attack stays dearer by this power, even once it was tried.
pub(super) const LASTING_SURPRISE: f32 = 0.2;

/// The chance of a pass, and of a move that the net rules out.
pub(super) const LEAST_CHANCE: f32 = 1e-6;

/// The work to beat a move that the net finds hopeless.
pub(super) const LEAST_WORK: f32 = 0.3;

// The jobs.

/// The search has the question to itself for so many nodes.
pub(super) const NODES_BEFORE_JOBS: u64 = 20_000;

/// A job looks for a VCT for so many nodes, before it asks the engine.
pub(super) const VCT_NODES: u64 = 5_000;

/// The engine's first search in a position. Each further one is four times as long.
pub(super) const ENGINE_NODES: u64 = 8_000;
pub(super) const SEARCH_BYTES: usize = 32 << 20;

/// What even a forced move costs, so that a budget also ends a long run of the defender's fours.
pub(super) const LEAST_NODES: u64 = 500;

/// The engine's move is tried only after so many nodes, times the chance that it does not win.
pub(super) const DOUBT_NODES: f32 = 3e6;

/// The move may then cost so many times the nodes that it took to choose.
pub(super) const PATIENCE: u64 = 30;

/// With a lower win chance a job gives up.
pub(super) const HOPELESS: f32 = 0.6;

/// For the same marks of the attacker's, so many plans are kept, and so many tried in a job.
pub(super) const PLANS_KEPT: usize = 128;
pub(super) const PLANS_TRIED: usize = 24;
