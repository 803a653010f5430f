//! Exact odds against the figures that are known.

use dooz::game::{Board, Mark};
use dooz::limits::{Limits, Undecided};
use dooz::player::{Coverage, Mcts, Minimax, Player, PlayerError, Random, Rules};
use dooz::verify::{OddsBySide, exact_odds};

use super::players::{Scripted, sharp_moves};

fn against_random(player: &dyn Player) -> OddsBySide {
    exact_odds(player, &Random::new(), Board::classic(), &Limits::default()).unwrap()
}

fn row_as_o(player: &dyn Player) -> String {
    let odds = against_random(player).playing(Mark::O);
    let shares = [
        odds.win().value(),
        odds.draw().value(),
        odds.loss().value(),
        odds.points(),
    ];

    shares
        .map(|share| format!("{:.2}", share * 100.0))
        .join(" ")
}

#[test]
fn the_known_rows_against_random_play_come_out() {
    assert_eq!(row_as_o(&Random::new()), "28.81 12.70 58.49 35.16");
    assert_eq!(row_as_o(&Rules::new()), "84.80 14.00 1.20 91.80");
    assert_eq!(row_as_o(&Minimax::default()), "77.75 22.25 0.00 88.87");
}

#[test]
fn sharp_play_reaches_the_ceiling() {
    let odds = against_random(&Scripted(Coverage::Listed, sharp_moves()));

    assert_eq!(odds.playing(Mark::X).win().fraction(), Some((191, 192)));
    assert_eq!(odds.playing(Mark::O).win().fraction(), Some((866, 945)));
    assert_eq!(odds.overall().loss().fraction(), Some((0, 1)));
}

#[test]
fn symmetry_changes_nothing() {
    let rules = Scripted(Coverage::Listed, |it: &_| Rules::new().choices(it).unwrap());
    let wins = |odds: OddsBySide| Mark::BOTH.map(|side| odds.playing(side).win().fraction());

    assert_eq!(
        wins(against_random(&rules)),
        wins(against_random(&Rules::new()))
    );
}

#[test]
fn odds_that_cannot_be_exact_are_refused() {
    let (random, limits) = (Random::new(), Limits::default());
    let large = Board::new(5, 5, 4).unwrap();

    assert!(matches!(
        exact_odds(
            &random,
            &Mcts::new(10, limits.clone()),
            Board::classic(),
            &limits
        ),
        Err(PlayerError::Failed(why)) if why.to_string().contains("list their choices")
    ));
    assert!(matches!(
        exact_odds(&random, &random, large, &limits.with_megabytes(1)),
        Err(PlayerError::Undecided(Undecided::Memory))
    ));
}
