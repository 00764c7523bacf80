//! The lines of a Markdown document that act as titles: headings, bold lines and callouts.

pub fn count_hashes(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b'#').count()
}

pub fn after_hashes(line: &str) -> &str {
    line[count_hashes(line)..].trim_start()
}

/// Returns the level of a heading that the Markdown parser does not report: one in HTML, or inside another block.
pub fn unparsed_heading_level(line: &str) -> Option<usize> {
    match line.as_bytes() {
        [b'<', b'h' | b'H', level @ b'1'..=b'6', b'>' | b' ', ..] => Some(usize::from(level - b'0')),
        _ => {
            let level = count_hashes(line);
            // One `#` with no space after it is a hashtag.
            ((1..=6).contains(&level) && (level > 1 || line[level..].starts_with(' '))).then_some(level)
        }
    }
}

/// Returns the text of a line that is bold from end to end, or the title of a callout such as `[!tip] Birds`.
pub fn bold_title(line: &str) -> Option<&str> {
    if let Some((_, title)) = line.strip_prefix("[!").and_then(|rest| rest.split_once(']')) {
        return Some(title.trim_start_matches(['+', '-']).trim()).filter(|title| !title.is_empty());
    }
    let line = line.trim_end_matches([':', '\\', ' ']);
    let marks = [
        ("***", "***"),
        ("**", "**"),
        ("__", "__"),
        ("<b>", "</b>"),
        ("<strong>", "</strong>"),
        ("_**", "**_"),
        ("<summary>", "</summary>"),
    ];
    marks
        .iter()
        .find_map(|(open, close)| line.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close)))
}

/// Returns the value of `title:` in a document's front matter, unless it is a template's placeholder.
pub fn front_matter_title(front: &str) -> Option<&str> {
    let value = front.lines().find_map(|line| line.strip_prefix("title:"))?;
    Some(value.trim().trim_matches(['"', '\''])).filter(|title| !title.contains(['{', '<']))
}
