//! Players and boards by their names.

use dooz::arena::loader::{LoadError, Loader, NameError, PlayerName};
use dooz::game::{BoardChoice, Variant};

#[test]
fn names_print_as_they_are_read() {
    for name in [
        "net",
        "rules",
        "alphabeta:3",
        "mcts:50",
        "engine:2s",
        "exec:a b:c",
        "my.dooz",
    ] {
        assert_eq!(name.parse::<PlayerName>().unwrap().to_string(), name);
    }
    for name in ["3x3 k3", "4x8 k4", "15x15 k5", "9x20 k5 standard"] {
        assert_eq!(name.parse::<Variant>().unwrap().to_string(), name);
    }

    assert_eq!("alphabeta:65".parse::<PlayerName>(), Err(NameError::Depth));
    assert_eq!("mcts".parse::<PlayerName>(), Err(NameError::Playouts));
    for bad in [
        "3x3",
        "3x3 3",
        "x k3",
        "3x3 k4",
        "3x3 k3 standard",
        "21x21 k5",
    ] {
        assert!(bad.parse::<Variant>().is_err(), "{bad}");
    }
}

#[test]
fn a_model_decides_the_board_unless_it_is_contradicted() {
    let names = ["random", "5x5-k4"].map(|name| name.parse().unwrap());
    let board_for = |size| {
        Loader::new(Default::default()).board_for(
            &names,
            BoardChoice {
                size,
                ..Default::default()
            },
        )
    };

    assert_eq!(board_for(None).unwrap().to_string(), "5x5 k4");
    assert!(matches!(
        board_for(Some((4, 4))),
        Err(LoadError::Contradicted(..))
    ));
}
