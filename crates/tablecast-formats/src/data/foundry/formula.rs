//! Foundry's dice formulas in our notation. What has no counterpart is left for the dice to refuse.

/// Foundry's modifiers and ours, each before any that it starts with.
const MODIFIERS: &[(&str, &str)] = &[
    ("rr", "r"),
    ("r", "ro"),
    ("kh", "kh"),
    ("kl", "kl"),
    ("k", "kh"),
    ("dh", "dh"),
    ("dl", "dl"),
    ("d", "dl"),
    ("cs", ""),
    ("x", "!"),
];

pub fn to_dice(formula: &str) -> String {
    let bare = without_notes(formula).to_lowercase();
    let (mut dice, mut rest) = (String::new(), bare.trim());
    while let Some(c) = rest.chars().next() {
        rest = match c {
            'd' => die(&rest[1..], &mut dice),
            '@' => {
                dice.push('0');
                rest[1..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '.' || c == '_')
            }
            _ if c.is_ascii_alphabetic() => {
                let (word, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
                dice.push_str(word);
                after
            }
            _ => {
                dice.push(c);
                &rest[c.len_utf8()..]
            }
        };
    }
    rounded(&dice).unwrap_or(dice)
}

/// Drops `[fire]` and `# damage`.
fn without_notes(formula: &str) -> String {
    let mut parts = formula.split('#').next().unwrap_or_default().split('[');
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after))).collect()
}

/// Writes the die whose `d` came just before `text`, and returns what follows it.
fn die<'t>(text: &'t str, dice: &mut String) -> &'t str {
    let (faces, mut rest) = split_number(text);
    // Foundry's d66 has 66 faces.
    if matches!(faces, "66" | "666") && !dice.ends_with(|c: char| c.is_ascii_digit()) {
        dice.push('1');
    }
    dice.extend(["d", faces]);
    while let Some((theirs, ours)) = MODIFIERS.iter().find(|(theirs, _)| rest.starts_with(theirs)) {
        let (number, after) = split_number(&rest[theirs.len()..]);
        let compares = after.starts_with(['<', '>', '=']) && number.is_empty();
        match *theirs {
            "x" if number == faces => dice.push('!'),
            "x" if !number.is_empty() => dice.extend(["!=", number]),
            "cs" if !compares => dice.extend(["=", if number.is_empty() { faces } else { number }]),
            "r" | "rr" if number.is_empty() && !compares => dice.extend([ours, "1"]),
            _ => dice.extend([ours, number]),
        }
        rest = after;
    }
    rest
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// `floor(1d6/2)`, `ceil(1d6/2)` and `round(1d6/2)`, where that is the whole formula.
fn rounded(dice: &str) -> Option<String> {
    let (function, inside) = dice.strip_suffix(')')?.split_once('(')?;
    let (top, divisor) = inside.rsplit_once('/')?;
    let (top, divisor) = (top.trim(), divisor.trim().parse::<u32>().ok()?.checked_sub(1)? + 1);
    let bare = top.strip_prefix('(').and_then(|top| top.strip_suffix(')'));
    let is_one_term = bare.map_or(!top.contains(['+', '-', '(', ')']), |inner| !inner.contains(['(', ')']));
    match function {
        _ if !is_one_term => None,
        "floor" => Some(format!("{top}//{divisor}")),
        "ceil" => Some(format!("({top}+{})//{divisor}", divisor - 1)),
        "round" => Some(format!("{top}/{divisor}")),
        _ => None,
    }
}
