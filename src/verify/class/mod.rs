//! Marks a class's bots. A mark is right, or it is blank.
//!
//! A bot's failure costs it that position, and nothing more. A bot that cannot be run or called gets
//! no marks. This is no sandbox: a bot runs with the rights of whoever marks it.

mod exam;
mod marks;
mod scratch;
mod submissions;
mod zip;

pub(crate) use exam::{Exam, ExamError};
pub(crate) use marks::{Marks, Obstacle, Score};
pub(crate) use submissions::Class;
