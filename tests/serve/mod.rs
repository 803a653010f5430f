//! `dooz serve` from outside, over HTTP. The page itself is tested in a browser, by .ci/page.sh.

mod client;
mod five;
mod games;
mod learn;
mod play;
mod search;
mod server;
mod study;
