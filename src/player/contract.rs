//! What a player must do, and what a proof may assume about it. An [`Agent`] plays a game on any
//! board, and a [`Player`] answers questions about the small ones.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::game::{Board, Cell, Cells, Position, State, Swap2, Swap2Error, Variant, random};
use crate::limits::{Undecided, locked};

/// Something that chooses moves.
pub trait Player: Send + Sync {
    /// The moves that the player might make: all of them if its [`Coverage`] is `Listed`,
    /// otherwise the one that it makes this time. In a finished game there are none.
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError>;

    /// Makes one move. The seed breaks ties, uniformly.
    fn pick(&self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        let choices = self.choices(position)?;
        random::choose(choices, &mut random::generator(seed, 0)).ok_or(PlayerError::NoMove)
    }

    /// How much of its behaviour its choices show. By default it is only observed.
    fn nature(&self) -> Nature {
        (self.promises(Seal(()))).unwrap_or(Nature::new(Coverage::Observed))
    }

    /// What holds for one of this crate's own players. Other crates cannot name [`Seal`], so a
    /// wrapper that may change the moves can neither make such promises nor pass them on.
    #[doc(hidden)]
    fn promises(&self, _: Seal) -> Option<Nature> {
        None
    }
}

/// See [`Player::promises`].
#[allow(unreachable_pub, reason = "it is public in name only")]
pub struct Seal(());

pub(crate) fn trusted_nature(player: &dyn Player) -> Nature {
    let unproved = || Nature::unproved(player.nature().coverage, player.nature().may_forfeit);
    player.promises(Seal(())).unwrap_or_else(unproved)
}

/// The player's choices in an unfinished game: all legal, and at least one unless it may forfeit.
pub(crate) fn legal_choices(
    player: &dyn Player,
    position: &Position,
) -> Result<Cells, PlayerError> {
    match player.choices(position)? {
        cells if !cells.is_empty() && cells.is_subset(position.legal_moves()) => Ok(cells),
        cells if cells.is_empty() && player.nature().may_forfeit => Ok(cells),
        _ => Err(PlayerError::NoMove),
    }
}

/// How much of a player's behaviour [`Player::choices`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// It lists every move that the player might make, and each is equally likely.
    Listed,
    /// It gives one answer. Only asking again can tell whether the player keeps to it.
    Observed,
    /// It gives one answer, and the player is known to vary with the seed of [`Player::pick`].
    Sampled,
}

/// What holds for a player by construction, so that a proof may rely on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nature {
    pub(crate) coverage: Coverage,
    is_symmetric: bool,
    /// Its choices stay the same whoever owns the marks that lie on no open line.
    pub(crate) ignores_dead_marks: bool,
    /// It takes a win when it has one, and otherwise blocks a line that is about to be completed.
    pub(crate) wins_or_blocks: bool,
    /// Where it has no choice it forfeits that position, and the others are still looked at.
    pub(crate) may_forfeit: bool,
}

impl Nature {
    pub(crate) const fn listed(is_symmetric: bool) -> Self {
        Self {
            is_symmetric,
            ..Self::new(Coverage::Listed)
        }
    }

    /// A player with this coverage, of which nothing else is known.
    pub const fn new(coverage: Coverage) -> Self {
        Self::unproved(coverage, false)
    }

    pub(crate) const fn unproved(coverage: Coverage, may_forfeit: bool) -> Self {
        Self {
            coverage,
            is_symmetric: false,
            ignores_dead_marks: false,
            wins_or_blocks: false,
            may_forfeit,
        }
    }

    /// Does some work with the player for each item, on all cores if that cannot change the result.
    /// A player that is only observed may have a memory, so it gets its questions in order.
    pub(crate) fn for_each<I: Sync, T: Send>(
        self,
        items: &[I],
        work: &(dyn Fn(&I) -> Result<T, PlayerError> + Sync),
    ) -> Result<Vec<T>, PlayerError> {
        match self.coverage {
            Coverage::Observed => items.iter().map(work).collect(),
            _ => items.par_iter().map(work).collect(),
        }
    }

    /// Whether the player treats turned and mirrored positions alike, by construction.
    pub fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }
}

/// Something that chooses moves. It plays one game at a time, and may remember things in between.
pub trait Agent: Send {
    /// Makes one move. The seed decides whatever is left to chance.
    fn pick(&mut self, state: &State, seed: u64) -> Result<Cell, PlayerError>;

    /// [Answers](Swap2::answer) the 0, 3 or 5 stones of swap2. By default it makes its usual moves:
    /// three for an offer, and else one, which takes O.
    fn swap2(&mut self, state: &State, seed: u64) -> Result<Vec<Cell>, PlayerError> {
        usual_moves(self, state, seed)
    }

    /// Gets ready for a game, before the clock runs. An agent must also cope without it.
    fn new_game(&mut self, _board: Variant) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Whether its moves are known to depend on the seed, so that one answer does not speak for all.
    fn is_random(&self) -> bool {
        false
    }

    /// Whether it is known to play the same game again, whenever its opponent does.
    fn is_repeatable(&self) -> bool {
        false
    }

    /// The agent as something that many threads may ask at once, as proofs and exact odds do.
    fn as_player(&self) -> Option<&dyn Player> {
        None
    }
}

/// The answer to swap2 of an agent that knows nothing of it.
pub(crate) fn usual_moves(
    agent: &mut (impl Agent + ?Sized),
    state: &State,
    seed: u64,
) -> Result<Vec<Cell>, PlayerError> {
    let count = match Swap2::at(state)? {
        Swap2::Offer => Swap2::OFFERED,
        _ => 1,
    };
    let (mut state, mut stones) = (state.clone(), Vec::new());

    for number in 0..count as u64 {
        let cell = agent.pick(&state, seed ^ number)?;
        stones.push(cell);

        // It is for the referee to refuse it.
        if state.play(cell).is_err() {
            stones.resize(count, cell);
            break;
        }
    }
    Ok(stones)
}

impl Agent for Box<dyn Player> {
    fn pick(&mut self, state: &State, seed: u64) -> Result<Cell, PlayerError> {
        Player::pick(&**self, &state.small().ok_or(PlayerError::NoMove)?, seed)
    }

    fn is_random(&self) -> bool {
        self.nature().coverage != Coverage::Observed
    }

    fn as_player(&self) -> Option<&dyn Player> {
        Some(&**self)
    }
}

/// An agent as a [`Player`], which answers one question at a time.
pub(crate) struct Asked {
    name: String,
    agent: Mutex<Box<dyn Agent>>,
}

impl Asked {
    pub(crate) fn new(name: impl ToString, agent: Box<dyn Agent>) -> Self {
        let (name, agent) = (name.to_string(), Mutex::new(agent));
        Self { name, agent }
    }
}

impl Player for Asked {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        self.pick(position, 0).map(Cells::from)
    }

    fn pick(&self, position: &Position, seed: u64) -> Result<Cell, PlayerError> {
        let cell = locked(&self.agent).pick(&(*position).into(), seed);
        let cell = cell.map_err(|error| error.of(&self.name))?;

        (position.board().cell(cell.number())).ok_or(PlayerError::NoMove)
    }

    fn nature(&self) -> Nature {
        match locked(&self.agent).is_random() {
            true => Nature::new(Coverage::Sampled),
            false => Nature::new(Coverage::Observed),
        }
    }
}

/// Why a player made no move.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    /// The game is over, or the player offered no legal move.
    #[error("the player has no legal move to offer")]
    NoMove,
    /// The player was made for another board.
    #[error("the player is for the {plays} board, not for {asked}")]
    WrongBoard {
        /// The player's board.
        plays: Variant,
        /// The position's board.
        asked: Variant,
    },
    /// The player's search reached a limit.
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// Anything else, such as an outside program that crashed.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

impl From<Swap2Error> for PlayerError {
    fn from(error: Swap2Error) -> Self {
        Self::Failed(error.into())
    }
}

/// A failure, after the name of the player whose it is.
#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
struct Blamed(String, Box<dyn std::error::Error + Send + Sync>);

impl PlayerError {
    pub(crate) fn failure<E: std::error::Error + 'static>(&self) -> Option<&E> {
        let Self::Failed(first) = self else {
            return None;
        };
        let mut causes =
            std::iter::successors(Some(first), |it| Some(&it.downcast_ref::<Blamed>()?.1));
        causes.find_map(|it| it.downcast_ref())
    }

    /// The same, where a failure starts with these words.
    pub(crate) fn of(self, player: &str) -> Self {
        match self {
            Self::Failed(fault) => Self::Failed(Box::new(Blamed(player.into(), fault))),
            other => other,
        }
    }

    /// Refuses a position that is not on the board that a player `plays`.
    pub(crate) fn check_board(plays: Board, position: &Position) -> Result<(), Self> {
        match position.board() {
            asked if asked == plays => Ok(()),
            asked => Err(Self::WrongBoard {
                plays: plays.into(),
                asked: asked.into(),
            }),
        }
    }
}
