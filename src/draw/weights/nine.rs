//! The nine-input perceptron: every weight that belongs to a cell, in that cell of a little board.

use super::sheet::Sheet;
use super::tiles::{self, Scale, Tile, largest, signed};
use crate::draw::drawing::Drawing;
use crate::draw::font::Type;
use crate::game::{Board, Cell};
use crate::net::Net;
use crate::player::Player;

const CELLS: usize = 9;

/// Of more hidden units than this, the strongest are drawn.
const MAX_UNITS: usize = 64;

pub(super) fn add(sheet: &mut Sheet, net: &Net) {
    if net.hidden() == 0 {
        add_single_layer(sheet, net);
    } else {
        add_hidden_units(sheet, net);
    }

    let biases = matrix(net, "output_bias");
    sheet.heading("Output bias");
    sheet.rows([weights_board(
        "added to each cell's score",
        biases,
        |cell| cell.index(),
    )]);
}

fn note_inputs(sheet: &mut Sheet, net: &Net) {
    let turning = if net.nature().is_symmetric() {
        ", after the board is turned to its canonical orientation"
    } else {
        ""
    };

    sheet.note(&format!(
        "A cell reads +1 for the mover's mark, −1 for the opponent's and 0 if it is empty{turning}."
    ));
}

fn add_single_layer(sheet: &mut Sheet, net: &Net) {
    sheet.heading("Single layer");
    note_inputs(sheet, net);
    sheet.note("Each board shows what the nine cells add to the score of one move.");

    let output = matrix(net, "output");
    let mut panel = Drawing::default();

    for scored in Board::classic().cells() {
        let (row, column) = Board::classic().row_and_column(scored);
        let board = weights_board(&format!("for cell {scored}"), output, |cell| {
            cell.index() * CELLS + scored.index()
        });

        let corner = (
            column as i32 * (board.width + 24),
            row as i32 * (board.height + 12),
        );
        panel.place(corner, board);
    }
    sheet.rows([panel]);
}

fn add_hidden_units(sheet: &mut Sheet, net: &Net) {
    sheet.heading("Hidden units");
    note_inputs(sheet, net);
    sheet.note(
        "A unit adds its bias to the cells times its input weights. \
         If that sum is above 0, the sum times its output weights goes to the scores.",
    );

    if net.hidden() > MAX_UNITS {
        sheet.note(&format!(
            "These are the {MAX_UNITS} of its {} units with the largest output weights.",
            net.hidden()
        ));
    }
    let units = strongest_units(net).into_iter();
    sheet.rows(units.map(|unit| unit_panel(net, unit)));
}

fn strongest_units(net: &Net) -> Vec<usize> {
    let outputs = matrix(net, "output").chunks(CELLS);
    let strengths: Vec<f32> = outputs.map(largest).collect();

    let mut units: Vec<usize> = (0..net.hidden()).collect();
    units.sort_by(|&first, &second| strengths[second].total_cmp(&strengths[first]));
    units.truncate(MAX_UNITS);
    units.sort_unstable();
    units
}

fn unit_panel(net: &Net, unit: usize) -> Drawing {
    let bias = signed(matrix(net, "input_bias")[unit], 2);
    let input = weights_board("input", matrix(net, "input"), |cell| {
        cell.index() * net.hidden() + unit
    });
    let output = weights_board("output", matrix(net, "output"), |cell| {
        unit * CELLS + cell.index()
    });

    let mut panel = Drawing::default();
    let title = format!("Unit {}, bias {bias}", unit + 1);
    panel.write((0, 10), &title, Type::plain(14).bold());
    panel.place((0, 20), Drawing::rows([input, output], i32::MAX, (12, 0)));
    panel
}

/// Nine weights of a matrix. All boards of one matrix share their shades.
fn weights_board(caption: &str, matrix: &[f32], index_of: impl Fn(Cell) -> usize) -> Drawing {
    let scale = Scale {
        largest: largest(matrix),
        decimals: 1,
    };

    tiles::board(caption, Board::classic(), scale, |cell| {
        Tile::Number(matrix[index_of(cell)])
    })
}

fn matrix<'a>(net: &'a Net, name: &str) -> &'a [f32] {
    let tensor = net.tensors().find(|tensor| tensor.name() == name);
    tensor.expect("the nine-input layout has it").values()
}
