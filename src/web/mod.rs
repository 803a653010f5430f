//! The classroom page, and the routes through which it asks the library.
//!
//! A request is a plain function of plain types, from `routes` down. Two transports bring it there:
//! `server` by HTTP, and `worker` inside a browser.

mod assets;
mod bounds;
mod games;
mod learn;
mod play;
mod refusal;
mod routes;
mod runs;
mod search;
#[cfg(not(target_os = "wasi"))]
mod server;
#[cfg(target_os = "wasi")]
mod worker;

#[cfg(not(target_os = "wasi"))]
pub(crate) use server::serve;
