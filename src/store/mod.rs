//! Saving and opening models, and the models that are built in.
//!
//! ```
//! use dooz::{store, train::{Recipe, Trainer}};
//!
//! let model = Trainer::new(Recipe::default(), Default::default())?.into_model();
//! let bytes = store::to_bytes(&model)?;
//!
//! assert_eq!(store::from_bytes(&bytes)?, model);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod built_in;
mod file;
mod version_1;

pub use atomic::write_atomically;
pub use built_in::{built_in, built_in_named, built_in_names};
pub use file::{StoreError, from_bytes, is_model_file, load, save, to_bytes};
