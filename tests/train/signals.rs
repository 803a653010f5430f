use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use dooz::formats::store;
use rustix::process::{Pid, Signal, kill_process};

use crate::common::Sandbox;

/// Signals an endless run once it has saved a checkpoint. Then it resumes the saved model, and
/// holds it to an unbroken run. Returns the exit code.
fn break_and_resume(signal: Signal) -> Option<i32> {
    let sandbox = Sandbox::new();
    let shape = [
        "train",
        "--no-plot",
        "--size",
        "3x4",
        "--hidden",
        "8",
        "--set",
        "goal=practice",
    ];
    let endless = [
        &shape[..],
        &["--out", "broken.dooz", "--games", "1000000000"],
        // Without a checkpoint, this ends the wait below.
        &["--time-limit", "120"],
    ]
    .concat();

    let mut command = sandbox.command(&endless);
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !sandbox.path("broken.csv").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), signal).unwrap();
    let code = child.wait().unwrap().code();

    let games = (store::load(sandbox.path("broken.dooz")).unwrap().games() + 400).to_string();
    for more in [
        &["--out", "broken.dooz", "--resume"][..],
        &["--out", "whole.dooz"],
    ] {
        sandbox
            .run(&[&shape[..], more, &["--games", &games]].concat())
            .expect_code(0);
    }

    assert!(sandbox.read("broken.dooz") == sandbox.read("whole.dooz"));
    code
}

#[test]
fn ctrl_c_saves_the_run() {
    assert_eq!(break_and_resume(Signal::INT), Some(130));
}

#[test]
fn a_killed_run_goes_on_from_its_checkpoint() {
    assert_eq!(break_and_resume(Signal::KILL), None);
}

#[test]
fn the_time_limit_saves_the_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[
        "train",
        "--no-plot",
        "--games",
        "1000000000",
        "--time-limit",
        "0.2",
    ]);

    assert!(run.expect_code(1).stderr.contains("--resume"));
    let model = store::load(sandbox.path("dooz-out/3x3-k3.dooz")).unwrap();
    assert!(model != model.compact(), "it can be resumed");
}

/// Starts a long match from a shell that runs `prelude` first, and waits until it is under way.
fn start_match(sandbox: &Sandbox, prelude: &str) -> Child {
    let dooz = env!("CARGO_BIN_EXE_dooz");
    let bot = format!("exec:sh -c 'tee asked | \"{dooz}\" bot random'");

    let child = Command::new("sh")
        .args(["-c", &format!("{prelude} exec \"$@\""), "sh", dooz])
        .args([
            "match",
            &bot,
            "random",
            "--games",
            "1000000",
            "--save",
            "games.csv",
        ])
        .current_dir(sandbox.path(""))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    await_more_games(sandbox);
    child
}

fn await_more_games(sandbox: &Sandbox) {
    let asked = || std::fs::metadata(sandbox.path("asked")).map_or(0, |file| file.len());
    let (before, started) = (asked(), Instant::now());

    while asked() < before + 20_000 {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "the match has ended"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_signal_that_comes_twice_still_saves_the_games() {
    let sandbox = Sandbox::new();
    let mut child = start_match(&sandbox, "");

    // Two of one kind may be merged into one.
    for signal in [Signal::TERM, Signal::INT] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }

    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("games.csv").len() > 1000);
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let sandbox = Sandbox::new();
    let mut child = start_match(&sandbox, "trap '' HUP;");

    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    await_more_games(&sandbox);

    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
