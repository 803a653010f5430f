//! SGF, .psq and lists of moves. On 15×15, h8, i9 and j8 are the cells 113, 129 and 115.

use dooz::formats::Records;
use dooz::game::{BoardChoice, Mark, Note, Outcome, Record, Rule, State, Variant};
use proptest::prelude::*;

use super::{first_game, read_game, size};
use crate::common::{played, seeded};

const SGF: &str = "(;FF[4]GM[4]SZ[15]PB[Ada]PW[Bo];B[hh];W[ii];B[jh])";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\r\n8,8,250\r\n9,9,0\r\n10,8,1\r\nAda\r\nBo\r\n-1\r\n";
const CSV: &str = "x,o,result,opening,moves\nAda,Bo,o,0,113 129 115\n";

#[track_caller]
fn assert_refused(file: &str, number: usize, words: &str) {
    let fault = read_game(file, number, BoardChoice::default()).unwrap_err();
    assert!(fault.contains(words), "no {words:?} in: {fault}");
}

#[test]
fn every_form_gives_the_same_moves() {
    let files = [
        SGF,
        PSQ,
        CSV,
        "(;B[hh];W[ii];B[jh];W[resign])",
        "\n( ;GaMe[4]C[a \\] ;B[aa\\] :) ]\n;B[hh]\n(;W[ii](;B[jh])(;B[aa]))(;W[bb]))",
        "Piskvorky 15x15, 0:0, 0\n8, 8\n9, 9\n\n10, 8\n-1",
        "h8i9j8",
        "Friday\nH8, I9, J8 # a short one",
        "h8\ni9\nj8\n",
        "1. h8 i9\n2. j8\n",
        "Moves: h8 i9\n       j8\n",
        "0,0, 1,1, 2,0",
        "7,7 8,8 9,7",
        "7,7\n8,8\n9,7\n",
        "h8_i9_j8",
        "15\n15\n3\n7 7\n8 8\n7 9\n",
        "Ada\rBo\r7,7,10\r8,8,10\r9,7,10\r",
        "[Black \"Ada\"]\n[GameType \"61,15\"]\n\n1. h8 i9\n2. j8 black 1-0\n",
        "Round 1\nMoves;Note\n\"h8 i9 j8\";good\n",
    ];

    for file in files {
        let moves = read_game(file, 1, size(15)).map(|game| played(&game.moves));
        assert_eq!(moves, Ok(vec![113, 129, 115]), "{file}");
    }
    for file in [SGF, PSQ, CSV] {
        assert_eq!(read_game(file, 1, size(15)).unwrap().players, ["Ada", "Bo"]);
    }
}

#[test]
fn a_record_gives_its_board_rule_and_result() {
    let oblong = first_game("(;GM[4]SZ[12:10]RU[1]RE[W+Resign];B[lj])");
    assert_eq!(oblong.start.board().to_string(), "10x12 k5 standard");
    assert_eq!(
        (played(&oblong.moves), oblong.outcome),
        (vec![120], Some(Outcome::Win(Mark::O)))
    );

    let oblong = first_game("Piskvorky 12x10, 0:0, 1\n12,10,0\nAda\nBo\n0\n1,Standard15_2\n");
    assert_eq!(oblong.start.board().to_string(), "10x12 k5 standard");
    assert_eq!(
        (played(&oblong.moves), &*oblong.players[0]),
        (vec![120], "Bo")
    );

    assert_eq!(played(&first_game("(;GM[4]SZ[20];B[tt])").moves), [400]);
}

#[test]
fn a_record_says_which_stones_were_set_and_who_forfeited() {
    let psq = |moves: &str, winner| {
        format!("Piskvorky 15x15, 11:11, 0\n{moves}A\nB\n-1\n{winner},Standard1\n")
    };
    let moves = "8,8,0\n1,1,0\n9,8,0\n3,1,500\n10,8,0\n";
    let sgf = "(;GC[5 in a row; opening moves: 2; the loser forfeited: slow]RE[W+T];B[aa];W[bb])";
    let csv = "x,o,result,opening,moves,board\nA,B,x,1,41 42 43,9x9 k5 standard\n";
    let site = "[Result \"0-1\"]\n\n1. h8 a1 2. i8 white 3. -- c1 0-1\n";

    for (file, opening, winner, is_forfeit) in [
        (&*psq(moves, 2), 3, Mark::X, true),
        (&psq(&moves.replace("9,8,0", "9,8,7"), 2), 2, Mark::O, true),
        (&psq("8,8,0\n1,1,0\n9,8,9\n", 1), 2, Mark::X, true),
        (&psq("8,8,0\n1,1,0\n9,8,0\n", 2), 3, Mark::X, true),
        (sgf, 2, Mark::O, true),
        (csv, 1, Mark::X, true),
        (&csv.replace(",1,", ",1.0,"), 1, Mark::X, true),
        (site, 3, Mark::O, false),
    ] {
        let game = first_game(file);
        assert_eq!(
            (game.opening, game.outcome, game.forfeit.is_some()),
            (opening, Some(Outcome::Win(winner)), is_forfeit),
            "{file}"
        );
    }

    assert_eq!(first_game(sgf).forfeit.unwrap().to_string(), "slow");
    assert_eq!(first_game(csv).start.board().to_string(), "9x9 k5 standard");
    assert_eq!(Records::read(site.repeat(2).as_bytes()).unwrap().count(), 2);
    assert_eq!(
        first_game("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\n").opening,
        0
    );
}

#[test]
fn what_was_assumed_is_noted() {
    let standard = BoardChoice {
        size: Some((15, 15)),
        rule: Some(Rule::Standard),
        ..Default::default()
    };

    for (list, second, notes) in [
        ("7,7 6,6", 97, vec![Note::ProtocolCells]),
        ("7,7, 8,8", 129, vec![Note::ProtocolCells]),
        ("7,7, 6,6", 209, vec![Note::Offsets]),
        ("0,0, -1,-1", 97, vec![]),
    ] {
        let game = read_game(list, 1, standard).unwrap();
        assert_eq!(
            (played(&game.moves)[1], game.notes),
            (second, notes),
            "{list}"
        );
    }

    let notes = read_game(CSV, 1, size(15)).unwrap().notes;
    assert_eq!(
        notes,
        [Note::Board("15x15 under the freestyle rule".into())]
    );
    assert_eq!(first_game("5 1 9").notes, []);
}

#[test]
fn set_up_marks_stand_before_the_first_move() {
    let game = first_game("(;GM[4]SZ[9]AB[aa:cb][ii]AW[ee];AE[bb];W[ff];B[da])");
    let start = game.start.to_string();

    assert!(
        start.starts_with("xxx....../x.x....../") && start.ends_with('x'),
        "{start}"
    );
    assert_eq!(
        (game.start.to_move(), played(&game.moves)),
        (Mark::O, vec![51, 4])
    );
    assert_eq!(game.notes[0], Note::Puzzle(Mark::O));
    assert_eq!(first_game(game.to_sgf()).positions(), game.positions());

    assert_eq!(
        first_game("(;SZ[3]AB[aa]AW[bb]PL[W])").start.to_move(),
        Mark::O
    );
    assert_eq!(first_game("xo./.x./...").start.to_string(), "xo./.x./...");
}

#[test]
fn names_are_read_in_the_encoding_that_the_file_has() {
    let game = |label: &str, name: &[u8]| {
        let parts = [
            b"(;GM[4]PW[",
            name,
            b"]",
            label.as_bytes(),
            b";B[hh];W[ii])",
        ];
        parts.concat()
    };
    let wide = "\u{feff}(;CA[UTF-16]PW[表];B[hh];W[ii])";

    // These letters end in the bytes of `\` and of `]`.
    let files = [
        (game("CA[Shift_JIS]", b"\x95\x5c"), "表"),
        (game("CA[Shift_JIS]", b"\x83\x5d"), "ゾ"),
        (game("CA[gb2312]", b"\x9c\x5c"), "淺"),
        (game("CA[ISO-8859-1]", b"Ren\xe9"), "René"),
        (game("", b"\x95\x5c"), "\u{fffd}"),
        (game("", b"\x83\x5d\x83\x5d"), "\u{fffd}\u{fffd}"),
        (game("", b"Ren\xe9"), "Ren\u{fffd}"),
        (game("CA[UTF-8]", b"Ren\xe9"), "Ren\u{fffd}"),
        (
            [b"\xef\xbb\xbf".to_vec(), game("", "表".as_bytes())].concat(),
            "表",
        ),
        (
            wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "表",
        ),
    ];
    for (file, name) in &files {
        let game = first_game(file);
        assert_eq!(
            (&*game.players[1], played(&game.moves)),
            (*name, vec![113, 129])
        );
        assert_eq!(
            game.notes.contains(&Note::LostLetter),
            name.contains('\u{fffd}')
        );
    }

    // The first game names the encoding of all, and the moves of the others are still right.
    let joined = [&files[0].0[..], &files[2].0].concat();
    assert_eq!(
        played(&read_game(joined, 2, size(15)).unwrap().moves),
        [113, 129]
    );
}

#[test]
fn an_illegal_move_is_named_by_game_and_number_and_spoils_no_other_game() {
    let files = [
        (
            format!("{SGF}(;B[hh];W[hh])"),
            "game 2: move 2, \"W[hh]\": that cell is taken",
        ),
        (
            format!("{SGF}(;B[hh];W[pa])"),
            "game 2: move 2, \"W[pa]\": it is off the board",
        ),
        (
            format!("{SGF}(;B[hh];B[ii])"),
            "game 2: move 2, \"B[ii]\": the other side is to move",
        ),
        (
            format!("{SGF}(;SZ[3];B[aa];W[];B[bb])"),
            "game 2: move 2, \"W[]\": only five in a row allows a pass",
        ),
        (
            format!("{SGF}(;B[hh];W[h];B[ii])"),
            "game 2: move 2, \"W[h]\": it names no cell",
        ),
        (format!("{SGF}(;B[hh];W[i"), "game 2: it is cut short"),
        (
            PSQ.to_owned() + &PSQ.replace("9,9", "0,9"),
            "game 2: move 2, \"0,9,0\": it is off",
        ),
        (
            PSQ.to_owned() + &PSQ.replace("9,9", "9,x"),
            "game 2: move 2, \"9,x,0\"",
        ),
        (
            "5 1 9\n1 4 2 5 3 6".into(),
            "game 2: move 6, \"6\": the game is over",
        ),
    ];

    for (file, words) in files {
        assert_refused(&file, 2, words);
        assert_eq!(first_game(file).moves.len(), 3);
    }
}

#[test]
fn what_dooz_does_not_play_is_refused_by_name() {
    let caro = "(;GM[4]RU[Caro];B[hh])";
    let files = [
        (caro, "does not play the rule \"Caro\""),
        ("(;GM[4]RU[8];B[hh])", "\"caro\""),
        (
            "Piskvorky 15x15, 0:0, 0\n8,8,0\nA\nB\n-1\n1,Caro_1",
            "line 6: dooz does not play the rule \"caro\"",
        ),
        ("(;GM[1]SZ[19];B[pd])", "a game of Go"),
        ("(;SZ[19]KM[6.5];B[pd])", "a game of Go"),
        ("(;GM[4]SZ[25];B[hh])", "25x25 board is out of range"),
        ("(;GM[4]SZ[big];B[hh])", "SZ[big] cannot be read"),
        ("(;GM[4]AB[aa:ss];B[hh])", "is not on the board"),
        ("(;GM[4];B[hh];AW[aa])", "set up after move 1"),
        ("1 2 3\n16 1 2\n4 13 2", "give the size"),
        ("From: Ada\n\n(;GM[4];B[hh])", "SGF that starts with (;"),
        ("Moves;Note\n-;text\nh8 i9;good\n", "row of units"),
        ("15\n15\n3\n7 7\n8 8\n", "announces 3 moves"),
        ("Dear reader", "holds no game"),
        ("", "holds no game"),
    ];
    for (file, words) in files {
        assert_refused(file, 1, words);
    }

    let as_freestyle = BoardChoice {
        rule: Some(Rule::Freestyle),
        ..Default::default()
    };
    assert_eq!(
        played(&read_game(caro, 1, as_freestyle).unwrap().moves),
        [113]
    );
    assert!(
        read_game(SGF, 1, size(20))
            .unwrap_err()
            .contains("15 rows of 15")
    );
    let from_a_go_editor = read_game("(;GM[1]SZ[15]KM[6.5];B[hh])", 1, as_freestyle);
    assert_eq!(played(&from_a_go_editor.unwrap().moves), [113]);
    assert_refused(SGF, 0, "no game 0");
}

#[test]
fn a_main_line_is_bounded_and_a_variation_costs_no_stack() {
    let nested = |depth: usize| "(;C[]".repeat(depth) + &")".repeat(depth);

    assert!(first_game(nested(1000)).moves.is_empty());
    assert_refused(&nested(1001), 1, "limit of 1000 nodes");
    assert_refused(
        &format!("(;C[{}])", "a".repeat(1 << 20)),
        1,
        "limit of 1 MB",
    );
    assert_eq!(
        played(&first_game(format!("(;B[aa](;W[ba]){})", nested(100_000))).moves),
        [1, 2]
    );

    let endless = Records::read(std::io::repeat(b' ')).err().unwrap();
    assert!(endless.to_string().contains("limit of 64 MB"));
}

fn any_game() -> impl Strategy<Value = Record> {
    let boards = ["3x3 k3", "4x6 k4", "8x8 k5", "9x20 k5", "20x20 k5 standard"];
    let cells = prop::collection::vec(0..400_usize, 1..40);
    let name = "[a-z\\]\\[\\\\();,\"é表]{0,8}";

    (prop::sample::select(boards.to_vec()), cells, [name, name]).prop_map(
        |(board, cells, names)| {
            let board: Variant = board.parse().unwrap();
            let cells = cells
                .iter()
                .map(|cell| board.cell(cell % board.cells().len() + 1).unwrap());

            let mut game = Record::new(State::start(board), cells.collect());
            game.players = names;
            game
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_saved_is_read_back(game in any_game()) {
        let csv = format!("x,o,result,opening,moves,board\n{}", game.to_csv());

        prop_assert_eq!(&first_game(game.to_sgf()), &game);
        prop_assert_eq!(first_game(csv), game);
    }

    #[test]
    fn a_damaged_file_gives_a_legal_game_or_an_error(
        file in prop::sample::select(vec![SGF, PSQ, CSV, "(;CA[gbk]AB[aa:bb]AW[cc](;W[dd])(;W[ee]))", "1. h8 i9"]),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::sample::select(b"()[];:,\\\n 019aztBW\x95\xff".to_vec())),
            1..4,
        ),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }

        match read_game(bytes, 1, size(15)) {
            Ok(game) => prop_assert_eq!(game.positions().len(), game.moves.len() + 1),
            Err(fault) => prop_assert!((1..300).contains(&fault.len()), "{}", fault),
        }
    }
}
