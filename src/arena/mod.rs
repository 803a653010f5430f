//! Players by their names: loading them, verifying them, and matches between them.

pub mod audit;
pub mod contest;
pub mod loader;
