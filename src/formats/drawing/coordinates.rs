//! The labels above or below the columns of a drawing, and before its rows.

/// The rows without their labels, and the number of columns, if the drawing has coordinates.
pub(in crate::formats) fn without_coordinates<'a>(
    lines: &[&'a str],
) -> Option<(Vec<&'a str>, usize)> {
    let column_labels = |line: &str| {
        let words = line.split([' ', '|', '\t']).filter(|word| !word.is_empty());
        let labels: Vec<u8> = words
            .flat_map(|word| match row_label(word) {
                Some((label, "")) => vec![label],
                _ => word.into(),
            })
            .collect();
        counts_up(&labels).then_some(labels.len())
    };

    let (columns, rows) = match lines {
        [top, rows @ ..] if column_labels(top).is_some() => (column_labels(top)?, rows),
        [rows @ .., bottom] => (column_labels(bottom)?, rows),
        [] => return None,
    };

    let split = |row: &&'a str| {
        let (label, cells) = row_label(row.trim_start_matches([' ', '|']))?;
        if cells.is_empty() {
            return Some((label, cells));
        }

        let is_apart = cells.starts_with([' ', '|', '\t']);
        let framed = Some(cells.trim_start())
            .filter(|cells| cells.starts_with('|') && cells.matches('|').count() == columns);

        is_apart.then(|| (label, &framed.unwrap_or(cells)[1..]))
    };
    let (mut labels, rows): (Vec<u8>, Vec<&str>) = rows.iter().map(split).collect::<Option<_>>()?;

    if labels.first() > labels.last() {
        labels.reverse();
    }
    counts_up(&labels).then_some((rows, columns))
}

/// A row's label, and the rest of the row. Past 9, numbers count on as if there were more digits.
fn row_label(row: &str) -> Option<(u8, &str)> {
    match *row.as_bytes() {
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9', ..] => {
            Some((ones + 10 * (tens - b'0'), &row[2..]))
        }
        [label, ..] => Some((label, row.get(1..)?)),
        [] => None,
    }
}

/// Whether the labels run like `abc`, `123` or `012`.
fn counts_up(labels: &[u8]) -> bool {
    matches!(labels.first(), Some(b'a' | b'A' | b'0' | b'1'))
        && labels
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
