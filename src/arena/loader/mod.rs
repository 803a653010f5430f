//! From a player's name, such as `net`, `alphabeta:4` or `exec:./bot`, to the player.
//!
//! ```
//! use dooz::arena::loader::Loader;
//! use dooz::game::{State, Variant};
//!
//! let loader = Loader::new(Default::default());
//! let mut loaded = loader.load(&"alphabeta:2".parse()?, Variant::CLASSIC)?;
//! let must_block = State::from_moves(Variant::CLASSIC, "1 5 2")?;
//!
//! assert_eq!(loaded.player.pick(&must_block, 0)?.number(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod function;
mod load;
mod models;
mod name;

pub use error::LoadError;
pub use function::Function;
pub use load::{Loaded, Loader};
pub use models::{Found, Models};
pub use name::{EngineName, NameError, PlayerName};
