//! Python functions as players. Each runs in a process of its own, and needs no package.
//!
//! The `.py` files beside this one are the hosts, which speak the `exec:` protocol for them.

mod form;
mod host;

pub use form::{Form, FormError, Layout, Returns, Signs};
pub(crate) use host::{function, program};
