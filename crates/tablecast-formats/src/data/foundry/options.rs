//! Turns the options of a game system's markup into words. D&D writes them as `[[/save ability=dex dc=15]]`, and
//! Pathfinder as `@Check[reflex|dc:20]`.

/// The options whose value is a word of the sentence.
const WORD_OPTIONS: &[&str] = &["formula", "type", "ability", "skill", "tool"];

/// Returns the words that a reader needs: `save dex dc=15 format=long` gives `DC 15 save dex`. Options that only set how
/// Foundry shows or rolls something are left out.
pub fn readable<'t>(parts: impl Iterator<Item = &'t str>, assigns: char) -> String {
    let (mut measures, mut words) = (Vec::new(), Vec::new());
    for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
        match part.split_once(assigns) {
            None => words.push(part.to_owned()),
            Some(("dc", number)) => measures.push(format!("DC {number}")),
            Some(("distance", feet)) => measures.push(format!("{feet}-foot")),
            Some((name, word)) if WORD_OPTIONS.contains(&name) => words.push(word.trim_matches('"').to_owned()),
            Some(_) => {}
        }
    }
    measures.append(&mut words);
    measures.join(" ")
}
