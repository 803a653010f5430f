//! Names that `train` still uses.

pub(crate) use dooz::roster::default_path;

pub(crate) fn board_flags(board: dooz::variant::Variant) -> String {
    board.flags()
}
