//! Another program as a player.

use std::time::Duration;

use super::command::{cell_at, place, quoted, written};
use super::link::Link;
use super::terms::rule_number;
use crate::game::{Cell, Forfeit, State, Variant};
use crate::limits::Undecided;
use crate::player::exec::{Launch, Settings, StartError, hosts_complaint};
use crate::player::{Agent, PlayerError};

/// How long a brain may take to answer `START`.
const TIME_TO_START: Duration = Duration::from_secs(10);

/// How long a bot may take to load, on top of the time for a move.
const TIME_TO_WARM_UP: Duration = Duration::from_secs(3);

/// What Gomocup allows.
const MAX_MEMORY: u64 = 350 << 20;

/// A running program that plays five in a row. After a fault it is ended, and then started afresh.
#[derive(Debug)]
pub struct Program {
    launch: Launch,
    settings: Settings,
    speaks_gomocup: bool,
    grace: Duration,
    link: Option<Link>,
    /// The game as it stood after the running program's last answer.
    known: Option<State>,
}

impl Program {
    /// Starts a program that speaks the Gomocup protocol. It is never asked `ABOUT`.
    ///
    /// # Errors
    /// If the command is malformed, or its program cannot be started.
    pub fn brain(command: &str, settings: &Settings) -> Result<Self, StartError> {
        Self::start(Launch::parse(command)?, settings, true)
    }

    /// Starts a program that answers each position with a cell, as on small boards.
    ///
    /// # Errors
    /// As for [`brain`](Self::brain).
    pub fn exec(command: &str, settings: &Settings) -> Result<Self, StartError> {
        Self::start(Launch::parse(command)?, settings, false)
    }

    /// The same, and an answer may be this much later than the time for a move.
    #[must_use]
    pub fn with_grace(mut self, grace: Duration) -> Self {
        self.grace = grace;
        self
    }

    pub(crate) fn start(
        launch: Launch,
        settings: &Settings,
        speaks_gomocup: bool,
    ) -> Result<Self, StartError> {
        Ok(Self {
            link: Some(Link::open(&launch, settings)?),
            launch,
            settings: settings.clone(),
            speaks_gomocup,
            grace: Duration::ZERO,
            known: None,
        })
    }

    /// Talks to the program, and ends it if that goes wrong.
    fn talk<T>(
        &mut self,
        talk: impl FnOnce(&mut Self, &mut Link) -> Result<T, Forfeit>,
    ) -> Result<T, PlayerError> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => Link::open(&self.launch, &self.settings).map_err(|error| self.blame(error))?,
        };

        match talk(self, &mut link) {
            Ok(answer) => {
                self.link = Some(link);
                Ok(answer)
            }
            Err(forfeit) => {
                link.cut();
                self.known = None;
                Err(self.blame(forfeit))
            }
        }
    }

    /// A program that was ended by an interruption is not to blame.
    fn blame(&self, fault: impl std::error::Error + Send + Sync + 'static) -> PlayerError {
        if self.settings.limits.stop().is_requested() {
            Undecided::Stopped.into()
        } else {
            PlayerError::Failed(Box::new(fault))
        }
    }

    fn patience(&self) -> Duration {
        self.settings.limits.time().saturating_add(self.grace)
    }

    fn start_game(&mut self, link: &mut Link, board: Variant) -> Result<(), Forfeit> {
        let start = match (board.columns(), board.rows()) {
            (columns, rows) if columns == rows => format!("START {rows}"),
            (columns, rows) => format!("RECTSTART {columns},{rows}"),
        };

        link.let_it_breathe();
        link.send(&start);
        let answer = link.answer(TIME_TO_START, is_chatter);
        let answer =
            answer.map_err(|silence| Forfeit::by_fault(format!("after {start}, {silence}")))?;
        if !answer.eq_ignore_ascii_case("OK") {
            return Err(Forfeit::by_fault(format!(
                "it answered {start} with {}, not OK",
                quoted(&answer)
            )));
        }

        link.send(&format!(
            "INFO rule {}\nINFO timeout_turn {}\nINFO timeout_match 0\n\
             INFO max_memory {MAX_MEMORY}\nINFO thread_num 1",
            rule_number(board.rule()),
            self.settings
                .limits
                .time()
                .as_millis()
                .min(i32::MAX as u128),
        ));
        self.known = Some(State::start(board));
        Ok(())
    }

    /// The shortest way to tell a brain of `position`.
    fn request(&mut self, link: &mut Link, position: &State) -> Result<String, Forfeit> {
        let board = position.board();

        if let (Some(mut known), Some(&last)) = (self.known.clone(), position.moves().last())
            && known.play(last).is_ok()
            && known == *position
        {
            return Ok(format!("TURN {}", written(board, last)));
        }

        // Not every brain clears its board for BOARD.
        if self.known != Some(State::start(board)) {
            self.start_game(link, board)?;
        }
        if position.moves().is_empty() {
            return Ok("BEGIN".into());
        }

        let stones = position.stones().map(|(cell, side)| {
            let who = if side == position.to_move() { 1 } else { 2 };
            format!("{},{who}\n", written(board, cell))
        });
        Ok(format!("BOARD\n{}DONE", stones.collect::<String>()))
    }

    fn ask_brain(&mut self, link: &mut Link, position: &State) -> Result<Cell, Forfeit> {
        let request = self.request(link, position)?;
        link.let_it_breathe();
        link.send(&format!("INFO time_left {}\n{request}", i32::MAX));

        let answer = link.answer(self.patience(), is_chatter)?;
        let cell = place(&answer).ok_or_else(|| "that is no move; a move is x,y".into());
        let cell = cell.and_then(|place| cell_at(position.board(), place));

        self.accept(position, &answer, cell)
    }

    /// A bot has no `START`, so a fresh one gets a question off the clock. The answer does not count.
    fn warm_up(&mut self, board: Variant) {
        if self.known.is_none() {
            let start = State::start(board);
            let patience = self.patience().saturating_add(TIME_TO_WARM_UP);

            let _ = self.talk(|program, link| program.ask_bot(link, &start, patience));
        }
    }

    fn ask_bot(
        &mut self,
        link: &mut Link,
        position: &State,
        patience: Duration,
    ) -> Result<Cell, Forfeit> {
        link.send(&format!("{position} {}", position.to_move().letter()));

        let answer = link.answer(patience, |_| false)?;
        if let Some(complaint) = hosts_complaint(&answer).filter(|_| self.launch.is_host) {
            return Err(Forfeit::by_fault(complaint));
        }
        let cell = position.board().parse_cell(&answer);

        self.accept(position, &answer, cell.map_err(|fault| fault.to_string()))
    }

    fn accept(
        &mut self,
        position: &State,
        answer: &str,
        cell: Result<Cell, String>,
    ) -> Result<Cell, Forfeit> {
        let refuse = |fault: String| {
            Forfeit::by_fault(format!("it answered {}, but {fault}", quoted(answer)))
        };
        let cell = cell.map_err(refuse)?;

        let mut after = position.clone();
        after
            .play(cell)
            .map_err(|fault| refuse(fault.to_string()))?;
        self.known = Some(after);
        Ok(cell)
    }
}

/// `UNKNOWN` answers an `INFO` line, in brains that should have kept silent.
fn is_chatter(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    ["MESSAGE", "DEBUG", "UNKNOWN"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

impl Agent for Program {
    fn pick(&mut self, position: &State, _seed: u64) -> Result<Cell, PlayerError> {
        if position.is_over() {
            Err(PlayerError::NoMove)
        } else if self.speaks_gomocup {
            self.talk(|program, link| program.ask_brain(link, position))
        } else {
            self.talk(|program, link| program.ask_bot(link, position, program.patience()))
        }
    }

    fn new_game(&mut self, board: Variant) -> Result<(), PlayerError> {
        if !self.speaks_gomocup {
            self.warm_up(board);
            return Ok(());
        }

        // A brain that has played may have left since, or may not take a second START.
        let has_played = self.known.is_some();
        let mut start = || self.talk(|program, link| program.start_game(link, board));

        start().or_else(|error| if has_played { start() } else { Err(error) })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Some brains spin for ever if their input closes without this.
        if let Some(link) = self.link.as_mut().filter(|_| self.speaks_gomocup) {
            link.let_it_breathe();
            link.send("END");
        }
    }
}
