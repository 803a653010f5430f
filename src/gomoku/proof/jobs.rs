//! Wins that are too deep for one proof-number search. The engine picks the attacker's move, and
//! each reply is a job of its own. Most jobs end at once, with a plan that has worked before.

use rayon::prelude::*;

use super::check::Checker;
use super::choices::{Goal, Means};
use super::job::{Job, Plan};
use super::notes::Notes;
use super::plain::Lines;
use super::plan;
use super::search::Search;
use super::steps::{Number, Step};
use super::tuning::{
    DOUBT_NODES, ENGINE_NODES, HOPELESS, LEAST_NODES, PATIENCE, PLANS_TRIED, SEARCH_BYTES,
    TURN_NODES, VCT_NODES,
};
use super::zone::Zone;
use crate::game::random::scramble;
use crate::game::{Cell, Mark, Rule, State};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::net::Net;
use crate::gomoku::pattern::{CellSet, Grid};
use crate::limits::Limits;

/// What happens in a long search.
pub(crate) enum Progress<'a> {
    /// The notes have these new lines.
    Noted(&'a str),
    /// The last move of this position is beaten. It is one of so many replies that need a job.
    Won(&'a State, usize),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// What all the jobs of an attempt share. A job that gives `None` has failed or reached a limit.
pub(super) struct Jobs<'a> {
    pub(super) net: &'a Net,
    /// Their stop also comes when the time is up.
    pub(super) limits: &'a Limits,
    pub(super) notes: &'a Notes,
    pub(super) listener: Listener<'a>,
    /// What the notes and the searches may take.
    pub(super) most_bytes: usize,
    pub(super) lines: Lines,
    pub(super) attacker: Mark,
    /// The engine's first search in a position gets so many times its usual nodes.
    pub(super) effort: u64,
}

impl Jobs<'_> {
    /// The first step of the attacker's plan.
    pub(super) fn run(&self, position: &State, job: &mut Job) -> Option<Number> {
        match position.to_move() == self.attacker {
            true => self.attack(position, job),
            false => self.defend(position, None, job),
        }
    }

    fn attack(&self, position: &State, job: &mut Job) -> Option<Number> {
        let grid = Grid::of(position);
        let (key, block) = (grid.key(), grid.other().fives.first());
        let holds = |&first: &Number| self.zone(position, first).is_some();

        let won_before = (job.plans(key).next().map(|plan| plan.first))
            .or_else(|| self.notes.won.get(&key).copied().filter(holds));

        // Renju has no zones, and without them a plan takes longer to replay than to find.
        let quick = won_before.or_else(|| match position.board().rule() {
            Rule::Renju => self.search(position, VCT_NODES, job),
            // After a four that only delays, the plans from before it will serve.
            _ if block.is_some() && job.plans(self.marks(position, job)).next().is_some() => None,
            _ => self.vct(position, job).map(|(first, _)| first),
        });
        if quick.is_some() {
            return quick;
        }

        job.blocks ^= block.map_or(0, key_of);
        self.spend(job, LEAST_NODES)?;
        let first = match block {
            Some(block) => self.defend(&after(position, block)?, Some(block), job)?,
            None => self.advance(position, job)?,
        };

        let cells = CellSet::default();
        job.remember(key, Plan { first, cells });
        (self.notes).write(key, first, |lines| (self.listener)(Progress::Noted(lines)));
        Some(first)
    }

    /// A win by threats: a known one, or else one that a brief search finds.
    fn vct(&self, position: &State, job: &mut Job) -> Option<(Number, Zone)> {
        let key = self.marks(position, job);
        let others = position.stones().filter(|it| it.1 != self.attacker);
        let taken = CellSet::from_iter(others.map(|it| it.0));

        let mut untried = Vec::new();
        for plan in job
            .plans(key)
            .filter(|plan| (plan.cells & taken).is_empty())
        {
            if untried.len() < PLANS_TRIED && !untried.contains(&plan.first) {
                untried.push(plan.first);
            }
        }

        let with_zone = |first| Some((first, self.zone(position, first)?));
        let (first, zone) = (untried.into_iter().find_map(with_zone))
            .or_else(|| with_zone(self.search(position, VCT_NODES, job)?))?;

        let cells = position
            .board()
            .cells()
            .filter(|it| zone.needed[it.index()])
            .collect();
        job.remember(key, Plan { first, cells });
        Some((first, zone))
    }

    /// The key of the attacker's marks, but for its blocks of fours. Where it is the same, a plan
    /// is likely to fit, whatever the defender's marks.
    fn marks(&self, position: &State, job: &Job) -> u64 {
        let own = position.stones().filter(|it| it.1 == self.attacker);
        own.fold(job.blocks, |key, it| key ^ key_of(it.0))
    }

    /// The zone of a plan, if it wins this position.
    fn zone(&self, position: &State, first: Number) -> Option<Zone> {
        let checker = Checker::new(
            self.notes,
            &self.lines,
            position,
            self.attacker,
            self.limits,
        );
        checker.run(position, first).ok()
    }

    fn search(&self, position: &State, nodes: u64, job: &mut Job) -> Option<Number> {
        let (attacker, by) = (self.attacker, Means::Threats);
        let mut search = Search::new(self.net, position, Goal { attacker, by });

        for _ in 0..nodes / TURN_NODES {
            self.spend(job, search.run(TURN_NODES))?;

            if let Some(is_won) = search.is_won() {
                return is_won.then(|| plan::first_step(&search, position, self.notes));
            }
            // Each thread may hold such a search.
            self.has_room(search.bytes() * rayon::current_num_threads())?;
        }
        None
    }

    /// Tries the engine's move. Whenever that has cost many times what the engine spent on choosing
    /// it, the engine thinks again, and longer. Its earlier moves then get another turn too, since
    /// the best move need not be the easiest to prove. What was won still counts.
    fn advance(&self, position: &State, job: &mut Job) -> Option<Number> {
        let mut engine = Engine::new(self.net.clone()).with_limits(self.limits);
        engine.table_bytes = SEARCH_BYTES.min(self.limits.bytes() / 64);
        let (mut nodes, limit) = (ENGINE_NODES * self.effort, job.limit);
        let mut moves = Vec::new();

        while nodes <= limit.saturating_sub(job.spent) {
            let best = engine.choose(position, SearchLimits::nodes(nodes), None)?;
            self.spend(job, best.nodes)?;
            let (cell, is_forced) = (best.best(), best.depth == 0);

            if is_forced {
                return self.defend(&after(position, cell)?, Some(cell), job);
            } else if best.win_chance < HOPELESS {
                return None;
            } else if nodes as f32 >= DOUBT_NODES * (1.0 - best.win_chance) {
                moves.retain(|&it| it != cell);
                moves.insert(0, cell);
            }

            for &cell in &moves {
                job.limit = limit.min(job.spent.saturating_add(nodes.saturating_mul(PATIENCE)));
                let first = self.try_move(position, cell, nodes, job);
                job.limit = limit;

                if first.is_some() {
                    return first;
                }
            }
            nodes = nodes.checked_mul(4)?;
        }
        None
    }

    /// The defender's fours come in every order. The search meets those much faster than jobs do,
    /// so it goes first, with so many `nodes` for each four.
    fn try_move(&self, position: &State, cell: Cell, nodes: u64, job: &mut Job) -> Option<Number> {
        let (next, attack) = (after(position, cell)?, Some(cell));
        let fours = Grid::of(&next).own().fours.len() as u64;

        let Some(found) = self.search(&next, fours * nodes, job) else {
            return self.defend(&next, attack, job);
        };
        let step = self.notes.get(found).clone();
        Some(self.notes.add(Step { attack, ..step }))
    }

    /// The step for a position with the defender to move, after `attack`.
    fn defend(&self, position: &State, attack: Option<Cell>, job: &mut Job) -> Option<Number> {
        let mut step = Step {
            attack,
            ..Step::default()
        };
        let replies = self.replies(position, &mut step, job)?;
        let mut done = 0;

        // The strongest reply comes alone, since a wrong move usually fails there. The others come
        // in waves, which grow as more plans are known.
        while done < replies.len() {
            let size = if done == 0 { 1 } else { 2 + done / 2 };
            let wave = &replies[done..replies.len().min(done + size)];

            let answer = |&cell: &Cell| {
                let (next, mut part) = (after(position, cell), job.part());
                let first = next.as_ref().and_then(|next| self.attack(next, &mut part));

                if let Some((next, _)) = next.zip(first) {
                    (self.listener)(Progress::Won(&next, replies.len()));
                }
                (first, part.detached())
            };
            let (firsts, parts): (Vec<_>, Vec<_>) =
                wave.par_iter().with_max_len(1).map(answer).unzip();
            parts.into_iter().for_each(|part| job.take_in(part));

            for (&cell, first) in wave.iter().zip(firsts) {
                if step.otherwise != Some(first?) {
                    step.branches.push((cell, first?));
                }
            }
            done += wave.len();
        }
        Some(self.notes.add(step))
    }

    /// The replies that need a job, the net's favourites first. The others are left to the step's
    /// plan against a pass, or to their mirror images.
    fn replies(&self, position: &State, step: &mut Step, job: &mut Job) -> Option<Vec<Cell>> {
        let (grid, board) = (Grid::of(position), position.board());
        let (fives, mut passed) = (grid.other().fives, position.clone());
        grid.own().fives.is_empty().then_some(())?;
        passed.pass();

        let mut scores = self.net.scores(position);
        scores.sort_by(|first, second| second.total.total_cmp(&first.total));
        let mut replies = Vec::from_iter(scores.iter().map(|score| score.cell));

        if !fives.is_empty() {
            replies.retain(|&cell| fives.len() == 1 && fives.contains(cell));
        } else if board.rule() == Rule::Renju {
            (passed.to_move() == self.attacker).then_some(())?;
            step.otherwise = Some(self.attack(&passed, job)?);
        } else if let Some((first, zone)) = self.vct(&passed, job) {
            let matters = zone.cells(&self.lines);
            replies.retain(|cell| matters[cell.index()]);
            step.otherwise = Some(first);
        } else {
            let symmetries = board.symmetries_of(|cell| position.mark_at(cell));
            replies.retain(|&cell| symmetries.iter().all(|&it| board.image(cell, it) >= cell));
        }
        Some(replies)
    }

    /// Counts so many nodes, and gives `None` once any limit is reached.
    fn spend(&self, job: &mut Job, nodes: u64) -> Option<()> {
        job.spent += nodes;
        self.has_room(0)?;
        (job.spent <= job.limit && !self.limits.stop().is_requested()).then_some(())
    }

    fn has_room(&self, bytes: usize) -> Option<()> {
        (self.notes.bytes() + bytes < self.most_bytes).then_some(())
    }
}

/// The position after a move, unless that ends the game or leaves X no legal move.
fn after(position: &State, cell: Cell) -> Option<State> {
    (position.after(cell)).filter(|it| !it.is_over() && it.to_move() != position.to_move())
}

fn key_of(cell: Cell) -> u64 {
    scramble(!(cell.index() as u64))
}
