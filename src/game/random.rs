//! Seeded randomness that is the same on every machine.

use rand::{RngExt, SeedableRng};

use crate::game::{Cell, Cells};

pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one piece of work, such as game number `stream` of a run.
///
/// Giving each piece its own generator makes the result independent of the order of the work,
/// and so of the number of threads.
pub(crate) fn generator(seed: u64, stream: u64) -> Generator {
    Generator::seed_from_u64(scramble(seed) ^ stream)
}

/// One of `cells`, each as likely as the others.
pub(crate) fn choose(cells: Cells, generator: &mut Generator) -> Option<Cell> {
    match cells.len() {
        0 | 1 => cells.first(),
        count => cells
            .iter()
            .nth(generator.random_range(0..count as u32) as usize),
    }
}

/// One of `items`, each as likely as the others.
pub(crate) fn one_of<T: Copy>(items: &[T], generator: &mut Generator) -> Option<T> {
    let count = Some(items.len() as u32).filter(|&count| count > 0)?;
    Some(items[generator.random_range(0..count) as usize])
}

/// Spreads every bit of `value` over the whole word (the SplitMix64 finaliser).
pub(crate) fn scramble(value: u64) -> u64 {
    let mut mixed = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
