//! Numbers as spreadsheets write them, in any locale.

use super::clean::{bare, plain};

/// What stands between a number's whole part and its fraction. The other sign parts thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalSign {
    Point,
    Comma,
}

impl DecimalSign {
    /// The sign that `text` must be using. `1,200` shows nothing; `0,125` and `1,25` do.
    pub(crate) fn shown_by(text: &str) -> Option<Self> {
        let text = plain(text);
        let (whole, rest) = text.split_at(text.rfind(['.', ','])?);
        let (sign, other) = match rest.as_bytes()[0] {
            b'.' => (Self::Point, ','),
            _ => (Self::Comma, '.'),
        };

        let decimals = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        let is_fraction = decimals != 3 || bare(whole) == "0" || whole.contains(other);
        (decimals > 0 && is_fraction).then_some(sign)
    }

    /// Reads `1,234.5`, `1 234,5`, `1.2E+03` or `94.5%`. The number is finite.
    pub(crate) fn parse(self, text: &str) -> Option<f64> {
        let text = plain(text);
        let text = bare(&text);
        let (text, divisor) = text
            .strip_suffix('%')
            .map_or((text, 1.0), |text| (text.trim_end(), 100.0));

        let point = match Self::shown_by(text).unwrap_or(self) {
            Self::Point => '.',
            Self::Comma => ',',
        };
        let (whole, fraction) = text.split_at(text.find([point, 'e', 'E']).unwrap_or(text.len()));

        let mut groups = whole.split([',', '.', ' ', '\'']);
        let mut digits = groups.next()?.to_owned();
        for group in groups {
            if group.len() != 3 {
                return None;
            }
            digits += group;
        }

        let number: f64 = (digits + &fraction.replace(point, ".")).parse().ok()?;
        number.is_finite().then_some(number / divisor)
    }
}
