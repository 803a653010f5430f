//! Names that the other files of `analyze` still use.

pub(super) use dooz::analysis::Analysis;

use crate::cli::players::{self, PlayerArgs, PlayerSpec};

pub(super) struct Analyst(dooz::analysis::Analyst);

impl Analyst {
    pub(super) fn new(name: Option<PlayerSpec>, args: PlayerArgs) -> Self {
        let roster = args.roster(name.as_slice());
        Self(dooz::analysis::Analyst::new(name, roster))
    }

    pub(super) fn explain(&self, fault: &dooz::read::ReadError) -> String {
        players::explain(self.0.player(), fault)
    }
}

impl std::ops::Deref for Analyst {
    type Target = dooz::analysis::Analyst;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl std::ops::DerefMut for Analyst {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
