//! What a net for five in a row makes of each pattern, and of each two that cross.

use super::sheet::Sheet;
use super::tiles::{self, SIDE, Scale, Tile, largest};
use crate::draw::drawing::{Drawing, GRID};
use crate::draw::font::Type;
use crate::gomoku::{Net, Threat, Worth};

const LABELS_WIDTH: i32 = 104;
const TOP: i32 = 40;

pub(super) fn add(sheet: &mut Sheet, net: &Net) {
    // A five is the rules' business, and its 20 or 10 would only set the scale.
    let threats = &Threat::TELLING[..Threat::TELLING.len() - 1];
    let worths: Vec<Vec<Worth>> = (threats.iter().enumerate())
        .map(|(row, &across)| {
            threats[..=row]
                .iter()
                .map(|&down| net.worth(across, down))
                .collect()
        })
        .collect();

    sheet.heading("What the patterns are worth");
    sheet.note("How much higher a cell scores than one far from every mark, where a mark on it would make two patterns at once.");
    sheet.note("The columns are the rows' patterns again, by number. Column 1 is an empty line, so it shows each pattern alone.");
    sheet.rows([
        table("To make them", threats, &worths, |worth| worth.making),
        table("To block them", threats, &worths, |worth| worth.blocking),
    ]);
    sheet.heading("Fives");
    sheet.note(
        "A five is not learned: by the paper's rules, making one is worth 20 and blocking one 10, and all of the above is then silent.",
    );
}

fn table(
    caption: &str,
    threats: &[Threat],
    worths: &[Vec<Worth>],
    part: fn(&Worth) -> f32,
) -> Drawing {
    let numbers: Vec<f32> = worths.iter().flatten().map(part).collect();
    let scale = Scale {
        largest: largest(&numbers),
        decimals: 1,
    };

    let mut panel = Drawing::default();
    panel.write((LABELS_WIDTH, 14), caption, Type::plain(15).bold());

    for ((threat, worths), row) in threats.iter().zip(worths).zip(0..) {
        let (top, label) = (TOP + row * SIDE, Type::plain(12).soft());
        let name = format!("{threat} {}", row + 1);
        panel.write(
            (LABELS_WIDTH - 6, top + SIDE / 2),
            &name,
            label.right_aligned(),
        );

        let foot = (
            LABELS_WIDTH + row * SIDE + SIDE / 2,
            TOP + threats.len() as i32 * SIDE + 12,
        );
        panel.write(foot, &(row + 1).to_string(), label.centred());

        for (worth, column) in worths.iter().zip(0..) {
            let corner = (LABELS_WIDTH + column * SIDE, top);
            panel.fill(corner, (SIDE + 1, SIDE + 1), GRID);
            panel.place(corner, tiles::draw_tile(&Tile::Number(part(worth)), scale));
        }
    }
    panel
}
