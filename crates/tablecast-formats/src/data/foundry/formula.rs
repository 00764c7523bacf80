//! Translates Foundry's dice formulas into Tablecast's dice notation.
//!
//! Anything that has no equivalent is passed through unchanged, so that the dice parser reports it.

/// Foundry's dice modifiers, each with ours. The first match wins, so `rr` must come before `r`.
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

/// Returns the formula in our notation. A reference to a character's data, such as `@level`, becomes 0.
pub fn to_dice(formula: &str) -> String {
    let bare = without_flavour_text(formula).to_lowercase();
    let (mut dice, mut rest) = (String::new(), bare.trim());
    while let Some(c) = rest.chars().next() {
        rest = match c {
            'd' => translate_die(&rest[1..], &mut dice),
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
    translate_rounding(&dice).unwrap_or(dice)
}

/// Removes a formula's flavour text, such as `[fire]` and `# damage`.
fn without_flavour_text(formula: &str) -> String {
    let mut parts = formula.split('#').next().unwrap_or_default().split('[');
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after))).collect()
}

/// Translates the faces and modifiers that follow a `d`, appends the die to `dice`, and returns the rest of `text`.
fn translate_die<'t>(text: &'t str, dice: &mut String) -> &'t str {
    let (faces, mut rest) = split_number(text);
    // Foundry's `d66` has 66 faces. Ours is two d6 read as digits, unless it has a count before it.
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

/// Translates `floor(1d6/2)`, `ceil(1d6/2)` or `round(1d6/2)`, if the call is the whole formula.
fn translate_rounding(dice: &str) -> Option<String> {
    let (function, inside) = dice.strip_suffix(')')?.split_once('(')?;
    let (dividend, divisor) = inside.rsplit_once('/')?;
    let (dividend, divisor) = (dividend.trim(), divisor.trim().parse::<u32>().ok()?.checked_sub(1)? + 1);
    let bare = dividend.strip_prefix('(').and_then(|dividend| dividend.strip_suffix(')'));
    let is_one_term = bare.map_or(!dividend.contains(['+', '-', '(', ')']), |inner| !inner.contains(['(', ')']));
    match function {
        _ if !is_one_term => None,
        "floor" => Some(format!("{dividend}//{divisor}")),
        "ceil" => Some(format!("({dividend}+{})//{divisor}", divisor - 1)),
        "round" => Some(format!("{dividend}/{divisor}")),
        _ => None,
    }
}
