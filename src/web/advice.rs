//! The library advises flags and commands. The page has fields instead.

/// A piece of the library's advice, and what the page says in its place.
const REWORDED: [(&str, &str); 10] = [
    (", or set --marks X,O,EMPTY", ""),
    (", or give --size ROWSxCOLS", ""),
    (", or give --size", ""),
    (", or read them all with analyze --file", ""),
    ("give -k, such as -k ", "set “In a row” to "),
    (
        "give --size ROWSxCOLS, such as 3x3 or 15x15",
        "write the position instead, as in xo./.x./...",
    ),
    ("with --size ROWSxCOLS", "under “Board”"),
    ("leave out --size", "choose that under “Board”"),
    ("--size, -k and --rule say", "“Board” can say"),
    ("--rule reads", "a choice under “Board” reads"),
];

/// From these words on, the rest of a message is replaced.
const ENDINGS: [(&str, &str); 2] = [
    (
        "; it makes sense with --marks",
        "; write the cells as x, o and a dot",
    ),
    (
        " here. For five in a row",
        " here. Five in a row is under Play, Review and Learn",
    ),
];

pub(super) fn for_the_page(message: &str) -> String {
    let mut message = message.to_owned();

    for (start, ending) in ENDINGS {
        if let Some(place) = message.find(start) {
            message.replace_range(place.., ending);
        }
    }
    for (advice, reworded) in REWORDED {
        message = message.replace(advice, reworded);
    }
    message
}
