//! `dooz serve`: opens a port for the classroom page.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, anyhow};

use super::output::{self, STRONG, say};
use super::{Exit, interrupt};

const EXAMPLES: &str = "\
Examples:
  dooz serve                     then open the address that it prints
  dooz serve --port 0 --json     on any free port; prints {\"url\": ...}

Only this computer can reach the page, and the page needs no network.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8339)]
    port: u16,
}

pub(super) fn run(&Args { port }: &Args, json: bool) -> Result<Exit> {
    interrupt::watch();

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => format!("port {port} is in use, perhaps by another dooz serve"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        anyhow!("{cause}; choose another with --port N, or any free one with --port 0")
    })?;
    let url = format!("http://{}/", listener.local_addr()?);

    if json {
        output::json(&serde_json::json!({ "url": url }))?;
    } else {
        say!("Open {STRONG}{url}{STRONG:#} in a browser. Ctrl-C ends the server.")?;
    }

    crate::web::serve(listener).context("the server has failed")?;
    Ok(Exit::Done)
}
