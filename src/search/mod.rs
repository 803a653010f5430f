//! The searches of the lessons.
