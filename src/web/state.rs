//! What the routes share.

use std::sync::Arc;

use super::runs::Runs;
use super::work::Workers;

#[derive(Default)]
pub(super) struct Server {
    pub(super) workers: Workers,
    pub(super) runs: Runs,
}

pub(super) type Shared = axum::extract::State<Arc<Server>>;
