//! Models in files, the models that are built in, and the one rule for all that dooz writes.
//!
//! ```
//! use dooz::{formats::store, train::{Recipe, Trainer}};
//!
//! let model = Trainer::new(Recipe::default(), Default::default())?.into_model();
//! let bytes = store::to_bytes(&model)?;
//!
//! assert_eq!(store::from_bytes(&bytes)?, model);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod built_in;
mod disk;
mod file;
mod five;
mod journal;
mod output;
mod training;

pub use built_in::{built_in, built_in_named, gomoku_net, net_for};
pub(crate) use built_in::{built_in_names, default_path};
pub use disk::{Lock, SaveError, StoreError};
pub(crate) use disk::{is_device, real_path};
pub use file::{from_bytes, load, save, to_bytes};
pub(crate) use file::{is_model_file, save_over};
pub(crate) use journal::Journal;
pub use output::Output;
pub(crate) use training::RunFiles;
pub use training::{Run, Training};
