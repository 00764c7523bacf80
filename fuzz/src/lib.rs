//! What must hold for any input. Each function panics where it does not.

pub mod looking;
pub mod reading;
pub mod rolling;

use tablecast::{Diagnostic, Limits};

/// Limits so low that every run is quick. A run that times out did work that no limit counts.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.depth = 40;
    limits.steps = 2000;
    limits.result_size = 1 << 16;
    limits.dice = 500;
    limits.file_size = 1 << 20;
    limits.odds_work = 200_000;
    limits
}

/// Our JSON is one line that any parser reads, and that is safe to print.
pub fn is_sound_json(json: &str) {
    assert!(!json.contains(char::is_control), "{json:?}");
    serde_json::from_str::<serde_json::Value>(json).expect(json);
}

pub fn renders(diagnostic: &Diagnostic) {
    assert!(!diagnostic.to_string().is_empty());
    is_sound_json(&diagnostic.to_json());
    if let Some((line, underlined)) = diagnostic.excerpt() {
        assert!(line.get(underlined).is_some());
    }
}

/// The value, or nothing once the error has been rendered.
pub fn or_rendered<T>(result: Result<T, Diagnostic>) -> Option<T> {
    result.inspect_err(renders).ok()
}
