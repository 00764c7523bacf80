//! Turns a grid of cells into tables. The Markdown, HTML, CSV and workbook readers share it.
//!
//! The work has five stages, a folder each, and [`pipeline`] runs them:
//!
//! 1. [`recognise`] says what a cell means: dice, a range of rolls, a weight. Every later stage asks it.
//! 2. [`split`] cuts a grid that holds several tables into one grid for each.
//! 3. [`reshape`] rewrites an unusual grid into the usual form, with one column of ranges that runs downwards.
//! 4. [`layout`] decides which columns hold ranges and which hold results, and reads the rows into a [`Draft`].
//! 5. [`assemble`] joins drafts across page breaks, names them, and builds the engine's model.
//!
//! Before the first stage, [`settings`] takes out the columns such as `$when`.
//!
//! A *key* is the cell that says which rolls give a row, such as `3` or `4-6`. The samples in the comments
//! show grids with `|` between their cells.

mod assemble;
mod cells;
mod context;
mod layout;
mod pipeline;
mod recognise;
mod reshape;
mod settings;
mod split;

pub use assemble::{
    ChosenBy, Collector, Draft, Entry, is_short_name, name_in_label, reads_as_continuation, title_without_continued,
};
pub use cells::{Cell, Line};
pub use context::{Context, Setting, TitleStyle};
pub use recognise::{
    BULLETS, Coverage, DOT_LEADERS, Heading, LeadingKey, after_bullet, civil_date, decide_chances, dice_that_fit,
    dice_that_point_back, equally_likely_totals, find_dice, first_word_as_key, follows, has_released_dice,
    is_chance_header, is_weight_header, leading_key, may_name_dice, mentions_levels, mentions_rolling, named_dice,
    names_a_modifier, own_text_below, parse_key, parse_weight, says_to_roll, spelt_dice_that_fit, split_weight,
};
pub use settings::setting_in;
