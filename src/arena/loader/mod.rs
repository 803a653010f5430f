//! From a player's name, such as `net`, `alphabeta:4` or `exec:./bot`, to the player.
//!
//! ```
//! use dooz::{game::Board, arena::loader::Loader};
//!
//! let loaded = Loader::default().load_player(&"alphabeta:2".parse()?, Board::classic())?;
//!
//! assert_eq!(loaded.player.choices(&"xx./.o./...".parse()?)?.to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod function;
mod gomoku;
mod loaded;
mod models;
mod name;
mod settings;
mod small;

pub use error::LoadError;
pub use function::Function;
pub use loaded::Loaded;
pub use models::{Found, Models};
pub use name::{EngineName, NameError, PlayerName};
pub use settings::Loader;
