//! The rule weights as bars, beside the paper's 20, 10 and 5.

use super::sheet::Sheet;
use super::tiles::{NEGATIVE, POSITIVE, signed};
use crate::draw::drawing::Drawing;
use crate::draw::font::{INK, SOFT_INK, Type};
use crate::net::Net;
use crate::player::Rules;

const PAPERS: [f32; 3] = [Rules::WIN, Rules::BLOCK, Rules::POSITION];

const ROW: i32 = 26;
const BAR: i32 = 9;
const BARS_LEFT: i32 = 260;
const BARS_WIDTH: f32 = 600.0;

pub(super) fn add(sheet: &mut Sheet, net: &Net) {
    sheet.heading("Rule weights");
    sheet.note("What each fixed line detector adds to a cell's score. Solid bars are learned; hollow bars are the paper's.");

    let weights = || net.rule_weights().map(|(_, weight)| weight);
    let (least, most) = (
        weights().fold(0.0, f32::min),
        weights().fold(Rules::WIN, f32::max),
    );
    let place_of =
        |weight: f32| BARS_LEFT + ((weight - least) / (most - least) * BARS_WIDTH) as i32;
    let zero = place_of(0.0);

    let mut panel = Drawing::default();
    let number = Type::plain(14).right_aligned();
    panel.write((170, 8), "learned", number.soft());
    panel.write((230, 8), "paper", number.soft());

    for (index, (name, weight)) in net.rule_weights().enumerate() {
        let middle = 6 + (index as i32 + 1) * ROW;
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
