//! Reads `Prompt: LABEL {A|B} DEFAULT`.

#[derive(Debug)]
pub struct Prompt {
    /// It is empty if the line has none.
    pub label: String,
    /// The default comes first. With no other, any answer is allowed.
    pub options: Vec<String>,
}

impl Prompt {
    pub fn read(typed: &str) -> Prompt {
        let in_braces = || {
            let (label, rest) = typed.split_once('{')?;
            let (options, default) = rest.split_once('}').unwrap_or((rest, ""));
            Some((label, options, default))
        };
        let in_round_brackets = || {
            let (label, rest) = typed.rsplit_once('(')?;
            let (options, default) = rest.split_once(')')?;
            (options.contains('|') || options.trim().is_empty()).then_some((label, options, default))
        };
        let (label, listed, default) = in_braces().or_else(in_round_brackets).unwrap_or((typed, "", ""));
        let (listed, default) = (listed.trim(), default.trim());
        let mut options: Vec<_> = listed.split('|').map(str::trim).filter(|option| !option.is_empty()).collect();
        match options.iter().position(|option| option.to_lowercase() == default.to_lowercase()) {
            Some(at) => options[..=at].rotate_right(1),
            None if options.len() < 2 && !default.is_empty() => options = vec![default],
            None => {}
        }
        // An empty first option stands for "no choice", which the generator may test for.
        options.extend((listed.starts_with('|') && options.len() > 1).then_some(""));
        // An input's name can have no dots, and `--set` cuts at the first `=`.
        let label = crate::words::one_line(&label.replace('.', "").replace('=', " "));
        let label = label.trim_end_matches([':', ' ']).to_owned();
        Prompt { label, options: options.into_iter().map(str::to_owned).collect() }
    }
}
