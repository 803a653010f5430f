//! Algebra on matrices of any shape, which lie row after row, for the nine-input network.
//!
//! The order of the additions decides the last bits, and so which weights a seed gives.

use std::iter::zip;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// A product is worked out for so many columns at once, and summed in runs of so many terms.
const LANES: usize = 16;
const RUN: usize = 256;

/// How a product reads its left matrix.
#[derive(Clone, Copy)]
pub(super) enum Left<'a> {
    Plain(&'a [f32]),
    Transposed(&'a [f32]),
}

/// `sums += left · right`, where `sums` and `right` have so many `columns`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn add_product(sums: &mut [f32], left: Left, right: &[f32], columns: usize) {
    let (rows, terms) = (sums.len() / columns, right.len() / columns);
    let (left, down, across) = match left {
        Left::Plain(left) => (left, terms, 1),
        Left::Transposed(left) => (left, 1, rows),
    };

    // Without the instruction, a fused step would be emulated, and very slowly.
    let can_fuse = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let step = |sums: &mut [f32; LANES], row: &[f32; LANES], factor: f32| {
        for (sum, &value) in zip(sums, row) {
            *sum = if can_fuse {
                factor.mul_add(value, *sum)
            } else {
                factor * value + *sum
            };
        }
    };

    // Lanes beyond a row's end read on into the next row, and their sums are not used.
    let padded = (!columns.is_multiple_of(LANES)).then(|| [right, &[0.0; LANES]].concat());
    let right = padded.as_deref().unwrap_or(right);

    for first in (0..terms).step_by(RUN) {
        for column in (0..columns).step_by(LANES) {
            // Four rows share one walk over the right matrix.
            for top in (0..rows).step_by(4) {
                let of = |row: usize| &left[row.min(rows - 1) * down..][..(terms - 1) * across + 1];
                let lefts = [of(top), of(top + 1), of(top + 2), of(top + 3)];
                let [mut a, mut b, mut c, mut d] = [[0.0; LANES]; 4];

                for term in first..terms.min(first + RUN) {
                    let row = &right[term * columns + column..].as_chunks().0[0];
                    step(&mut a, row, lefts[0][term * across]);
                    step(&mut b, row, lefts[1][term * across]);
                    step(&mut c, row, lefts[2][term * across]);
                    step(&mut d, row, lefts[3][term * across]);
                }
                for (row, run) in zip(top..rows, &[a, b, c, d]) {
                    add(&mut sums[row * columns..][column..columns], run);
                }
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], row: &[f32]) {
    zip(sums, row).for_each(|(sum, value)| *sum += value);
}

pub(super) fn add_rows(sums: &mut [f32], matrix: &[f32]) {
    matrix.chunks(sums.len()).for_each(|row| add(sums, row));
}

pub(super) fn transposed(matrix: &[f32], columns: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(matrix.len());
    for column in 0..columns {
        turned.extend(matrix.chunks_exact(columns).map(|row| row[column]));
    }
    turned
}

/// The compiler may not reorder a sum of floats, so this keeps eight sums side by side.
pub(super) fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<8>(), second.as_chunks::<8>());
    let mut sums = [0.0; 8];

    for (first, second) in zip(first, second) {
        (0..8).for_each(|lane| sums[lane] += first[lane] * second[lane]);
    }
    let pairs = (0..4).map(|lane| sums[lane] + sums[lane + 4]);
    pairs
        .chain(zip(first_rest, second_rest).map(|(a, b)| a * b))
        .sum()
}
