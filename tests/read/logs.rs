//! Training logs after a trip through a spreadsheet.

use dooz::formats;
use dooz::train::{Log, Recipe, Trainer};

const LOG: &str = "\
games,seed,board,optimal,loss,examples
0,1,3x3 k3,0.5,1.125,0
1200,1,3x3 k3,1,0.00001,1500
";

fn rewritten(file: &str) -> String {
    let (logs, bad_rows) = formats::logs(file.as_bytes()).unwrap();
    assert_eq!(bad_rows, [""; 0]);
    Log::to_csv(&logs)
}

#[test]
fn a_real_log_is_read_back() {
    let mut trainer = Trainer::new(Recipe::default(), Default::default()).unwrap();
    trainer.run().unwrap();

    let csv = Log::to_csv(&[trainer.model().log()]);
    assert_eq!(rewritten(&csv), csv);
}

#[test]
fn spreadsheets_change_nothing() {
    let header = "games;seed;board;optimal;loss;examples";

    for file in [
        LOG.replace('\n', "\r"),
        LOG.replace(',', "\t"),
        LOG.replace(',', ", "),
        format!("\u{feff}sep=,\nMy run,,,,,\n,,,,,\n{LOG},,,,,\nTotal,2,,1.5,1.1,1500\n"),
        format!("{header}\n0;1;3x3 k3;0,5;1,125;0\n1.200;1;3x3 k3;1;1E-05;1 500\n"),
        format!("{header}\n0.0;1;3x3 k3;50%;1.125;0\n1,200;1;3×3 K3;100.00 %;1e-5;1.5E+03\n"),
        "Examples,Loss,note,Optimal,Seed,Games\n\"1,500\",0.00001,end,1,1,1200\n0,1.125,,0.5,1,0\n"
            .into(),
    ] {
        assert_eq!(rewritten(&file), LOG, "{file}");
    }
}

#[test]
fn a_later_row_settles_the_decimal_sign_of_those_before() {
    let log = "games,seed,board,loss\n0,0,3x3 k3,1200\n1,0,3x3 k3,0.5\n";
    assert_eq!(rewritten("games\tloss\n0\t1.200\n1\t0,5\n"), log);
}

#[test]
fn a_point_has_no_room_for_what_it_does_not_measure() {
    assert!(size_of::<dooz::train::Point>() <= 32);
}

#[test]
fn seeds_and_restarts_are_separate_runs() {
    let file = "games,seed,loss\n0,1,1\n0,2,1\n5,1,1\n5,2,1\ngames,seed,loss\n0,1,1\n";
    let logs = formats::logs(file.as_bytes()).unwrap().0;

    let runs: Vec<_> = logs
        .iter()
        .map(|log| (log.seed, log.points.len()))
        .collect();
    assert_eq!(runs, [(1, 2), (2, 2), (1, 1)]);
}

#[test]
fn a_bad_row_is_left_out_and_named() {
    for (row, reason) in [
        ("9,1,3x3 k3,95,1,1", "\"95\" in the column optimal"),
        ("9,1,3x3 k3,1,inf,1", "\"inf\" in the column loss"),
        ("9,1,3x3 k3,1,#DIV/0!,1", "in the column loss"),
        ("-9,1,3x3 k3,1,1,1", "in the column games"),
        ("9,1,9x9 k3,1,1,1", "out of range"),
        ("9,1,three,1,1,1", "in the column board"),
        ("(count),,,(share),,", "in the column games"),
        ("9,1,3x3 k3,0.", "4 fields"),
        ("9,1,3x3 k3,0,5,1,1", "7 fields"),
    ] {
        let (logs, bad_rows) = formats::logs(format!("{LOG}{row}").as_bytes()).unwrap();
        let report = &bad_rows[0];

        assert!(
            report.starts_with("line 4: ") && report.contains(reason),
            "{report}"
        );
        assert_eq!(Log::to_csv(&logs), LOG);
    }
}
