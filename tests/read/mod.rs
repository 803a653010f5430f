//! Reading boards and logs, and the commands built on that: `analyze`, `export` and `plot`.

mod analyze;
mod arguments;
mod boards;
mod candidates;
mod drawings;
mod export;
mod files;
mod games;
mod logs;
mod plot;
mod records;
mod streams;
mod summary;
