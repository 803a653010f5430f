//! Weights that all cells share. They belong to no cell, so each matrix is a Hinton diagram.

use super::sheet::Sheet;
use super::tiles::{NEGATIVE, POSITIVE, largest};
use crate::draw::drawing::{Drawing, GRID};
use crate::draw::font::Type;
use crate::net::{Net, Tensor};

const LABELS_WIDTH: i32 = 56;
const CAPTION_WIDTH: i32 = 210;
const TOP: i32 = 20;

pub(super) fn add(sheet: &mut Sheet, net: &Net) {
    if net.hidden() == 0 {
        sheet.note("It has no hidden layer, so these are all its weights.");
        return;
    }

    sheet.heading("Shared weights");
    sheet.note(
        "A square's area is the size of a weight, beside the largest of its matrix. \
         Solid squares are positive, and hollow ones negative.",
    );
    sheet.note(
        "A column is a hidden unit. A labelled row is a kind of open line: \
         empty, or with so many of the mover's own marks or of the other side's.",
    );
    sheet.rows(diagrams(net, |name| name.starts_with("start")));

    for layer in 1..=net.layers() {
        let suffix = format!("_{layer}");

        sheet.heading(&format!("Layer {layer}"));
        sheet.note("Cells send to their lines, then receive from them and from the whole board.");
        sheet.rows(diagrams(net, |name| name.ends_with(&suffix)));
    }

    sheet.heading("Output");
    sheet.note("What each of a cell's units adds to its score.");
    sheet.rows(diagrams(net, |name| name == "output"));
}

/// The diagrams of the matrices with these names, the tallest first so that rows waste no room.
fn diagrams(net: &Net, is_wanted: impl Fn(&str) -> bool) -> Vec<Drawing> {
    let tensors = net.tensors().filter(|tensor| is_wanted(tensor.name()));
    let mut panels: Vec<Drawing> = tensors
        .map(|tensor| diagram(tensor, net.board().k()))
        .collect();

    panels.sort_by_key(|panel| -panel.height);
    panels
}

fn diagram(tensor: Tensor, k: usize) -> Drawing {
    let (name, (rows, columns)) = (tensor.name(), tensor.shape());
    let is_by_line = name == "start" || name.starts_with("line");
    let most = largest(tensor.values());

    let side = match columns {
        ..=16 => 16,
        17..=32 => 9,
        _ => 7,
    };
    let (left, row_height) = if is_by_line {
        (LABELS_WIDTH, side.max(13))
    } else {
        (0, side)
    };

    let mut panel = Drawing::default();
    let caption = format!("{name}, {rows} × {columns}, largest {most:.2}");
    panel.write((left, 8), &caption, Type::plain(13));
    panel.reach((left + CAPTION_WIDTH, 0));

    let size = (columns as i32 * side + 4, rows as i32 * row_height + 4);
    panel.outline((left, TOP), size, GRID);

    for (row, weights) in tensor.values().chunks(columns).enumerate() {
        let middle = TOP + 2 + row as i32 * row_height + row_height / 2;

        if is_by_line {
            let look = Type::plain(12).soft().right_aligned();
            panel.write((left - 6, middle), &line_state(row, k), look);
        }
        for (&weight, column) in weights.iter().zip(0..) {
            let centre = (left + 2 + column * side + side / 2, middle);
            add_square(&mut panel, centre, weight / most, side - 1);
        }
    }
    panel
}

/// `share` goes from −1 to 1.
fn add_square(panel: &mut Drawing, (x, y): (i32, i32), share: f32, largest_side: i32) {
    /// A smaller square has no room for a hole, so only its colour would give its sign.
    const LEAST_SIDE: i32 = 3;

    let side = (share.abs().sqrt() * largest_side as f32).round() as i32;
    let corner = (x - side / 2, y - side / 2);

    if side < LEAST_SIDE {
        panel.fill((x, y), (1, 1), GRID);
    } else if share < 0.0 {
        panel.outline(corner, (side, side), NEGATIVE);
    } else {
        panel.fill(corner, (side, side), POSITIVE);
    }
}

fn line_state(row: usize, k: usize) -> String {
    match row {
        0 => "empty".into(),
        own if own < k => format!("own {own}"),
        other => format!("other {}", other + 1 - k),
    }
}
