//! Saving and opening models.

mod atomic;

pub use atomic::write_atomically;
