//! What a mark makes of its line.

use std::fmt;

/// What a mark on a cell would make along one line, from nothing to five in a row.
///
/// [`before`](Self::before) defines each by what one more mark makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub(crate) enum Threat {
    /// What renju forbids within one line: an overline, or two fours as in `x.x*x.x`.
    Foul = -1,
    /// There is no room for a five.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    /// One cell makes an open four, as in `.xx.x.`.
    OpenThree,
    /// Two cells each make an open four, as in `..xxx..`.
    WideThree,
    /// One cell makes a five.
    Four,
    /// Two cells each make a five, as in `.xxxx.`.
    OpenFour,
    Five,
}

const NAMES_AND_EXAMPLES: [(&str, &str); Threat::ALL.len()] = [
    ("dead", "...o*o..."),
    ("one", "...o*...."),
    ("open one", "....*...."),
    ("two", "..ox*...."),
    ("open two", ".x..*...."),
    ("wide two", "...x*...."),
    ("three", ".oxx*...."),
    ("open three", ".xx.*...."),
    ("wide three", "..xx*...."),
    ("four", "oxxx*...."),
    ("open four", ".xxx*...."),
    ("five", "xxxx*...."),
];

impl Threat {
    /// Those that every rule has.
    pub(crate) const ALL: &[Self] = &[
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// The threats whose example shows their worth alone, from the empty line up. Those of the
    /// two weakest are nothing but marks of the other side, and would show what those are worth.
    pub(crate) const TELLING: &[Self] = Self::ALL.split_at(Self::OpenOne as usize).1;

    /// Those of a line on which the mark would stand alone.
    pub(crate) const QUIET: &[Self] = &[Self::Dead, Self::One, Self::OpenOne];

    /// Its place in [`ALL`](Self::ALL), where a foul counts as dead.
    pub(crate) fn place(self) -> usize {
        self.max(Self::Dead) as usize
    }

    /// The number of a line on which one side makes this threat, and the other side the `other`.
    pub(crate) fn pair(self, other: Self) -> usize {
        self.place() * Self::ALL.len() + other.place()
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    /// A line on which X makes this threat by playing `*`.
    pub(crate) fn example(self) -> &'static str {
        NAMES_AND_EXAMPLES[self.place()].1
    }

    /// The threat of a line that is no five, from what each further mark would make of it.
    pub(super) fn before(next: impl Iterator<Item = Self> + Clone) -> Self {
        let best = next.clone().max().unwrap_or(Self::Dead);
        let has_choice = next.filter(|&threat| threat == best).count() > 1;

        match best {
            Self::Five if has_choice => Self::OpenFour,
            Self::Five => Self::Four,
            Self::OpenFour if has_choice => Self::WideThree,
            Self::OpenFour => Self::OpenThree,
            Self::Four => Self::Three,
            Self::WideThree => Self::WideTwo,
            Self::OpenThree => Self::OpenTwo,
            Self::Three => Self::Two,
            Self::WideTwo | Self::OpenTwo => Self::OpenOne,
            Self::Two => Self::One,
            Self::OpenOne | Self::One | Self::Dead | Self::Foul => Self::Dead,
        }
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES_AND_EXAMPLES[self.place()].0)
    }
}
