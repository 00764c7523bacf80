//! The message for a misspelt option, which is the same in every language.

use tablecast::internal::quote;
use tablecast::internal::spelling::nearest;

/// Says that `name` is not one of the `known` names of a `kind`, such as "option". It suggests the nearest of them, or
/// lists them all if none is near.
pub fn unknown_name(kind: &str, name: &str, known: &[impl AsRef<str>]) -> String {
    let known = known.iter().map(AsRef::as_ref);
    let help = match nearest(name, known.clone()) {
        Some(nearest) => format!("did you mean {}?", quote(nearest)),
        None => format!("the {kind}s here are {}", known.map(quote).collect::<Vec<_>>().join(", ")),
    };
    format!("there is no {kind} named {} ({help})", quote(name))
}
