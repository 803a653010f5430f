//! Renju's records: its name in each form, forbidden moves and passes.

use dooz::formats::{Reader, Records};
use dooz::game::{BoardChoice, Forfeit, Foul, Mark, Note, Outcome, Record, Rule, State, Variant};

use super::{first_game, read_game};
use crate::common::played;

/// X's fifth mark, on h8, makes two threes.
pub(super) const TWO_THREES: &str = "f8 a1 g8 c1 h6 e1 h7 g1 h8";

const TWO_THREES_SGF: &str = ";B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh]";

pub(super) fn renju(file: &str) -> Record {
    read_game(file, 1, Variant::RENJU.into()).unwrap()
}

#[track_caller]
fn assert_is_read_back(game: &Record) {
    let csv = format!("x,o,result,opening,moves,board\n{}", game.to_csv());

    assert_eq!(&first_game(game.to_sgf()), game);
    assert_eq!(&first_game(csv), game);
}

#[test]
fn a_forbidden_move_loses_in_every_form_and_is_saved() {
    let psq = "6,8,1\n1,1,1\n7,8,1\n3,1,1\n8,6,1\n5,1,1\n8,7,1\n7,1,1\n8,8,1";
    let files = [
        format!("(;GM[4]SZ[15]RU[Renju]RE[B+]{TWO_THREES_SGF})"),
        format!("(;GM[4]SZ[15]RU[4]{TWO_THREES_SGF})"),
        format!("(;GM[1]SZ[15]RU[renju]{TWO_THREES_SGF})"),
        format!("Piskvorky 15x15, 11:11, 0\n{psq}\n-1\n2,Renju15_1\n"),
        format!("moves,board\n{TWO_THREES},15x15 k5 renju\n"),
        format!("[Rule \"Renju\"]\n[GameType \"61,15\"]\n\n{TWO_THREES}\n"),
    ];
    let expected = renju(TWO_THREES);
    let h8 = Variant::RENJU.parse_cell("h8").unwrap();

    assert_eq!(
        expected.forfeit,
        Some(Forfeit::Forbidden(h8, Foul::DoubleThree))
    );
    assert_eq!(
        (expected.moves.len(), expected.outcome),
        (8, Some(Outcome::Win(Mark::O)))
    );
    assert!(expected.to_sgf().ends_with(";B[hh])\n") && expected.to_sgf().contains("RE[W+F]"));
    assert_is_read_back(&expected);

    let by_rule = BoardChoice {
        rule: Some(Rule::Renju),
        ..Default::default()
    };
    assert_eq!(
        read_game(TWO_THREES, 1, by_rule).unwrap().forfeit,
        expected.forfeit
    );

    for file in files {
        assert_eq!(first_game(&file), expected, "{file}");
    }
}

#[test]
fn what_follows_a_forbidden_move_is_left_out_with_a_note() {
    let game = renju(&format!("{TWO_THREES} i1 i8"));
    assert_eq!(
        (game.played().len(), game.notes),
        (9, vec![Note::PlayedOn(9)])
    );

    let saved = renju(TWO_THREES).to_sgf();
    let (end, notes) = Reader::default().read(saved.as_bytes()).unwrap();
    assert_eq!(
        (end.moves().len(), notes),
        (8, vec![Note::Forbidden(9, Foul::DoubleThree)])
    );
}

#[test]
fn passes_are_read_and_saved() {
    for file in [
        "(;GM[4]SZ[15];B[hh];W[];B[ii];W[jj];B[tt];W[pass])",
        "h8 pass i9 j10 Pass PASS",
        "h8passi9j10passpass",
        "113 pass 129 145 pass pass",
        "h8\npass\ni9\nj10\npass\npass\n",
        "1. h8 pass 2. i9 j10 3. pass pass",
    ] {
        let game = renju(file);

        assert_eq!(played(&game.moves), [113, 0, 129, 145, 0, 0], "{file}");
        assert_eq!(game.end().mark_at(game.moves[2].unwrap()), Some(Mark::X));
        assert_is_read_back(&game);
    }

    let typed = State::from_moves(Variant::RENJU, "h8 pass i9 j10 pass").unwrap();
    let game = Record::between(State::start(Variant::RENJU), &typed);
    assert_eq!(
        (played(&game.moves), game.end()),
        (vec![113, 0, 129, 145, 0], typed)
    );
}

#[test]
fn a_pass_is_no_move_where_nobody_may_pass() {
    assert_eq!(played(&first_game("(;SZ[3];B[aa];W[];B[tt])").moves), [1]);
    assert_eq!(renju("h8 a1 i8 c1 j8 e1 k8 g1 l8 pass").moves.len(), 9);

    let opening = dooz::formats::openings("h8 pass i9".as_bytes(), Variant::RENJU);
    assert!(
        opening
            .unwrap_err()
            .to_string()
            .contains("line 1: an opening may hold no pass")
    );

    let endless = read_game(
        format!("h8{}", " pass".repeat(800)),
        1,
        Variant::RENJU.into(),
    );
    assert!(endless.unwrap_err().contains("limit of 800 moves"));
}

#[test]
fn a_resignation_and_swap2_are_saved() {
    let game = Record {
        opening: 3,
        swap2: true,
        outcome: Some(Outcome::Win(Mark::X)),
        forfeit: Some(Forfeit::Resignation),
        ..renju("h8 i9 j8 a1")
    };
    assert!(game.to_sgf().contains("RE[B+R]"));
    assert_eq!(first_game(game.to_sgf()), game);

    let foreign = first_game("(;GM[4]RU[Swap2];B[hh];W[ii];B[jh];W[aa])");
    let rule = foreign.start.board().rule();
    assert_eq!(
        (rule, foreign.swap2, foreign.opening),
        (Rule::Standard, true, 3)
    );
}

#[test]
fn a_referees_sgf_gives_its_opening_and_its_verdict() {
    let verdict = "Black play forbidden move - double three";
    let game = first_game(format!(
        "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[a]PW[b]RE[W+1]TE[{verdict}]\n\
         ;B[hh]C[opening move];W[ii]C[opening move]\n;B[jh]C[20ms];W[aa]C[31ms])"
    ));

    assert_eq!((game.start.board(), game.opening), (Variant::RENJU, 2));
    assert_eq!(game.forfeit, Some(Forfeit::ByFault(verdict.into())));
}

#[test]
fn an_unknown_rule_is_named_with_its_game_and_line() {
    let psq = |league| format!("Piskvorky 15x15, 0:0, 0\n8,8,1\nA\nB\n-1\n1,{league}\n");
    let tagged = |rule| format!("[Black \"a\"]\n[Rule \"{rule}\"]\n\nh8\n");

    for (file, line, name) in [
        (
            "(;B[hh])\n\n(;GM[4]\nRU[Pente];B[hh])".into(),
            4,
            "rule \"Pente\"",
        ),
        (
            "(;B[hh])\n(;RU[Renju Soosyrv-8];B[hh])".into(),
            2,
            "opening rule \"Renju Soosyrv-8\"",
        ),
        (psq("Renju1") + &psq("Caro1"), 12, "rule \"caro\""),
        (
            "moves,board\nh8,15x15 k5\n\nh8,15x15 k5 caro\n".into(),
            4,
            "rule \"caro\"",
        ),
        (
            "moves,board,rule\nh8,15x15 k5,renju\nh8,15x15 k5,RIF\n".into(),
            3,
            "rule \"RIF\"",
        ),
        (
            tagged("renju") + &tagged("Taraguchi-10"),
            6,
            "rule \"Taraguchi-10\"",
        ),
    ] {
        let records = Records::read(file.as_bytes()).unwrap();
        let fault = records
            .game(2, BoardChoice::default())
            .unwrap_err()
            .to_string();

        assert!(
            fault.starts_with(&format!("game 2: line {line}: ")),
            "{fault}"
        );
        assert!(fault.contains(name), "{fault}");
        assert!(records.game(1, BoardChoice::default()).is_ok());
        assert!(records.game(2, Variant::RENJU.into()).is_ok());
    }

    let under_its_rule = renju(&format!("(;RU[Yamaguchi]{TWO_THREES_SGF})"));
    assert_eq!(under_its_rule.opening, 5);
}
