use crate::common::{Sandbox, dooz};

const MODEL: &[u8] = include_bytes!("../fixtures/version-1-net.dooz");

#[test]
fn output_paths_are_checked_before_training() {
    let sandbox = Sandbox::new();
    let endless =
        |args: &[&str]| sandbox.run(&[&["train", "--games", "1000000000000"], args].concat());

    endless(&["--out", "none/net.dooz"]).expect_refusal(&["none/net.dooz", "does not exist"]);
    endless(&["--log", "."]).expect_refusal(&["folder"]);
    endless(&["--plot", "curve.gif"]).expect_refusal(&["curve.gif", ".png or .svg"]);
    endless(&["--out", "same", "--log", "./same"]).expect_refusal(&["two files"]);

    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn a_file_that_is_not_ours_is_replaced_only_when_asked() {
    for (flag, name) in [
        ("--out", "notes.txt"),
        ("--log", "marks.csv"),
        ("--plot", "logo.svg"),
    ] {
        let sandbox = Sandbox::new();
        let args = ["train", "--games", "1", flag, name];
        sandbox.write(name, "mine");

        sandbox.run(&args).expect_refusal(&[name, "--force"]);
        assert_eq!(sandbox.read(name), b"mine");

        sandbox
            .run(&[&args[..], &["--force"]].concat())
            .expect_code(0);
        assert_ne!(sandbox.read(name), b"mine");

        let is_kept = |name: &String| sandbox.read(&format!("dooz-earlier/{name}")) == b"mine";
        assert!(
            super::names_in(&sandbox, "dooz-earlier")
                .iter()
                .any(is_kept)
        );
        sandbox.run(&args).expect_code(0);
    }
}

#[test]
fn a_bad_model_file_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    let mut flipped = MODEL.to_vec();
    flipped[500] ^= 4;

    sandbox.write("cut.dooz", &MODEL[..100]);
    sandbox.write("flipped.dooz", flipped);
    sandbox.write("text.dooz", "hello, world");
    sandbox.write("good.dooz", MODEL);
    sandbox.write("huge.dooz", MODEL);
    let huge = std::fs::File::options()
        .write(true)
        .open(sandbox.path("huge.dooz"))
        .unwrap();
    huge.set_len(200 << 20).unwrap();

    for (name, cause) in [
        ("cut.dooz", "truncated"),
        ("flipped.dooz", "checksum"),
        ("text.dooz", "not a dooz model"),
        ("huge.dooz", "too large"),
        ("none.dooz", "no such file"),
    ] {
        for command in [
            &["verify"][..],
            &["inspect"],
            &["play"],
            &["train", "--resume", "--out"],
        ] {
            sandbox
                .run(&[command, &[name]].concat())
                .expect_refusal(&[name, cause]);
        }
    }

    let other_board = ["good.dooz", "another board"];
    sandbox
        .run(&["verify", "good.dooz", "--size", "4x4"])
        .expect_refusal(&other_board);

    let larger = "..../..../..../....";
    for command in [
        &["analyze", larger, "--player", "good.dooz"][..],
        &["analyze", "--file", "-", "--player", "good.dooz"],
        &["bot", "good.dooz"],
    ] {
        sandbox
            .run_with_input(command, larger)
            .expect_refusal(&other_board);
    }
}

#[test]
fn a_board_without_a_model_says_how_to_get_one() {
    dooz(&["play", "--size", "3x5"]).expect_refusal(&["dooz train --size 3x5 -k 3"]);
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = dooz(&["completions", "bash"]).expect_code(0).stdout;
    let commands = "train play verify plot analyze inspect match tree solve export bot";
    let optional = cfg!(feature = "serve").then_some("serve");

    for command in commands.split(' ').chain(optional) {
        let help = dooz(&[command, "--help"]).expect_code(0).stdout;
        assert!(help.contains("Examples:"), "{command}");
        assert!(
            completions.contains(&format!("dooz,{command})")),
            "{command}"
        );
    }
}
