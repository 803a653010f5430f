//! All tests that come from outside the library. They are one program, which is linked once.

mod common;
mod gomoku;
mod library;
mod play;
mod read;
mod review;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod train;
mod verify;
