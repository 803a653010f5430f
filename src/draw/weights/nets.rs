//! The weights of a small board's net.

use super::sheet::{NEGATIVE, POSITIVE, SIDE, Sheet, Tile, largest, signed, tiled};
use crate::draw::drawing::{Drawing, GRID, INK, SOFT_INK, Type};
use crate::game::Board;
use crate::net::nine::CELLS;
use crate::net::{Matrix, Net};
use crate::player::{Player, Rules};

/// Of more hidden units than this, the strongest are drawn.
const MAX_UNITS: usize = 64;

/// The rule weights as bars, beside the paper's 20, 10 and 5.
pub(super) fn add_rules(sheet: &mut Sheet, net: &Net) {
    const PAPERS: [f32; 3] = [Rules::WIN, Rules::BLOCK, Rules::POSITION];
    const BAR: i32 = 9;

    sheet.heading("Rule weights");
    sheet.note("What each fixed line detector adds to a cell's score. Solid bars are learned; hollow bars are the paper's.");

    let weights = || net.rule_weights().map(|(_, weight)| weight);
    let least = weights().fold(0.0, f32::min);
    let most = weights().fold(Rules::WIN, f32::max);
    let place_of = |weight: f32| 260 + ((weight - least) / (most - least) * 600.0) as i32;
    let zero = place_of(0.0);

    let mut panel = Drawing::default();
    let number = Type::plain(14).right_aligned();
    panel.write((170, 8), "learned", number.soft());
    panel.write((230, 8), "paper", number.soft());

    for (index, (name, weight)) in net.rule_weights().enumerate() {
        let middle = 32 + index as i32 * 26;
        panel.write((0, middle), name, Type::plain(14));
        panel.write((170, middle), &signed(weight, 2), number.bold());

        let mut top = middle - BAR / 2;
        if let Some(&paper) = PAPERS.get(index) {
            panel.write((230, middle), &paper.to_string(), number);
            panel.outline((zero, middle + 1), (place_of(paper) - zero, BAR), SOFT_INK);
            top = middle - BAR;
        }

        let end = place_of(weight);
        let colour = if weight < 0.0 { NEGATIVE } else { POSITIVE };
        panel.fill((zero.min(end), top), ((end - zero).abs(), BAR), colour);
    }

    panel.fill((zero, 18), (1, panel.height - 14), INK);
    sheet.rows([panel]);
}

/// The nine-input perceptron: every weight that belongs to a cell, in that cell of a little board.
pub(super) fn add_nine(sheet: &mut Sheet, net: &Net) {
    let mut inputs =
        "A cell reads +1 for the mover's mark, −1 for the opponent's and 0 if it is empty"
            .to_owned();
    if net.nature().is_symmetric() {
        inputs += ", after the board is turned to its canonical orientation";
    }

    if net.hidden == 0 {
        sheet.heading("Single layer");
        sheet.note(&format!("{inputs}."));
        sheet.note("Each board shows what the nine cells add to the score of one move.");

        let output = matrix(net, "output");
        let board = |cell| nine(&format!("for cell {}", cell + 1), output, cell, CELLS);
        sheet.rows([Drawing::rows((0..CELLS).map(board), 12 * SIDE, (24, 12))]);
    } else {
        sheet.heading("Hidden units");
        sheet.note(&format!("{inputs}."));
        add_units(sheet, net);
    }

    let biases = matrix(net, "output_bias");
    sheet.heading("Output bias");
    sheet.rows([nine("added to each cell's score", biases, 0, 1)]);
}

fn add_units(sheet: &mut Sheet, net: &Net) {
    let (output, hidden) = (matrix(net, "output"), net.hidden);
    let strengths: Vec<f32> = output.chunks(CELLS).map(largest).collect();

    let mut units: Vec<usize> = (0..hidden).collect();
    units.sort_by(|&first, &second| strengths[second].total_cmp(&strengths[first]));
    units.truncate(MAX_UNITS);
    units.sort_unstable();

    sheet.note("A unit adds its bias to the cells times its input weights. If that sum is above 0, the sum times its output weights goes to the scores.");
    if hidden > MAX_UNITS {
        sheet.note(&format!(
            "These are the {MAX_UNITS} of its {hidden} units with the largest output weights."
        ));
    }

    sheet.rows(units.into_iter().map(|unit| {
        let bias = signed(matrix(net, "input_bias")[unit], 2);
        let title = format!("Unit {}, bias {bias}", unit + 1);
        let input = nine("input", matrix(net, "input"), unit, hidden);
        let output = nine("output", output, unit * CELLS, 1);

        let mut panel = Drawing::default();
        panel.write((0, 10), &title, Type::plain(14).bold());
        panel.place((0, 20), Drawing::rows([input, output], i32::MAX, (12, 0)));
        panel
    }));
}

/// Nine weights that lie `stride` apart. All boards of one matrix share their shades.
fn nine(caption: &str, matrix: &[f32], first: usize, stride: usize) -> Drawing {
    let most = largest(matrix);

    tiled(caption, Board::classic(), &[], |cell| {
        Tile::Number(matrix[first + cell.index() * stride], most, 1)
    })
}

fn matrix<'a>(net: &'a Net, name: &str) -> &'a [f32] {
    let tensor = net.matrices().find(|tensor| tensor.name == name);
    tensor.expect("the nine-input layout has it").values
}

/// Weights that all cells share. They belong to no cell, so each matrix is a Hinton diagram.
pub(super) fn add_shared(sheet: &mut Sheet, net: &Net) {
    if net.hidden == 0 {
        return sheet.note("It has no hidden layer, so these are all its weights.");
    }

    // The tallest come first, so that rows waste no room.
    let diagrams = |is_wanted: &dyn Fn(&str) -> bool| {
        let wanted = net.matrices().filter(|it| is_wanted(it.name));
        let mut panels = Vec::from_iter(wanted.map(|it| hinton(it, net.board.k())));
        panels.sort_by_key(|panel| -panel.height);
        panels
    };

    sheet.heading("Shared weights");
    sheet.note("A square's area is the size of a weight, beside the largest of its matrix. Solid squares are positive, and hollow ones negative.");
    sheet.note("A column is a hidden unit. A labelled row is a kind of open line: empty, or with so many of the mover's own marks or of the other side's.");
    sheet.rows(diagrams(&|name| name.starts_with("start")));

    for layer in 1..=net.layers {
        sheet.heading(&format!("Layer {layer}"));
        sheet.note("Cells send to their lines, then receive from them and from the whole board.");
        sheet.rows(diagrams(&|name| name.ends_with(&format!("_{layer}"))));
    }

    sheet.heading("Output");
    sheet.note("What each of a cell's units adds to its score.");
    sheet.rows(diagrams(&|name| name == "output"));
}

fn hinton(tensor: Matrix, k: usize) -> Drawing {
    const TOP: i32 = 20;

    let (name, (rows, columns), values) =
        (tensor.name, (tensor.rows, tensor.columns), tensor.values);
    let is_by_line = name == "start" || name.starts_with("line");
    let most = largest(values);

    let side = match columns {
        ..=16 => 16,
        17..=32 => 9,
        _ => 7,
    };
    let left = if is_by_line { 56 } else { 0 };
    let row_height = if is_by_line { side.max(13) } else { side };

    let mut panel = Drawing::default();
    let caption = format!("{name}, {rows} × {columns}, largest {most:.2}");
    panel.write((left, 8), &caption, Type::plain(13));
    panel.reach((left + 210, 0));

    let size = (columns as i32 * side + 4, rows as i32 * row_height + 4);
    panel.outline((left, TOP), size, GRID);

    for (row, weights) in values.chunks(columns).enumerate() {
        let y = TOP + 2 + row as i32 * row_height + row_height / 2;
        let label = match row {
            _ if !is_by_line => String::new(),
            0 => "empty".into(),
            own if own < k => format!("own {own}"),
            other => format!("other {}", other + 1 - k),
        };
        let look = Type::plain(12).soft().right_aligned();
        panel.write((left - 6, y), &label, look);

        for (&weight, column) in weights.iter().zip(0..) {
            let x = left + 2 + column * side + side / 2;
            let square = ((weight / most).abs().sqrt() * (side - 1) as f32).round() as i32;
            let corner = (x - square / 2, y - square / 2);

            match square {
                // It has no room for a hole, so only its colour would give its sign.
                ..3 => panel.fill((x, y), (1, 1), GRID),
                _ if weight < 0.0 => panel.outline(corner, (square, square), NEGATIVE),
                _ => panel.fill(corner, (square, square), POSITIVE),
            }
        }
    }
    panel
}
