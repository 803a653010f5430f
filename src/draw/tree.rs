//! Search trees.
