//! Playouts a second of the Monte Carlo search.

fn main() {}
