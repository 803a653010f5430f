//! Arithmetic on short vectors, written so that the compiler can use vector instructions.
//!
//! Each function works on copies, which tells the compiler that no two vectors overlap.

use multiversion::multiversion;

#[inline(always)]
pub(super) fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N]) {
    let (mut result, row) = (*sum, *row);

    for lane in 0..N {
        result[lane] += row[lane];
    }
    *sum = result;
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    let (mut result, row) = (*sum, *row);

    for lane in 0..N {
        result[lane] += row[lane] * factor;
    }
    *sum = result;
}

/// The compiler may not reorder a sum of floats, so this keeps sixteen sums side by side.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];

    for (left, right) in left
        .as_chunks::<16>()
        .0
        .iter()
        .zip(right.as_chunks::<16>().0)
    {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            sums[lane] += sums[lane + width];
        }
    }
    sums[0]
}

/// A layer: its bias, plus each input times that input's row.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
#[inline(never)]
pub(super) fn layer<const N: usize>(
    inputs: &[f32; 64],
    rows: &[[f32; N]],
    bias: &[f32; N],
) -> [f32; N] {
    let mut sums = *bias;

    // Many inputs are zero. A mask skips them without a branch for each.
    let mut active = 0_u64;
    for (place, &input) in inputs.iter().enumerate() {
        active |= u64::from(input != 0.0) << place;
    }

    while active != 0 {
        let place = active.trailing_zeros() as usize;
        add_scaled(&mut sums, &rows[place], inputs[place]);
        active &= active - 1;
    }
    sums
}
