//! Rows that are lists of moves.

use dooz::formats::Reader;

use super::analyze::analyze_file;
use super::boards::of_size;
use super::files::{read, read_with};
use crate::common::Sandbox;

const GAMES: [&str; 3] = ["1 4 2 5 3", "9 2 3 5 4 8", "5 1 3 7 4 6 2 8 9"];
const ENDS: [&str; 3] = ["xxx/oo./...", ".ox/xo./.ox", "oxx/xxo/oox"];

/// The games, a row each. In `row`, `@` is the moves, and `~` pads them to nine columns.
fn games(above: &str, row: &str, gap: &str) -> String {
    let rows = GAMES.map(|game| {
        let padding = gap.repeat(9 - game.split(' ').count());
        row.replace('@', &game.replace(' ', gap))
            .replace('~', &padding)
    });
    above.to_owned() + &rows.concat()
}

fn sized(side: usize) -> Reader {
    of_size((side, side))
}

#[test]
fn games_in_every_layout() {
    let numbered = "1,2,3,4,5,6,7,8,9,winner\n";

    for file in [
        games("", "@\n", " "),
        games("", "@\n", ","),
        games("", "@\n", ""),
        games("My games\n", "[@]\n", ", "),
        games("", "17,@,won\n", " "),
        games("id;moves\n", "2;@\n", ","),
        games("", "{\"id\": 12, \"moves\": [@]}\n", ","),
        games(numbered, "@~,1\n", ","),
        games(
            &format!("Games,,,,,,,,,\n,,,,,,,,,\n{numbered}"),
            "@~,1\n",
            ",",
        ),
        games("", "@~,1\n", ","),
        games(&format!("Games\n{numbered}"), "@.0~,1\n", ".0,")
            .replace(",.0", ",")
            .replace(".0.0", ".0"),
        games("id,m1,m2,m3,m4,m5,m6,m7,m8,m9\n", "4,@\n", ","),
        "a1a2b1b2c1\nc3 b1 c1 b2 a2 b3\nb2,a1,c1,a3,a2,c2,b1,b3,c3\n".into(),
    ] {
        assert_eq!(read(&file), ENDS, "{file}");
        assert_eq!(read_with(&sized(3), file.as_bytes()).unwrap(), ENDS);
    }
}

#[test]
fn one_list_of_numbers_needs_the_size() {
    for text in ["1 4 2 5 3", "1,4,2,5,3", "[1, 4, 2, 5, 3]", "14253"] {
        assert_eq!(sized(3).position(text).unwrap().to_string(), ENDS[0]);
        assert!(
            Reader::default()
                .position(text)
                .unwrap_err()
                .to_string()
                .contains("give the size")
        );
    }

    // These are boards that lack a cell.
    for text in ["2,1,,,,,,", "1 2 0 0 1 0 0 0", "12001000"] {
        assert!(
            sized(3)
                .position(text)
                .unwrap_err()
                .to_string()
                .contains("8 cells")
        );
    }
}

#[test]
fn games_that_leave_something_open_get_one_message() {
    for (file, mend) in [
        ("1 5 2\n5 1\n", "give the size"),
        ("moves\n1 5 2 6 3\n16 1 15 2 14\n", "give the size"),
        ("h8i9j10\nh8h9\n", "give the size"),
        ("0 3 1 4 2\n8 1 2 4 3 7\n", "from 0"),
    ] {
        let message = read_with(&Reader::default(), file.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("lists of moves") && message.contains(mend),
            "{message}"
        );
    }
}

#[test]
fn names_of_columns_and_pairs_of_numbers_are_not_games() {
    let named = "a1,b1,c1,a2,b2,c2,a3,b3,c3\nx,x,x,o,o,b,b,b,b\n";
    assert_eq!(read_with(&sized(3), named.as_bytes()).unwrap(), [ENDS[0]]);

    let rows = sized(3)
        .rows("(1,2) (3,1)\n(2,3) (1,2)\n".as_bytes())
        .unwrap();
    assert_eq!(rows.flatten().filter(|row| row.state.is_ok()).count(), 0);
}

#[test]
fn a_bad_game_is_reported_with_its_move() {
    let file = games("5 1 5\n", "@\n", " ");
    let rows = read_with(&sized(3), file.as_bytes()).unwrap();

    assert_eq!(
        rows[0],
        "1: move 3, \"5\": that cell is taken (it was read as 3x3 k3)"
    );
    assert_eq!(rows[1..], ENDS);

    let file = games("m1,m2,m3,m4,m5,m6,m7,m8,m9\n5,,1,9\n", "@\n", ",");
    let rows = read_with(&sized(3), file.as_bytes()).unwrap();
    assert!(rows[0].starts_with("2: "), "{rows:?}");
}

#[test]
fn large_games_in_names_numbers_and_offsets() {
    let args = ["--size", "15x15", "--json", "--player", "rules"];
    let positions = |file: &str| {
        let rows = analyze_file(file, &args).expect_code(0).json_lines();
        rows.iter()
            .map(|row| row["position"].clone())
            .collect::<Vec<_>>()
    };
    let expected = positions("h8i9\nh8g8j10\n");

    for file in [
        "113 129\n113 112 145\n",
        "113,129\n113,112,145\n",
        "0,0, 1,1\n0,0, -1,0, 2,2\n",
        "7,7 8,8\n7,7 6,7 9,9\n",
        "Openings\nposition,best\nh8i9,a1\nh8g8j10,j11\n",
    ] {
        assert_eq!(positions(file), expected, "{file}");
    }
}

#[test]
fn saved_games_are_read_back() {
    for board in [&[][..], &["--size", "6x6", "-k", "4"], &["--size", "9x12"]] {
        let sandbox = Sandbox::new();
        let play = [
            "match", "rules", "random", "--games", "8", "--save", "g.csv",
        ];
        sandbox.run(&[&play, board].concat()).expect_code(0);

        let saved = String::from_utf8(sandbox.read("g.csv")).unwrap();
        let results: Vec<&str> = saved
            .lines()
            .skip(1)
            .filter_map(|row| row.split(',').nth(2))
            .collect();
        let rows = analyze_file(&saved, &["--json"])
            .expect_code(0)
            .json_lines();

        assert_eq!(
            rows.iter().map(|row| &row["result"]).collect::<Vec<_>>(),
            results
        );

        if !board.is_empty() {
            // The first release saved no board.
            let old = saved
                .lines()
                .map(|row| row.rsplit_once(',').unwrap().0.to_owned() + "\n");
            let old: String = old.collect();

            let rows = analyze_file(&old, &[&["--json"], board].concat()).json_lines();
            assert_eq!(rows.len(), results.len());
            analyze_file(&old, &[]).expect_refusal(&["lists of moves", "--size"]);
        }
    }
}

#[test]
fn a_row_of_an_unknown_rule_is_refused_by_name() {
    let file = "board,moves\n15x15 k5 renju,h8 i9\n15x15 k5 caro,h8 i9\n";
    let rows = read(file);

    assert!(
        rows[1].starts_with("3: ") && rows[1].contains("caro"),
        "{rows:?}"
    );
}
