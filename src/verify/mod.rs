//! Grades, exact odds and matches.
