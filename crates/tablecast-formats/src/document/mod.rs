//! Reads the tables and lists that stand among the prose of Markdown and HTML documents.

mod dice_list;
mod hidden_elements;
pub mod html;
mod html_lists;
mod inline;
pub mod markdown;
mod markdown_lists;
mod markdown_titles;
mod obsidian;
mod outline;
mod pipe_tables;

pub use pipe_tables::is_rule;
