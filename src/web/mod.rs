//! The classroom page, and the routes through which it asks the library.
//!
//! A request is a plain function of plain types, from `routes` down. Only `server` knows of HTTP.

mod assets;
mod bounds;
mod games;
mod learn;
mod play;
mod refusal;
mod routes;
mod runs;
mod search;
mod server;

pub(crate) use server::serve;
