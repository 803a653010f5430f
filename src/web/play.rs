//! Questions about one position: a player's move and scores, what perfect play says, the best
//! moves, and swap2.

use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::bounds::{ANALYSIS_SECONDS, ASSESSING_TIME, CANDIDATES, CONFIRMING_TIME, PLAYOUTS};
use super::refusal::{Answer, Refusal, require};
use super::runs::Runs;
use crate::analysis::{self, Analyst, Assessor, Comparison, Effort, Scores};
use crate::arena::loader::{Loader, Models, PlayerName};
use crate::formats::Reader;
use crate::game::text::with_commas;
use crate::game::{BoardChoice, Cell, Mark, Outcome, State, Swap2, Swap2Error, Variant};
use crate::gomoku::{SearchResult, Strength};
use crate::limits::{Limits, locked};
use crate::net::{CellScore, TIE};
use crate::player::PlayerError;
use crate::proof::prove;

const USUAL_CANDIDATES: usize = 5;

pub(super) struct Context<'a> {
    pub(super) limits: Limits,
    pub(super) runs: &'a Runs,
    /// It hears each event that comes before the answer.
    pub(super) tell: &'a (dyn Fn(Value) + Sync),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    /// As it is printed: `4x5 k4`, or `15x15 k5 standard`.
    board: Option<String>,
    /// The position that the moves start from, unless it is the empty board.
    start: Option<String>,
    /// Who is to move there.
    to_move: Option<Mark>,
    moves: Vec<usize>,
    player: Option<String>,
    seed: u64,
    /// How many moves an analysis compares, and for how long.
    top: Option<usize>,
    seconds: Option<u64>,
    /// The cell to play, if it is among a small board's player's equally good ones.
    prefer: Option<usize>,
}

impl Question {
    fn state(&self) -> Answer<State> {
        let board = board(&self.board)?.unwrap_or(Variant::CLASSIC);
        let Some(start) = &self.start else {
            require(self.to_move.is_none(), "to_move needs a start")?;
            return after(State::start(board), &self.moves);
        };

        let reader = Reader {
            to_move: self.to_move,
            ..BoardChoice::from(board).into()
        };
        let start = reader.state(start).map_err(Refusal::bad_input)?;
        after(start, &self.moves)
    }

    fn unfinished(&self) -> Answer<State> {
        let state = Some(self.state()?).filter(|state| !state.is_over());
        state.ok_or(Refusal::bad_input("the game is over"))
    }

    /// The player that is named, and a loader that knows it. It is never a file or a program,
    /// and its model may be a stage of a run: `run:RUN@GAMES`.
    fn player(&self, context: &Context) -> Answer<(Loader, PlayerName)> {
        let name = self.player.as_deref().unwrap_or("net").parse();
        let name: PlayerName = name.map_err(Refusal::bad_input)?;
        let mut loader = Loader::new(context.limits.clone());
        loader.models.ignores_files = true;

        if name.is_program() || matches!(name, PlayerName::Proof(_)) {
            return Err(Refusal::unknown_player());
        }
        if let PlayerName::Mcts(playouts) = name {
            let most = with_commas(PLAYOUTS.into());
            let message = format!("mcts needs playouts from 1 to {most}");
            require(playouts <= PLAYOUTS, &message)?;
        }
        let message = "here an engine thinks on one thread: give a plain time, such as 2s";
        require(name.threads() <= 1, message)?;

        if let Some(model) = name.model().and_then(|path| path.to_str())
            && let Some((run, games)) = model.strip_prefix("run:").and_then(|it| it.split_once('@'))
            && let Ok(games) = games.parse()
        {
            let stage = context.runs.with(run, |run| run.stage(games))??;
            loader.models.add(model, stage);
        }
        Ok((loader, name))
    }

    fn scores(&self, state: &State, context: &Context) -> Answer<Scores> {
        let (loader, name) = self.player(context)?;
        Ok(analysis::scores(&loader, &name, state)?)
    }
}

pub(super) fn board(text: &Option<String>) -> Answer<Option<Variant>> {
    let board = text.as_deref().map(str::parse).transpose();
    board.map_err(Refusal::bad_input)
}

pub(super) fn after(mut state: State, moves: &[usize]) -> Answer<State> {
    let board = state.board();

    for number in moves {
        let cell = board.parse_cell(&number.to_string());
        let cell = cell.map_err(Refusal::bad_input)?;

        let illegal = |error| format!("cannot play {}: {error}", board.cell_name(cell));
        (state.play(cell).map_err(illegal)).map_err(Refusal::bad_input)?;
    }
    Ok(state)
}

/// The built-in models of the small boards, and the engine's levels.
pub(super) fn models() -> Value {
    let models = Models::built_in_by_board()
        .map(|(name, board)| json!({ "name": name, "board": board.to_string() }));
    json!({ "models": Value::from_iter(models), "levels": Value::from_iter(Strength::levels()) })
}

pub(super) fn position(question: Question) -> Answer {
    let state = question.state()?;
    let forbidden =
        (state.forbidden()).map(|(cell, foul)| json!({ "cell": cell, "reason": foul.to_string() }));

    Ok(json!({
        "board": state.board(),
        "position": state,
        "to_move": state.to_move(),
        "result": Outcome::word(state.outcome()),
        "winning_line": state.winning_line(),
        "forbidden": Value::from_iter(forbidden),
    }))
}

pub(super) fn choose_move(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let (loader, name) = question.player(&context)?;
    let mut agent = loader.load(&name, state.board())?;

    let cell = match question.prefer {
        Some(number) => agent.pick_preferring(&state, question.seed, |it| it.number() == number)?,
        None => agent.player.pick(&state, question.seed)?,
    };
    Ok(json!({ "board": state.board(), "move": cell }))
}

/// An engine's move, after an event for each round of its search.
pub(super) fn think(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let board = state.board();

    let (loader, PlayerName::Engine(name)) = question.player(&context)? else {
        let message = "only an engine thinks aloud: name one, such as engine:easy";
        return Err(Refusal::bad_input(message));
    };
    let mut engine = loader.load_engine(&name, board)?.player;
    let last = Mutex::new(None);

    let cell = engine.pick_aloud(&state, question.seed, |result: &SearchResult| {
        (context.tell)(json!({
            "event": "thought",
            "win_chance": result.win_chance,
            "line": result.line,
            "moves_to_five": result.moves_to_five,
            "nodes": result.nodes,
        }));
        *locked(&last) = Some(result.clone());
    })?;

    // A five that the engine only expects is left to the prover.
    let by_prover = || {
        let mut assessor = Assessor::new(context.limits);
        let found = assessor.prove(&state.after(cell)?, Effort::Time(CONFIRMING_TIME));
        Some(found.standing.value?.opposite())
    };
    let last = locked(&last).take();
    let foresight = last.filter(|result| result.moves_to_five.is_some());
    let value = foresight.and_then(|result| result.proved_value.or_else(by_prover));

    Ok(json!({ "event": "move", "board": board, "move": cell, "value": value }))
}

/// A model's score for each free cell, with its parts, and the cells that it would play.
pub(super) fn scores(question: Question, context: Context) -> Answer {
    let state = question.state()?;
    let mut scores = question.scores(&state, &context)?;
    let is_best = |it: &&CellScore| it.total >= scores.cells[0].total - TIE;
    let mut choices = Vec::from_iter(scores.cells.iter().filter(is_best).map(|it| it.cell));

    choices.sort();
    scores.cells.sort_by_key(|score| score.cell);
    Ok(json!({
        "board": state.board(),
        "learner": scores.learner,
        "scores": scores.cells,
        "choices": choices,
    }))
}

/// What each move leads to under perfect play. What is out of reach is null.
pub(super) fn verdict(question: Question, context: Context) -> Answer {
    let state = question.state()?;

    // The time goes first to the moves that the model likes best.
    let cells: Vec<Cell> = match question.scores(&state, &context) {
        Ok(scores) => scores.cells.iter().map(|score| score.cell).collect(),
        Err(_) => state.legal_moves().collect(),
    };
    let values = analysis::move_values(&state, &cells, context.limits);

    let mut moves = Vec::from_iter(cells.into_iter().zip(values));
    moves.sort_by_key(|&(cell, _)| cell);
    let moves = (moves.iter()).map(|(cell, value)| json!({ "cell": cell, "value": value }));
    Ok(json!({ "board": state.board(), "moves": Value::from_iter(moves) }))
}

/// Proves that a model is unbeatable, or finds the game that beats it.
pub(super) fn proof(question: Question, context: Context) -> Answer {
    let board = question.state()?.board();
    let refuse = |message| Err(Refusal::bad_input(message));

    let Some(small) = board.small() else {
        return refuse("a player can be proved only on boards up to 8x8: play against it instead");
    };
    if !question.moves.is_empty() {
        return refuse("a proof starts from the empty board: leave out the moves");
    }
    let (loader, name @ (PlayerName::Net | PlayerName::Model(_))) = question.player(&context)?
    else {
        return refuse("the page proves only models: net, a built-in name or run:NUMBER@GAMES");
    };

    let player = loader.load_player(&name, small)?.player;
    let proof = match prove(&*player, small, &loader.limits, |_| {}) {
        Err(PlayerError::Undecided(_)) => None,
        proof => Some(proof.map_err(Refusal::bad_input)?),
    };
    let proof = proof.as_ref();
    let game = proof.and_then(|it| it.refutation());

    Ok(json!({
        "board": board,
        "unbeatable": proof.map(|_| game.is_none()),
        "losing_line": game.map(|game| game.numbers()),
        "side": game.map(|game| game.side()),
        "claim": proof.map(|proof| proof.claim),
        "positions": proof.map(|proof| proof.positions),
    }))
}

/// An event for each round of the search, and then what `dooz analyze --top` gives.
pub(super) fn analyze(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let top = question.top.unwrap_or(USUAL_CANDIDATES);
    let seconds = question.seconds.unwrap_or(1);

    let message = format!("top goes from 1 to {CANDIDATES}");
    require((1..=CANDIDATES).contains(&top), &message)?;
    let message = format!("seconds go from 1 to {ANALYSIS_SECONDS}");
    require((1..=ANALYSIS_SECONDS).contains(&seconds), &message)?;

    let (mut loader, name) = question.player(&context)?;
    loader.move_time = Some(Duration::from_secs(seconds));

    let mut analyst = Analyst::new(question.player.is_some().then_some(name), loader);
    analyst.top = top;

    let analysis = analyst.analyze_aloud(&state, &|comparison: &Comparison| {
        let mut event = json!(comparison);
        event["event"] = json!("comparison");
        (context.tell)(event);
    })?;

    let mut answer = json!(analysis);
    answer["event"] = json!("analysis");
    Ok(answer)
}

/// How the side to move stands, and its best move: a win, or else the longest defence.
pub(super) fn assess(question: Question, context: Context) -> Answer {
    let state = question.unfinished()?;
    let found = Assessor::new(context.limits).assess(&state, Effort::Time(ASSESSING_TIME));

    let mut answer = json!(found.standing);
    answer["board"] = json!(state.board());
    answer["move"] = json!(found.moves.into_iter().chain(state.legal_moves()).next());
    Ok(answer)
}

/// Who is to do what after these stones. A player that is named also gives its answer.
pub(super) fn swap2(question: Question, context: Context) -> Answer {
    let mut state = question.state()?;
    let mut placed = 0;

    // A person places the stones of one answer one by one.
    while question.player.is_none()
        && matches!(Swap2::at(&state), Err(Swap2Error::Stones(1 | 2 | 4)))
    {
        state.undo();
        placed += 1;
    }
    let step = Swap2::at(&state).map_err(Refusal::bad_input)?;

    let mut reply = json!(step);
    (reply["board"], reply["asked"]) = (json!(state.board()), json!(step.asked()));
    (reply["placed"], reply["answer"]) = (json!(placed), json!(null));

    if question.player.is_some() {
        let (loader, name) = question.player(&context)?;
        let mut agent = loader.load(&name, state.board())?.player;
        let stones = agent.swap2(&state, question.seed)?;
        let next = step.answer(&mut state, &stones);

        let side = match next.map_err(Refusal::bad_input)? {
            Swap2::Chosen { side, .. } => Some(side),
            _ => None,
        };
        reply["answer"] = json!({ "stones": stones, "side": side });
    }
    Ok(reply)
}
