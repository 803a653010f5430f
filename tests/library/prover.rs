use std::time::Duration;

use dooz::game::{Board, Cells, Position};
use dooz::limits::{Limits, Undecided};
use dooz::player::{Minimax, Player, PlayerError, Random, Rules};
use dooz::proof::{Claim, Proof, prove};
use dooz::train::{Recipe, Trainer};

use super::naive::{board, replay, score_for, shortest_failure};

/// Holds the prover to the search that has no shortcuts, and replays its refutation.
fn checked_proof(player: &dyn Player, board: Board) -> Proof {
    let proof = prove(player, board, &Limits::default(), |_| {}).unwrap();
    let length = proof
        .refutation()
        .map(|refutation| refutation.moves().len());
    assert_eq!(
        length,
        shortest_failure(player, board, proof.claim),
        "{board}"
    );

    if let Some(refutation) = proof.refutation() {
        let moves = refutation.moves();
        let score = score_for(replay(board, moves).outcome().unwrap(), refutation.side());
        assert!(score < 0 || (score == 0 && proof.claim == Claim::WinsAsX));
        assert!(refutation.is_shortest);

        for (played, &cell) in moves.iter().enumerate() {
            let position = replay(board, &moves[..played]);
            if position.to_move() == refutation.side() {
                assert!(player.choices(&position).unwrap().contains(cell));
            }
        }
    }
    proof
}

#[test]
fn it_proves_minimax_and_refutes_the_papers_players() {
    for board in [Board::classic(), board(3, 4, 3), board(2, 5, 3)] {
        assert_eq!(checked_proof(&Minimax::default(), board).refutation(), None);
        assert!(checked_proof(&Random::new(), board).refutation().is_some());
    }

    let rules = checked_proof(&Rules::new(), Board::classic());
    assert_eq!(rules.refutation().unwrap().moves().len(), 7);
}

#[test]
fn its_shortcuts_change_no_verdict_on_half_trained_nets() {
    let (mut proved, mut refuted) = (0, 0);

    for (size, k) in [("3x4", 3), ("2x6", 3), ("3x4", 4), ("3x5", 4), ("4x4", 4)] {
        for (seed, init, games) in [
            (1, "random", 0),
            (2, "rules", 1),
            (3, "rules", 2),
            (4, "rules", 30),
        ] {
            let text = format!(
                "size='{size}'\nk={k}\nhidden=8\nseed={seed}\ninit='{init}'\ngames={games}"
            );
            let mut trainer =
                Trainer::new(Recipe::from_toml(&text).unwrap(), Limits::default()).unwrap();
            trainer.run().unwrap();

            let model = trainer.model();
            match checked_proof(model, model.board().small().unwrap()).refutation() {
                Some(_) => refuted += 1,
                None => proved += 1,
            }
        }
    }
    assert!(
        proved >= 4 && refuted >= 4,
        "{proved} proved, {refuted} refuted"
    );
}

/// Perfect, but for one position and none of its mirror images.
struct OneHole(Minimax, Position);

impl Player for OneHole {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let optimal = self.0.choices(position)?;
        Ok(if *position == self.1 {
            position.legal_moves() - optimal
        } else {
            optimal
        })
    }
}

#[test]
fn it_assumes_no_symmetry_that_was_not_promised() {
    for corner in ["x../.../...", "..x/.../...", ".../.../x..", ".../.../..x"] {
        let player = OneHole(Minimax::default(), corner.parse().unwrap());
        assert!(
            checked_proof(&player, Board::classic())
                .refutation()
                .is_some(),
            "{corner}"
        );
    }
}

#[test]
fn past_a_limit_it_is_undecided() {
    let net = dooz::formats::store::built_in(board(5, 5, 4)).unwrap();
    let reason = |limits| match prove(&net, net.board(), &limits, |_| {}) {
        Err(PlayerError::Undecided(reason)) => reason,
        other => panic!("{other:?}"),
    };

    assert_eq!(
        reason(Limits::default().with_megabytes(1)),
        Undecided::Memory
    );
    assert_eq!(
        reason(Limits::default().with_time(Duration::ZERO)),
        Undecided::Time
    );
}

#[test]
fn a_loss_on_a_board_of_unknown_value_is_not_called_the_shortest() {
    struct FirstFreeCell;

    impl Player for FirstFreeCell {
        fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
            Ok(position.legal_moves().first().into_iter().collect())
        }
    }

    // The board's value is far out of reach, so only its games as X are followed.
    let limits = Limits::default().with_time(Duration::from_secs(4));
    let proof = prove(&FirstFreeCell, board(8, 8, 5), &limits, |_| {}).unwrap();

    assert!(!proof.refutation().unwrap().is_shortest);
}
