//! Learning curves.
