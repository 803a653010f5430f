//! The prover as its users see it.

use super::plan::proof_and_line;
use super::search::Search;
use super::steps::Proof;
use super::tuning::{LEAST_SHARE, TURN_NODES};
use crate::game::{Cell, Mark, State};
use crate::gomoku::net::Net;
use crate::limits::{Limits, Undecided};
use crate::solve::Value;

/// More than this would outrun the 32 bits by which a search numbers its moves.
const MAX_BYTES: u64 = 64 << 30;

/// Finds forced wins and losses, and proves them. The net only says where to look first.
///
/// ```
/// use dooz::gomoku::{Variant, Net, State, Prover};
/// use dooz::{limits::Limits, solve::Value};
///
/// let two_open_twos = State::from_moves(Variant::GOMOKU, "h8 a1 i8 o1 j9 a15 j10 o15")?;
/// let finding = Prover::new(Net::untrained(1)).with_nodes(100_000).solve(&two_open_twos);
///
/// assert_eq!(finding.value(), Some(Value::Win));
/// finding.proof().unwrap().check(&Limits::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover {
    net: Net,
    limits: Limits,
    nodes: u64,
}

/// What the prover found. Without a value, nothing is known: there may still be a win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    proof: Option<Proof>,
    line: Vec<Cell>,
    nodes: u64,
    limit: Option<Undecided>,
}

impl Prover {
    /// A prover that is guided by `net`, within the default [`Limits`].
    pub fn new(net: Net) -> Self {
        Self {
            net,
            limits: Limits::default(),
            nodes: u64::MAX,
        }
    }

    /// The same, within these limits for each question.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same, and a question also ends after so many positions. Unless a limit comes first,
    /// the same question then always gets the same answer.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Looks for a win and for a loss of the side to move, and harder for the likelier one.
    pub fn solve(&self, position: &State) -> Finding {
        let mover = position.to_move();
        let share = (self.net.win_chance(position)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);

        self.find(position, &[(mover, share), (mover.other(), 1.0 - share)])
    }

    /// Looks only for a win of the side to move.
    pub fn find_win(&self, position: &State) -> Finding {
        self.find(position, &[(position.to_move(), 1.0)])
    }

    /// Looks only for a loss of the side to move.
    pub fn find_loss(&self, position: &State) -> Finding {
        self.find(position, &[(position.to_move().other(), 1.0)])
    }

    /// Gives each attacker's search its share of the nodes, turn by turn.
    fn find(&self, position: &State, attackers: &[(Mark, f32)]) -> Finding {
        let mut finding = Finding::default();
        if position.is_over() {
            return finding;
        }

        let deadline = self.limits.start();
        let most_bytes = (self.limits.bytes() as u64).min(MAX_BYTES);
        let mut searches: Vec<_> = (attackers.iter())
            .map(|&(attacker, share)| (Search::new(&self.net, position, attacker), share))
            .collect();
        finding.nodes = 1;

        loop {
            for (search, share) in &mut searches {
                let left = self.nodes.saturating_sub(finding.nodes);
                finding.nodes += search.run(left.min((*share * TURN_NODES).ceil() as u64));

                if search.is_won() == Some(true) {
                    let (proof, line) = proof_and_line(search, position);
                    (finding.proof, finding.line) = (Some(proof), line);
                    return finding;
                }
            }

            searches.retain(|(search, _)| search.is_won().is_none());
            if searches.is_empty() || finding.nodes >= self.nodes {
                return finding;
            }

            let bytes: usize = searches.iter().map(|(search, _)| search.bytes()).sum();
            let is_full = bytes as u64 > most_bytes;

            finding.limit = (deadline.check().err()).or(is_full.then_some(Undecided::Memory));
            if finding.limit.is_some() {
                return finding;
            }
        }
    }
}

impl Finding {
    /// A win or a loss for the side to move, if one was proved. A finished game has neither.
    pub fn value(&self) -> Option<Value> {
        self.proof.as_ref().map(Proof::value)
    }

    /// A move that wins, though another may win sooner. In a loss, the main line's defence.
    pub fn best_move(&self) -> Option<Cell> {
        self.line.first().copied()
    }

    /// The main line: both sides' moves up to and with the five, against a stubborn defence.
    /// It is empty if nothing was proved.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// The proof of the value.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many positions the search visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The limit that ended the search, if one did. Otherwise it found a proof, spent its
    /// [nodes](Prover::with_nodes), or ran out of moves to try.
    pub fn limit(&self) -> Option<Undecided> {
        self.limit
    }
}
