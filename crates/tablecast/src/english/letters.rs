//! Predicates that classify letters and words.

pub const APOSTROPHES: [char; 2] = ['\'', '’'];

/// Whether a lower-case letter of the Latin, Greek or Cyrillic script is a vowel. `y` is left to the caller.
pub fn is_vowel(letter: char) -> bool {
    const BEYOND_ASCII: &str = "àáâãäåæāăąǎèéêëēĕėęěəìíîïĩīĭįıǐòóôõöøōŏőœơǒǫùúûüũūŭůűųưǔýÿ\
                                αάεέηήιίϊΐοόυύϋΰωώаеёиоуыэюяіїє";
    match letter {
        'a' | 'e' | 'i' | 'o' | 'u' | 'ạ'..='ỹ' => true,
        _ => !letter.is_ascii() && BEYOND_ASCII.contains(letter),
    }
}

pub fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}')
}

/// Whether a character is a combining mark: an accent that is encoded after its letter.
pub fn is_combining_mark(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36F}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}')
}

/// Calls `read` with the word in lower case. For a short ASCII word, this does not allocate.
pub fn with_lower<T>(word: &str, read: impl FnOnce(&str) -> T) -> T {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return read(word);
    }
    let mut buffer = [0; 256];
    let Some(bytes) = buffer.get_mut(..word.len()).filter(|_| word.is_ascii()) else {
        return read(&word.to_lowercase());
    };
    bytes.copy_from_slice(word.as_bytes());
    bytes.make_ascii_lowercase();
    read(str::from_utf8(bytes).unwrap_or(word))
}

pub fn is_capitals(word: &str) -> bool {
    !word.chars().any(char::is_lowercase) && word.chars().any(char::is_uppercase)
}

/// Whether a word is said letter by letter, as `NPC` is and `ORC` is not.
pub fn is_spelt_out(word: &str) -> bool {
    #[rustfmt::skip]
    const INITIALISMS: &[&str] = &[
        "AC", "AI", "AOE", "CEO", "EMP", "EU", "FAQ", "HUD", "ID", "IOU", "LED", "MIA", "RAF", "SAS", "SOS", "SUV",
        "UAV", "UFO", "UI", "UK", "UN", "URL", "US", "USB", "USS", "UV", "VIP",
    ];
    const SAID_WITHOUT_VOWELS: &[&str] = &["mr", "mrs", "ms", "st", "sgt", "lt", "mt", "hmm", "shh", "ft", "lb"];
    #[rustfmt::skip]
    const INITIAL_CLUSTERS: &[&str] = &[
        "bl", "br", "ch", "chr", "cl", "cr", "dj", "dr", "dw", "fj", "fl", "fr", "gh", "gl", "gn", "gr", "kh", "kn",
        "kr", "ll", "ph", "pl", "pr", "ps", "rh", "sc", "sch", "scr", "sh", "shr", "sk", "sl", "sm", "sn", "sp", "sph",
        "spl", "spr", "sq", "st", "str", "sw", "th", "thr", "tr", "ts", "tw", "wh", "wr",
    ];
    if word.len() > 5 || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    with_lower(word, |small| match small.find(['a', 'e', 'i', 'o', 'u', 'y']) {
        _ if small.len() == 1 => true,
        None => !SAID_WITHOUT_VOWELS.contains(&small),
        Some(_) if !is_capitals(word) => false,
        Some(vowel) => INITIALISMS.contains(&word) || (vowel > 1 && !INITIAL_CLUSTERS.contains(&&small[..vowel])),
    })
}

pub fn starts_with_any(word: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| word.starts_with(start))
}

pub fn ends_with_any(word: &str, ends: &[&str]) -> bool {
    ends.iter().any(|end| word.ends_with(end))
}

/// Whether a word in lower case ends like `harpy` and `soliloquy`, and not like `key`.
pub fn ends_in_consonant_y(word: &str) -> bool {
    word.strip_suffix('y').is_some_and(|stem| stem.ends_with("qu") || stem.ends_with(|last| !is_vowel(last)))
}
