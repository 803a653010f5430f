//! The flags of `dooz tree`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, RangedU64ValueParser};
use clap::value_parser;

use crate::analysis::tree::{Algorithm, TreeSearch};
use crate::cli::args::{BoardArgs, LimitArgs, parse_mark};
use crate::game::Mark;
use crate::search::Uct;

const EXAMPLES: &str = "\
Examples:
  dooz tree '[[3,12,8],[2,4,6],[14,5,2]]'             watch alpha-beta prune
  dooz tree 'A[B[3,6],C[2,8]]' --steps                named nodes, and a line for each step
  dooz tree 'A: B C; B: 3 6; C: 2 8'                  a list of children for each node
  dooz tree '3 5 6 9 1 2 0 -1' --branching 2 --min    only the leaves; MIN at the root
  dooz tree xo./xo./... --out tree.svg                a position, and a picture
  dooz tree --size 8x8 -k 5 --depth 3                 a depth limit, with a heuristic
  dooz tree x../.o./..x --algorithm mcts              visits and means
  dooz tree --random 3,2,2 --seed 7 --blank -o q.png  homework: the question
  dooz tree --random 3,2,2 --seed 7 -o key.png        and its key

A tree may have up to 1,000,000 nodes and 200 levels.";

const DEFAULT_PLAYOUTS: u32 = 1000;

/// The most nodes that are recorded for a drawing or for `--steps`.
pub(super) const MAX_RECORDED: usize = 100_000;

impl clap::ValueEnum for Algorithm {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Minimax, Self::AlphaBeta, Self::Mcts]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Minimax => PossibleValue::new("minimax").help("Visit every node"),
            Self::AlphaBeta => PossibleValue::new("alphabeta")
                .alias("alpha-beta")
                .help("Go from left to right, and cut when α ≥ β"),
            Self::Mcts => PossibleValue::new("mcts").help("Monte Carlo tree search (UCT)"),
        })
    }
}

#[derive(clap::Args)]
#[command(mut_arg("size", |arg| arg.help("The board's size, up to 8x8 [default: the position's own]")))]
#[command(mut_arg("rule", |arg| arg.hide(true)))]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A tree (in brackets, or as adjacency lists, edges or JSON records), a position such as xo./.x./..., or a file that holds one
    /// [default: standard input]
    #[arg(value_name = "TREE|POSITION", allow_hyphen_values = true)]
    pub(super) input: Option<String>,

    /// Read the tree or the position from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    pub(super) file: Option<PathBuf>,

    /// The input is a flat list of leaves, and a node has this many children. 3,2 gives the root
    /// three children, and each of those two
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..))]
    pub(super) branching: Vec<usize>,

    /// Make a random tree with at least one cut. 3,2,2 gives the root three children, each of those
    /// two, and each of those two leaves
    #[arg(long, value_name = "N,N[,N...]", value_delimiter = ',')]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..))]
    #[arg(conflicts_with_all = ["input", "file", "branching", "depth", "size", "k", "to_move"])]
    pub(super) random: Vec<usize>,

    /// Draw the question without its answer: only the leaves have numbers. Keep a position's tree
    /// small with --depth. Where the key is folded, --draw-depth and --top show more of it
    #[arg(long, conflicts_with = "steps")]
    pub(super) blank: bool,

    /// Put MIN at the root
    #[arg(long)]
    pub(super) min: bool,

    /// How to search
    #[arg(short, long, value_enum, default_value = "alphabeta")]
    pub(super) algorithm: Algorithm,

    /// Search only this many moves deep. A position is then scored by its open lines, and a
    /// written node by the mean of its leaves
    #[arg(long, value_name = "MOVES", value_parser = value_parser!(u16).range(1..=1000))]
    pub(super) depth: Option<u16>,

    /// For mcts: how many playouts [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000_000))]
    playouts: Option<u32>,

    /// For mcts: c in the rule mean + c √(ln N / n) [default: √2]
    #[arg(long, value_name = "C", value_parser = parse_exploration)]
    exploration: Option<f64>,

    /// The seed, for --random and for mcts
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    /// Narrate the search, a step a line
    #[arg(long)]
    pub(super) steps: bool,

    /// Draw and list this many levels below the root, and fold the rest [default: what fits]
    #[arg(long, value_name = "LEVELS", value_parser = value_parser!(u16).range(0..=1000))]
    pub(super) draw_depth: Option<u16>,

    /// Draw at most this many children of a node [default: what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    pub(super) top: Option<u16>,

    /// Save the drawing as a picture: .svg or .png
    #[arg(short, long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,

    /// Replace that file even if dooz did not write it
    #[arg(long)]
    pub(super) force: bool,

    /// The side to move, where the marks leave it open
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    pub(super) to_move: Option<Mark>,

    #[command(flatten)]
    pub(super) board: BoardArgs,

    /// Give up on minimax or alpha-beta after this many nodes
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    #[arg(value_parser = value_parser!(u64).range(1..), display_order = 799)]
    max_nodes: u64,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub(super) fn playouts(&self) -> u32 {
        self.playouts.unwrap_or(DEFAULT_PLAYOUTS)
    }

    /// The search that the flags ask for. Those that its algorithm would ignore are refused.
    pub(super) fn search(&self) -> Result<TreeSearch> {
        if self.algorithm == Algorithm::Mcts {
            ensure!(
                !self.blank,
                "mcts cannot be worked by hand: use --blank with minimax or alphabeta"
            );
            ensure!(
                self.depth.is_none(),
                "mcts has no depth limit: bound it with --playouts, or its drawing with --draw-depth"
            );
        } else {
            ensure!(
                self.playouts.is_none() && self.exploration.is_none(),
                "--playouts and --exploration are for Monte Carlo search: add --algorithm mcts"
            );
        }

        let mut uct = Uct::new(self.playouts());
        (uct.seed, uct.limits) = (self.seed, self.limits.limits());
        uct.exploration = self.exploration.unwrap_or(uct.exploration);

        Ok(TreeSearch {
            algorithm: self.algorithm,
            depth: self.depth.map(usize::from),
            max_nodes: self.max_nodes,
            limits: uct.limits.clone(),
            uct,
            recorded_depth: self.draw_depth.map_or(usize::MAX, usize::from),
            recorded_nodes: MAX_RECORDED,
        })
    }
}

fn parse_exploration(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|it| (0.0..=1000.0).contains(it));
    number.ok_or_else(|| "give a number from 0 to 1000".into())
}
