//! `dooz serve` from outside, over HTTP. The page itself is tested in a browser, by .ci/page.sh.

#![cfg(feature = "serve")]

#[path = "../common/mod.rs"]
mod common;

mod client;
mod five;
mod games;
mod learn;
mod play;
mod search;
mod server;
