//! Outside programs that misbehave, and what is left of them afterwards.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use dooz::arena::loader::{Loader, PlayerName};
use dooz::game::{State, Variant};
use dooz::limits::Limits;
use dooz::player::exec::{Fault, FaultKind};
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Sandbox, dooz, together};

/// Sets `$before` to the cells in front of the first free one.
const FIND_FREE: &str = r#"before=$(echo "${line%%.*}" | tr -d /)"#;

/// Lets a shell script play against itself until it fails.
fn fault_of(script: &str, move_time: Duration) -> FaultKind {
    let mut loader = Loader::new(Limits::default());
    loader.move_time = Some(move_time);
    let name = PlayerName::Exec(format!("sh -c '{script}'"));
    let mut program = loader.load(&name, Variant::CLASSIC).unwrap().player;
    let mut position = State::start(Variant::CLASSIC);

    loop {
        match program.pick(&position, 0) {
            Ok(cell) => position.play(cell).unwrap(),
            Err(error) => {
                let fault = Fault::of(&error).expect(script);
                assert_eq!(fault.position, position);
                return fault.kind;
            }
        }
    }
}

#[test]
fn each_bad_answer_gets_its_cause() {
    let from_zero = format!("while read line; do {FIND_FREE}; echo ${{#before}}; done");

    let cases = [
        ("exit 3", FaultKind::Ended),
        ("read line; echo 5", FaultKind::Ended),
        ("while read line; do echo 5; done", FaultKind::TakenCell),
        ("while read line; do echo 12; done", FaultKind::OffBoard),
        ("while read line; do echo thinking; done", FaultKind::Noise),
        (
            r#"while read line; do printf "5\n5\n"; done"#,
            FaultKind::ExtraLines,
        ),
        ("yes 5", FaultKind::Flood),
        (r#"yes """#, FaultKind::Flood),
        ("cat /dev/zero", FaultKind::Flood),
        (&from_zero, FaultKind::CountsFromZero),
    ];
    together(cases, |(script, kind)| {
        assert_eq!(fault_of(script, Duration::from_secs(20)), kind, "{script}");
    });
}

#[test]
fn each_silence_gets_its_cause() {
    // A busy machine needs this long to start a script.
    let timeout = Duration::from_secs(2);

    let cases = [
        ("sleep 60", FaultKind::TimedOut),
        ("cat >/dev/null; echo 5", FaultKind::NotFlushed),
        ("printf 5; sleep 60", FaultKind::NoLineEnd),
    ];
    together(cases, |(script, kind)| {
        assert_eq!(fault_of(script, timeout), kind, "{script}");
    });
}

#[test]
fn a_crash_is_reported_with_the_position_and_the_last_words() {
    let player = r#"exec:sh -c 'read a; echo 5; read b; printf "\033[2Jno luck" >&2; exit 7'"#;
    let run = dooz(&["verify", player]).expect_refusal(&["crashed", "7)", "../", "[2Jno luck"]);
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn a_command_that_cannot_start_says_why_and_meets_no_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", "");

    for (player, words) in [
        ("exec:", "empty"),
        ("exec:'open", "quote"),
        ("exec:no-such-program-anywhere", "PATH"),
        ("exec:bot.py", "./bot.py"),
        ("exec:./bot.py", "chmod"),
        ("exec:echo 5 > made", "needs a shell"),
        ("exec:echo $(touch made)", "not a cell"),
    ] {
        sandbox.run(&["verify", player]).expect_refusal(&[words]);
    }
    assert!(!sandbox.path("made").exists());
}

/// Runs dooz with a program that has a child of its own. All of them share one standard error,
/// which therefore closes only when the last has gone.
struct Family {
    dooz: Child,
    closed: mpsc::Receiver<()>,
}

impl Family {
    fn start(command: &str, launcher: &str, script: &str) -> Self {
        let child = format!(r#"{launcher} sh -c "echo ready >&2; exec sleep 60""#);
        let player = format!("exec:sh -c '{child} & {script}'");
        let mut dooz = Command::new(env!("CARGO_BIN_EXE_dooz"))
            .args([command, &player, "--show-stderr", "--move-time", "100"])
            .args((command == "match").then_some("random"))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();

        let mut stderr = BufReader::new(dooz.stderr.take().unwrap());
        let mut line = String::new();
        stderr.read_line(&mut line).unwrap();
        assert_eq!(line, "ready\n");

        let (sender, closed) = mpsc::channel();
        std::thread::spawn(move || stderr.read_to_end(&mut Vec::new()).map(|_| sender.send(())));
        Self { dooz, closed }
    }

    #[track_caller]
    fn expect_all_gone(mut self, code: i32) {
        let closed = self.closed.recv_timeout(Duration::from_secs(20));

        assert!(closed.is_ok(), "a process was left behind");
        assert_eq!(self.dooz.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn nothing_is_left_after_a_signal() {
    // `bot` sits waiting on its standard input; the others wait for the program.
    for command in ["bot", "verify", "match"] {
        let signals = [Signal::INT, Signal::TERM, Signal::QUIT, Signal::USR1];

        together(signals, |signal| {
            let family = Family::start(command, "", "sleep 60");

            kill_process(Pid::from_child(&family.dooz), signal).unwrap();
            family.expect_all_gone(130);
        });
    }
}

#[test]
fn nothing_is_left_after_a_fault_or_a_normal_end() {
    for (answer, code) in [("noise", 2), ("5", 0)] {
        let mut family = Family::start("bot", "", &format!("read line; echo {answer}; sleep 60"));
        let mut input = family.dooz.stdin.take().unwrap();

        input.write_all(b".../.../... x\n").unwrap();
        drop(input);
        family.expect_all_gone(code);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_left_the_process_group_is_ended_too() {
    let mut family = Family::start("bot", "setsid", "read line");

    drop(family.dooz.stdin.take());
    family.expect_all_gone(0);
}
