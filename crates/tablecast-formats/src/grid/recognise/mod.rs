//! Stage 1: what a cell, a column or a line of text means. Nothing here changes a grid or builds a table.

mod advantage;
mod column_keys;
mod coverage;
mod dates;
mod dice_hints;
mod heading;
mod keys;
mod line_start;
mod named_dice;
mod printed_dice;
mod roll_verbs;
mod spelt_dice;
mod table_start;
mod text_below;
mod weights;

pub use column_keys::{are_pairs_of_d6, read_key_column, recover_ranges_from_dates};
pub use coverage::Coverage;
pub use dates::civil_date;
pub use dice_hints::dice_that_fit;
pub use heading::Heading;
pub use keys::{Key, follows, parse_key};
pub use line_start::{BULLETS, DOT_LEADERS, LeadingKey, after_bullet, first_word_as_key, leading_key, split_weight};
pub use named_dice::{mentions_levels, mentions_rolling, named_dice, names_a_modifier};
pub use printed_dice::{equally_likely_totals, find_dice, has_released_dice, may_name_dice};
pub use roll_verbs::says_to_roll;
pub use spelt_dice::spelt_dice_that_fit;
pub use table_start::{TableStart, find_table_start};
pub use text_below::{dice_that_point_back, own_text_below, summed_dice_below, text_below};
pub use weights::{decide_chances, find_weights, is_chance_header, is_total_row, is_weight_header, parse_weight};
