//! What a route works with: its limits, the training runs, and somebody to tell of its progress.

use serde_json::Value;

use super::bounds;
use super::refusal::{Answer, Refusal};
use super::runs::Runs;
use crate::arena::loader::{Loader, PlayerName};
use crate::game::text::with_commas;
use crate::limits::Limits;

pub(super) struct Context<'a> {
    pub(super) limits: Limits,
    pub(super) runs: &'a Runs,
    /// It hears each event that comes before the answer.
    pub(super) tell: &'a (dyn Fn(Value) + Sync),
}

impl Context<'_> {
    /// The player that a request names, and a loader that knows it. It is never a file or a
    /// program, and its model may be a stage of a run: `run:RUN@GAMES`.
    pub(super) fn player(&self, name: &str) -> Answer<(Loader, PlayerName)> {
        let name: PlayerName = name.parse().map_err(Refusal::bad_input)?;
        let mut loader = Loader::new(self.limits.clone());
        loader.models.ignores_files = true;

        if name.is_program() {
            return Err(Refusal::unknown_player());
        }
        if matches!(name, PlayerName::Mcts(playouts) if playouts > bounds::PLAYOUTS) {
            let most = with_commas(bounds::PLAYOUTS.into());
            return Err(Refusal::bad_input(format!(
                "mcts needs playouts from 1 to {most}"
            )));
        }
        if name.threads() > 1 {
            let message = "here an engine thinks on one thread: give a plain time, such as 2s";
            return Err(Refusal::bad_input(message));
        }

        if let Some(model) = name.model().and_then(|path| path.to_str())
            && let Some((run, games)) = model.strip_prefix("run:").and_then(|it| it.split_once('@'))
            && let Ok(games) = games.parse()
        {
            loader
                .models
                .add(model, self.runs.with(run, |run| run.stage(games))??);
        }
        Ok((loader, name))
    }
}
