//! The line to another program, which turns its silences into forfeits.

use std::time::{Duration, Instant};

use crate::game::Forfeit;
use crate::game::text::shortened;
use crate::player::exec::{Launch, Process, Settings, Silence, StartError};

/// Some engines drop a command that comes straight after their own move.
const BREATH: Duration = Duration::from_millis(5);

#[derive(Debug)]
pub(super) struct Link {
    process: Process,
    settings: Settings,
    last_heard: Option<Instant>,
}

impl Link {
    pub(super) fn open(launch: &Launch, settings: &Settings) -> Result<Self, StartError> {
        Ok(Self {
            process: Process::start(launch, settings.shows_stderr)?,
            settings: settings.clone(),
            last_heard: None,
        })
    }

    pub(super) fn send(&mut self, lines: &str) {
        self.process.send(&format!("{lines}\n"));
    }

    pub(super) fn let_it_breathe(&self) {
        if let Some(last_heard) = self.last_heard {
            std::thread::sleep(BREATH.saturating_sub(last_heard.elapsed()));
        }
    }

    /// The next line that is not `is_chatter`.
    pub(super) fn answer(
        &mut self,
        patience: Duration,
        is_chatter: fn(&str) -> bool,
    ) -> Result<String, Forfeit> {
        let deadline = self.settings.limits.clone().with_time(patience).start();

        loop {
            match self.process.read_line(&deadline) {
                Ok(line) if is_chatter(&line) => {}
                Ok(line) => {
                    self.last_heard = Some(Instant::now());
                    return Ok(line);
                }
                Err(silence) => return Err(self.explain(&silence, patience)),
            }
        }
    }

    /// Ends the program without a word.
    pub(super) fn cut(mut self) {
        self.process.end();
    }

    fn explain(&mut self, silence: &Silence, patience: Duration) -> Forfeit {
        match silence {
            Silence::Late => {
                let seconds = patience.as_secs_f64();
                Forfeit::on_time(format!("it gave no answer within {seconds:.2} s"))
            }
            Silence::Flood => Forfeit::by_fault("it flooded its output, and ended no line".into()),
            Silence::Closed => {
                self.process.await_last_words();
                let status = self.process.end().map(|status| format!(" ({status})"));
                let stderr = self.process.stderr();
                let last_words = (stderr.lines().last())
                    .map(|line| format!(", saying {:?}", shortened(line, 160)));

                Forfeit::by_fault(format!(
                    "it ended without an answer{}{}",
                    status.unwrap_or_default(),
                    last_words.unwrap_or_default()
                ))
            }
        }
    }
}
