//! The searches, written trees, their drawings, and `dooz tree`.

mod boards;
mod command;
mod drawings;
mod homework;
mod listings;
mod own_games;
mod random_trees;
mod reading;

const LESSON: &str = "[[3,12,8],[2,4,6],[14,5,2]]";
