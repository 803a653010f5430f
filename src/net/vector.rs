//! Algebra on short rows of a fixed width, written so that the compiler uses vector instructions.
//!
//! The matrices are so small that a general product spends more time packing than multiplying.
//! These loops are compiled for several instruction sets. They add in one fixed order and never
//! fuse, so every processor computes the same bits.

use multiversion::multiversion;

/// Rows that share one walk over the right-hand matrix.
const BLOCK: usize = 4;

/// The running sums of those rows. As an array they would tempt the compiler to vectorise
/// across the rows, with gathers, which is ten times slower than along them.
struct Block<const W: usize>([f32; W], [f32; W], [f32; W], [f32; W]);

impl<const W: usize> Block<W> {
    #[inline(always)]
    fn add_scaled(&mut self, [a, b, c, d]: [f32; BLOCK], row: &[f32; W]) {
        add_scaled(&mut self.0, row, a);
        add_scaled(&mut self.1, row, b);
        add_scaled(&mut self.2, row, c);
        add_scaled(&mut self.3, row, d);
    }
}

#[inline(always)]
pub(crate) fn add<const W: usize>(sum: &mut [f32; W], row: &[f32; W]) {
    *sum = combine(sum, row, |sum, value| sum + value);
}

#[inline(always)]
pub(crate) fn add_scaled<const W: usize>(sum: &mut [f32; W], row: &[f32; W], factor: f32) {
    *sum = combine(sum, row, |sum, value| sum + factor * value);
}

#[inline(always)]
pub(crate) fn product<const W: usize>(first: &[f32; W], second: &[f32; W]) -> [f32; W] {
    combine(first, second, |first, second| first * second)
}

#[inline(always)]
pub(super) fn max<const W: usize>(first: &[f32; W], second: &[f32; W]) -> [f32; W] {
    combine(first, second, |a, b| if a > b { a } else { b })
}

#[inline(always)]
pub(super) fn relu<const W: usize>(row: &[f32; W]) -> [f32; W] {
    max(row, &[0.0; W])
}

/// The slopes that pass back through [`relu`]: those of the units that fired.
#[inline(always)]
pub(super) fn where_fired<const W: usize>(slopes: &[f32; W], units: &[f32; W]) -> [f32; W] {
    let if_fired = |slope, unit| if unit > 0.0 { slope } else { 0.0 };
    combine(slopes, units, if_fired)
}

#[inline(always)]
pub(super) fn dot<const W: usize>(first: &[f32; W], second: &[f32; W]) -> f32 {
    let products = product(first, second);
    let mut lanes = [0.0; 8];

    for chunk in products.as_chunks().0 {
        add(&mut lanes, chunk);
    }
    lanes.iter().sum()
}

/// `sums += left · right`
#[inline(always)]
pub(super) fn add_product<const W: usize>(
    sums: &mut [[f32; W]],
    left: &[[f32; W]],
    right: &[[f32; W]],
) {
    let right = &right[..W];
    let (sum_blocks, last_sums) = sums.as_chunks_mut::<BLOCK>();
    let (left_blocks, last_lefts) = left.as_chunks::<BLOCK>();

    for (sums, lefts) in sum_blocks.iter_mut().zip(left_blocks) {
        let mut block = Block(sums[0], sums[1], sums[2], sums[3]);
        for (index, row) in right.iter().enumerate() {
            let [a, b, c, d] = lefts;
            block.add_scaled([a[index], b[index], c[index], d[index]], row);
        }
        *sums = [block.0, block.1, block.2, block.3];
    }

    for (sum, left) in last_sums.iter_mut().zip(last_lefts) {
        let mut single = *sum;
        for (&factor, row) in left.iter().zip(right) {
            add_scaled(&mut single, row, factor);
        }
        *sum = single;
    }
}

/// `sums += leftᵀ · right`. It is not inlined, since each copy is slow to compile.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
pub(super) fn add_transposed_product<const W: usize>(
    sums: &mut [[f32; W]],
    left: &[[f32; W]],
    right: &[[f32; W]],
) {
    for (index, sums) in sums[..W].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut block = Block(sums[0], sums[1], sums[2], sums[3]);
        for (left, row) in left.iter().zip(right) {
            block.add_scaled(left.as_chunks().0[index], row);
        }
        *sums = [block.0, block.1, block.2, block.3];
    }
}

pub(super) fn transposed<const W: usize>(square: &[[f32; W]]) -> Vec<[f32; W]> {
    let turned = super::product::transposed(square.as_flattened(), W);
    turned.as_chunks().0.to_vec()
}

/// It works on a copy, which tells the compiler that no two rows overlap.
#[inline(always)]
pub(crate) fn combine<const W: usize>(
    first: &[f32; W],
    second: &[f32; W],
    operation: impl Fn(f32, f32) -> f32,
) -> [f32; W] {
    let mut result = *first;
    for (value, &other) in result.iter_mut().zip(second) {
        *value = operation(*value, other);
    }
    result
}
