//! A picture of what a model has learned.
//!
//! Colour never carries a meaning alone: a weight is also written out, or shown by a shape.

mod nets;
mod sheet;

use super::drawing::{Drawing, Type};
use super::render::{DrawError, Format, render};
use crate::game::text::counted;
use crate::game::{Cell, Position, Rule};
use crate::gomoku::{Net, Threat};
use crate::player::Player;
use crate::train::{LearnerKind, Model};
use sheet::{SIDE, Sheet, Tile, largest, tiled};

/// The bytes of a picture of a network's weights, or of the scores that a table has stored.
pub fn picture(model: &Model, format: Format) -> Result<Vec<u8>, DrawError> {
    let recipe = model.recipe();

    let mut sheet = Sheet::new(&format!(
        "The {} for {}: {} after {}",
        recipe.learner.noun(),
        model.board(),
        counted(model.parameters() as u64, recipe.learner.unit()),
        counted(model.games(), "training game")
    ));
    if let Some(source) = recipe.source_of_estimates() {
        sheet.note(&format!("Its labels were estimates, from {source}."));
    }
    if let Some(net) = model.net().filter(|_| recipe.detectors) {
        nets::add_rules(&mut sheet, net);
    }

    match (model.net(), model.gomoku_net()) {
        (Some(net), _) if net.shares_weights() => nets::add_shared(&mut sheet, net),
        (Some(net), _) => nets::add_nine(&mut sheet, net),
        (_, Some(net)) => add_patterns(&mut sheet, net, model.board().rule()),
        _ => add_table(&mut sheet, model, Position::start(recipe.small_board())),
    }
    render(&sheet.finish(), format)
}

/// A path memory or a Q-table: the scores along its favourite path, and after each opening.
fn add_table(sheet: &mut Sheet, model: &Model, start: Position) {
    let is_q_table = model.recipe().learner == LearnerKind::Q;
    let decimals = if is_q_table { 2 } else { 0 };

    // A model fails only on another board than its own.
    let choices = |position: &Position| model.choices(position).unwrap_or_default();
    let scores = |caption: String, position: Position| {
        let mut stored = vec![0.0; start.board().cells().len()];
        for score in model.scores(&position.into()).unwrap_or_default() {
            stored[score.cell.index()] = score.hidden;
        }

        let number = |cell: Cell| Tile::Number(stored[cell.index()], largest(&stored), decimals);
        let tile = |cell| position.mark_at(cell).map_or(number(cell), Tile::Mark);
        let framed = Vec::from_iter(choices(&position));

        // Narrow boards line up, whatever their captions.
        let mut panel = tiled(&caption, start.board(), &framed, tile);
        panel.reach((80, 0));
        panel
    };

    sheet.heading("Its path against itself");
    if is_q_table {
        sheet.note("A free cell shows what the move is worth to its side: +1 wins now, 0 draws or is untried, and below 0 loses.");
        sheet.note("A frame marks the moves that it might make.");
    } else {
        sheet.note("A free cell shows that step's stored score: the sum of +1, 0 and −1 over the games that took it, for the side that moved.");
        sheet.note("A frame marks the moves that it might make, with any rule weights counted in.");
    }

    // The whole of a 3×3 game, and the start of a longer one.
    let path = std::iter::successors(Some(start), |it| Some(it.play(choices(it).first()?)));
    let path = (1..=9).zip(path.take_while(|position| !position.is_over()));
    sheet.rows(path.map(|(number, it)| scores(format!("move {number}, {}", it.to_move()), it)));

    let is_first_image = |cell| (start.board().symmetries()).all(|it| it.map_cell(cell) >= cell);
    let mut openings = Vec::from_iter(start.legal_moves());
    openings.retain(|&cell| is_first_image(cell) && !start.play(cell).is_over());

    if !openings.is_empty() {
        sheet.heading("Its replies to each opening");
        sheet.note(if model.recipe().symmetry {
            "Turned and mirrored positions share their steps, so each is drawn once."
        } else {
            "Turned and mirrored openings have steps of their own, which are not drawn."
        });

        let caption = |cell| format!("O after {}", model.board().coordinate(cell));
        let reply = |cell| scores(caption(cell), start.play(cell));
        sheet.rows(openings.into_iter().map(reply));
    }
}

/// What a net for five in a row makes of each pattern, and of each two that cross.
fn add_patterns(sheet: &mut Sheet, net: &Net, rule: Rule) {
    sheet.heading("What the patterns are worth");
    sheet.note("How much higher a cell scores than one far from every mark, where a mark on it would make two patterns at once.");
    sheet.note("The columns are the rows' patterns again, by number. Column 1 is an empty line, so it shows each pattern alone.");

    for &maker in rule.distinct_sides() {
        let worth = |pair| net.worth(rule, maker, pair);
        if rule == Rule::Renju {
            sheet.heading(&format!("{maker}'s patterns"));
        }
        sheet.rows([
            patterns("To make them", &|pair| worth(pair).making),
            patterns("To block them", &|pair| worth(pair).blocking),
        ]);
    }

    sheet.heading("Fives");
    sheet.note("A five is not learned: by the paper's rules, making one is worth 20 and blocking one 10, and all of the above is then silent.");
}

fn patterns(caption: &str, worth: &dyn Fn([Threat; 2]) -> Option<f32>) -> Drawing {
    const LEFT: i32 = 104;
    const TOP: i32 = 40;

    // A five is the rules' business, and its 20 or 10 would only set the scale.
    let threats = &Threat::TELLING[..Threat::TELLING.len() - 1];
    let row_of = |row: usize| (0..=row).map(move |it| worth([threats[row], threats[it]]));
    let most = largest(&Vec::from_iter(
        (0..threats.len()).flat_map(row_of).flatten(),
    ));
    let (bottom, label) = (TOP + threats.len() as i32 * SIDE, Type::plain(12).soft());

    let mut panel = Drawing::default();
    panel.write((LEFT, 14), caption, Type::plain(15).bold());

    for (row, threat) in threats.iter().enumerate() {
        let (number, middle) = ((row + 1).to_string(), row as i32 * SIDE + SIDE / 2);
        let name = format!("{threat} {number}");

        panel.write((LEFT - 6, TOP + middle), &name, label.right_aligned());
        panel.write((LEFT + middle, bottom + 12), &number, label.centred());

        for (worth, column) in row_of(row).zip(0..) {
            let corner = (LEFT + column * SIDE, TOP + row as i32 * SIDE);
            let tile = worth.map_or(Tile::Forbidden, |it| Tile::Number(it, most, 1));
            panel.place(corner, tile.draw());
        }
    }
    panel
}
