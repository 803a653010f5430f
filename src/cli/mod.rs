//! The command line. Each command has a module that parses, calls the library and prints.

mod advice;
mod analyze;
mod args;
mod bench;
mod board_view;
mod bot;
mod brain;
mod exit;
mod export;
mod figures;
mod files;
mod forms;
mod grade;
mod input;
mod inspect;
mod interrupt;
mod matches;
mod output;
mod play;
mod plot;
mod review;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod train;
mod tree;
mod verify;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use exit::Exit;

const EXAMPLES: &str = "\
Examples:
  dooz train                     learn 3x3, and save the model, its log and its curve
  dooz play                      play the net
  dooz verify                    prove that it cannot be beaten
  dooz verify 'exec:./my-bot'    check a program of your own
  dooz analyze xo./.x./...       the value of a position, and its best moves
  dooz tree '[[3,6],[2,8]]'      watch alpha-beta prune a tree
  dooz play --size 15x15         five in a row, against the engine
  dooz serve                     all this in a browser";

/// A perceptron that learns tic-tac-toe in milliseconds, and a proof that it cannot be beaten.
#[derive(Parser)]
#[command(name = "dooz", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print only JSON on standard output, one object a line
    #[arg(long, global = true, display_order = 900)]
    json: bool,

    /// The threads to work on; results do not depend on it, and an engine has its own [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 901)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by self-play, and save the model, its log and its curve
    Train(train::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Prove or refute that a player is unbeatable, and grade its every move
    Verify(verify::Args),
    /// Mark a folder of students' bots: a gradebook, and a report for each
    Grade(grade::Args),
    /// Draw learning curves from training logs
    Plot(plot::Args),
    /// Give the value and the best moves of a position, or of a file of them
    Analyze(analyze::Args),
    /// Show a model: its board, recipe and weights
    Inspect(inspect::Args),
    /// Set players against each other
    Match(matches::Args),
    /// Search a position or a written tree, and draw the search
    Tree(tree::Args),
    /// Find the exact value of a position or a board, or prove a forced win
    Solve(solve::Args),
    /// Go through a game: each move's win chance, the mistakes and the better moves
    Review(review::Args),
    /// Write the solved game as a CSV data set
    Export(export::Args),
    /// Answer positions from standard input, as an `exec:` player does
    Bot(bot::Args),
    /// Answer the Gomocup protocol, as an engine for any gomoku program
    Brain(brain::Args),
    /// Run a fixed set of searches, for their nodes and their time
    Bench,
    /// Serve the classroom page on this computer
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(dooz completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Parses the arguments, runs one command, reports an error in one place, and gives the exit code.
pub fn run(arguments: &[OsString]) -> u8 {
    let exit = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.run(),
        Err(usage) => Ok(exit::usage(&usage, arguments)),
    };

    exit.unwrap_or_else(|error| exit::report(&error)) as u8
}

impl Cli {
    fn run(self) -> Result<Exit> {
        let json = self.json;
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()?;
        }

        match self.command {
            Command::Train(args) => train::run(&args, json),
            Command::Play(args) => play::run(&args, json),
            Command::Inspect(args) => inspect::run(&args, json),
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(&args, json),
            Command::Verify(args) => verify::run(&args, json),
            Command::Grade(args) => grade::run(&args, json),
            Command::Plot(args) => plot::run(&args, json),
            Command::Analyze(args) => analyze::run(&args, json),
            Command::Match(args) => matches::run(&args, json),
            Command::Tree(args) => tree::run(&args, json),
            Command::Solve(args) => solve::run(&args, json),
            Command::Review(args) => review::run(&args, json),
            Command::Export(args) => export::run(&args, json),
            Command::Bot(args) => bot::run(&args, json),
            Command::Brain(args) => brain::run(&args, json),
            Command::Bench => bench::run(json),
            Command::Completions { shell } => print_completions(shell, json),
        }
    }
}

fn print_completions(shell: clap_complete::Shell, json: bool) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "dooz", &mut script);
    let script = String::from_utf8(script)?;

    if json {
        output::json(&serde_json::json!({ "script": script }))?;
    } else {
        output::say!("{script}")?;
    }
    Ok(Exit::Done)
}
