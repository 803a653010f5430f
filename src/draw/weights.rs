//! The weights of a network.
