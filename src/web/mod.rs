//! The classroom page, and the routes through which it asks the library.

mod advice;
mod assets;
mod bounds;
mod events;
mod games;
mod guard;
mod insight;
mod learn;
mod play;
mod players;
mod question;
mod refusal;
mod routes;
mod runs;
mod search;
mod settings;
mod state;
mod work;

use std::io;
use std::net::TcpListener;

/// Answers requests until the process ends.
pub(crate) fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;

    // One thread is enough to pass messages, since all real work gets threads of its own.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;

    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener, routes::router()).await
    })
}
