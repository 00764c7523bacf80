//! Remembers which columns of a table hold settings, such as `$when`, because their cells have no markup.

use super::inline::Inline;
use crate::grid::setting_in;

#[derive(Default)]
pub struct SettingColumns {
    is_setting: Vec<bool>,
}

impl SettingColumns {
    pub fn contains(&self, column: usize) -> bool {
        self.is_setting.get(column) == Some(&true)
    }

    /// Takes note of a cell, which may be the header of a setting.
    pub fn note(&mut self, column: usize, text: &str) {
        if setting_in(text).is_some() {
            self.is_setting.resize(self.is_setting.len().max(column + 1), false);
            self.is_setting[column] = true;
        }
    }

    /// Converts the Markdown of a table's next cell to the text notation.
    pub fn notation(&mut self, column: usize, markdown: &str, inline: &Inline) -> String {
        let text = inline.notation(markdown);
        self.note(column, &text);
        if self.contains(column) && setting_in(&text).is_none() { inline.setting(markdown) } else { text }
    }
}
