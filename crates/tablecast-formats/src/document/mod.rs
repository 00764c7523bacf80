//! Reads the tables and lists that stand among the prose of Markdown and HTML documents.

mod aligned_tables;
mod dice_list;
mod drawn_tables;
mod grid_tables;
mod hidden_elements;
pub mod html;
mod html_lists;
mod inline;
mod list_dice;
mod list_introductions;
mod loose_tables;
pub mod markdown;
mod markdown_blocks;
mod markdown_lists;
mod markdown_titles;
mod obsidian;
mod outline;
mod pandoc_captions;
mod pipe_tables;
mod sections;
mod setting_columns;
mod tag_mistakes;

pub use pipe_tables::is_rule;
