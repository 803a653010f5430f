//! One run at a time on a path.

use std::os::unix::fs::symlink;
use std::process::{Child, Stdio};
use std::time::Duration;

use dooz::formats::store::Lock;
use rustix::process::{Pid, Signal, kill_process};

use super::{names_in, train};
use crate::common::Sandbox;

/// An endless run on `m.dooz`, whose report nobody reads, once it has begun to lock its files.
fn endless_run(sandbox: &Sandbox) -> Child {
    let flags = "train --no-plot --out m.dooz --games 1000000000 --time-limit 120";
    let mut command = sandbox.command(&flags.split(' ').collect::<Vec<_>>());

    let (_, unread) = std::io::pipe().unwrap();
    let mut child = command
        .stdout(unread)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    while !sandbox.path(".m.csv.lock").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn a_second_run_is_refused_until_the_first_has_ended() {
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
        let sandbox = Sandbox::new();
        let mut first = endless_run(&sandbox);

        let second = train(&sandbox, "--out m.dooz --games 1");
        kill_process(Pid::from_child(&first), signal).unwrap();
        assert_eq!(first.wait().unwrap().code(), code);
        second.expect_refusal(&["m.dooz", "another run of dooz", "use another file"]);

        train(&sandbox, "--out m.dooz --games 1").expect_code(0);
        assert!(
            !names_in(&sandbox, "")
                .iter()
                .any(|name| name.ends_with(".lock"))
        );
    }
}

#[test]
fn a_path_is_locked_however_it_is_reached() {
    let sandbox = Sandbox::new();
    symlink("m.dooz", sandbox.path("link.dooz")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();

    for is_saved in [false, true] {
        let before = names_in(&sandbox, "");
        let lock = Lock::take(sandbox.path("m.dooz")).unwrap();

        for flags in [
            "--out ./m.dooz",
            "--out here/m.dooz",
            "--out link.dooz",
            "--log m.dooz --force",
        ] {
            train(&sandbox, flags).expect_refusal(&["is saving to it"]);
        }
        if is_saved {
            train(&sandbox, "--resume --out m.dooz").expect_refusal(&["is saving to it"]);
        }

        drop(lock);
        assert_eq!(names_in(&sandbox, ""), before);

        train(&sandbox, "--out link.dooz --games 1").expect_code(0);
        assert!(sandbox.path("m.dooz").is_file());
    }
}

#[test]
fn runs_that_throw_their_models_away_may_go_side_by_side() {
    let sandbox = Sandbox::new();
    let discard = |more| {
        train(
            &sandbox,
            &format!("--out /dev/null --games 1 --json {more}"),
        )
    };
    let log = "dooz-out/3x3-k3.csv";
    assert_eq!(discard("").expect_code(0).json()["log"], log);

    let _locks = [sandbox.path(log), "/dev/null".into()].map(|path| Lock::take(path).unwrap());
    assert!(discard("").expect_code(0).json()["log"].is_null());
    discard("--log /dev/null").expect_code(0);
    discard("--log dooz-out/3x3-k3.csv").expect_refusal(&[log, "is saving to it"]);
}

#[test]
fn the_longest_name_can_be_locked_and_kept() {
    let sandbox = Sandbox::new();

    for games in [1, 2] {
        let flags = format!("--out {}.dooz --games {games}", "é".repeat(125));
        train(&sandbox, &flags).expect_code(0);
    }
    assert_eq!(names_in(&sandbox, "dooz-earlier").len(), 2);
}
