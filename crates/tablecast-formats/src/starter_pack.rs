//! The built-in tables as files that a user can edit.
//!
//! The generators are written in Markdown, in this crate's folder `starter`. The engine reads only JSON, so it holds
//! their conversion, which the test below keeps up to date.

use tablecast::Document;
use tablecast::internal::{self, spelling::loosely_equal};

macro_rules! sources {
    ($($key:literal),*) => {
        [$(($key, include_str!(concat!("../starter/", $key, ".md")))),*]
    };
}

/// Each file is named after the table that users roll. Its other tables are parts of that one.
const SOURCES: &[(&str, &str)] = &sources!(
    "hoard", "wilds", "travel", "village", "shop", "room", "quest", "oracle", "place", "english", "orc", "halfling"
);

/// Returns the Markdown that a built-in table is written in, if it is.
pub fn built_in_markdown(key: &str) -> Option<&'static str> {
    SOURCES.iter().find(|(own, _)| loosely_equal(own, key)).map(|(_, markdown)| *markdown)
}

/// Returns a built-in table with its parts, as if it had been read from a user's file.
pub fn built_in(key: &str) -> Option<Document> {
    match built_in_markdown(key) {
        Some(markdown) => Some(crate::read(&format!("{key}.md"), markdown.as_bytes())),
        None => internal::built_in_table(key).map(internal::document),
    }
}

#[cfg(test)]
mod tests {
    use tablecast::internal::model::{Kind, Standing};

    use super::*;
    use crate::{Format, convert};

    /// The parts get keys such as `hoard/gems`, so that they hide none of a user's loose tables.
    fn with_parts_set_aside(key: &str) -> Document {
        let mut file = internal::file(built_in(key).unwrap());
        let comment = file.source.text.split_once("<!--").and_then(|(_, rest)| rest.split_once("-->"));
        let description = comment.map(|(text, _)| text.split_whitespace().collect::<Vec<_>>().join(" "));
        for table in &mut file.tables {
            (table.standing, table.derived) = (Standing::Full, None);
            if table.key != key {
                table.key = format!("{key}/{}", table.key);
            } else if !matches!(table.kind, Kind::Names(_)) {
                table.about.description.clone_from(&description);
            }
        }
        internal::document(file)
    }

    #[test]
    fn the_engine_holds_the_conversion_of_each_file() {
        for (key, _) in SOURCES {
            let converted = convert([with_parts_set_aside(key)], Format::Json).unwrap();
            let path = format!("{}/../tablecast/builtin/starter/{key}.json", env!("CARGO_MANIFEST_DIR"));
            if std::env::var_os("UPDATE_STARTER_PACK").is_some() {
                std::fs::write(&path, converted.text()).unwrap();
            }
            let help = "run the tests with UPDATE_STARTER_PACK=1";
            assert!(std::fs::read_to_string(&path).unwrap() == converted.text(), "{path} is out of date: {help}");
        }
    }
}
