//! Saving and opening models, and the models that are built in.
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

mod any;
mod any_trainer;
mod atomic;
mod built_in;
mod earlier;
mod file;
mod floats;
mod frame;
pub mod gomoku;
mod lock;
mod log;
mod output;
mod run_files;
mod version_1;
mod version_2;
mod version_2_small;

pub use any::{AnyModel, load_any};
pub use any_trainer::{AnyRecipe, AnyTrainer};
pub use atomic::{real_path, write_atomically};
pub use built_in::{built_in, built_in_named, built_in_names, gomoku_net};
pub use file::{from_bytes, load, save, to_bytes};
pub use frame::{StoreError, is_model_file};
pub use lock::Lock;
pub use output::{DEFAULT_FOLDER, Output, SaveError};
pub use run_files::{Earlier, RunFiles};
