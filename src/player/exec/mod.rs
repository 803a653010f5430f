//! Outside programs as players.
