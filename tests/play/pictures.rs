//! The picture of the weights.

use dooz::draw::{Format, weights};
use dooz::game::Position;
use dooz::train::Model;

use super::{assert_holds, trained};

/// The picture's texts in the order of drawing, each followed by a bar.
fn texts(model: &Model) -> String {
    let svg = String::from_utf8(weights::picture(model, Format::Svg).unwrap()).unwrap();
    let lines = svg.lines().filter(|line| !line.starts_with('<'));

    lines.map(|line| format!("{line}|")).collect()
}

/// Weights as the picture writes them.
fn written<'a>(weights: impl Iterator<Item = &'a f32>) -> String {
    let text: String = weights.map(|weight| format!("{weight:+.1}|")).collect();
    text.replace("+0.0", "0")
        .replace("-0.0", "0")
        .replace('-', "−")
}

fn matrix<'a>(model: &'a Model, name: &str) -> &'a [f32] {
    let mut tensors = model.matrices().into_iter();
    tensors.find(|tensor| tensor.name == name).unwrap().values
}

#[test]
fn one_game_is_no_plural() {
    assert_holds(&texts(&trained("games = 1")), &["after 1 training game|"]);
    assert_holds(&texts(&trained("games = 2")), &["after 2 training games|"]);
}

#[test]
fn a_hidden_unit_shows_its_column_of_inputs_and_its_row_of_outputs() {
    let model = trained("hidden = 3, games = 100");
    let inputs = written(matrix(&model, "input").iter().skip(1).step_by(3));
    let outputs = written(matrix(&model, "output")[9..18].iter());

    assert_holds(
        &texts(&model),
        &[&format!("input|{inputs}output|{outputs}Unit 3")],
    );
}

#[test]
fn a_single_layer_shows_a_board_for_each_cell() {
    let model = trained("hidden = 0, games = 100");
    let weights = written(matrix(&model, "output").iter().skip(1).step_by(9));

    assert_holds(&texts(&model), &[&format!("for cell 2|{weights}")]);
}

#[test]
fn a_wide_net_shows_its_rule_weights_and_says_what_it_leaves_out() {
    let texts = texts(&trained("hidden = 1024, games = 0"));

    assert_holds(
        &texts,
        &[
            "win|+20.00|20|block|+10.00|10|position|+5.00|5|",
            "64 of its 1024 units",
        ],
    );
    assert_eq!(texts.matches("Unit ").count(), 64);
}

#[test]
fn shared_weights_show_each_matrix_and_name_the_kinds_of_line() {
    let model = trained("size = '4x4', k = 3, hidden = 8, layers = 2, games = 0");

    assert_holds(
        &texts(&model),
        &[
            "start, 5 × 8",
            "receive_2, 8 × 8",
            "output, 1 × 8",
            "empty|own 1|own 2|other 1|other 2|",
        ],
    );
}

#[test]
fn a_path_memory_shows_the_stored_score_of_each_step() {
    let mut model = trained("learner = 'paths', games = 0");
    let board = model.board().small().unwrap();
    let won_by_o = [1, 5, 2, 3, 4, 7].map(|number| board.cell(number).unwrap());

    assert!(model.learn_game(&Position::start(board).into(), &won_by_o));
    assert_holds(
        &texts(&model),
        &[
            "move 1, X|−1|0|−1|0|0|0|−1|0|−1|",
            "O after a1|X|0|0|0|+1|0|0|0|0|",
        ],
    );
}
