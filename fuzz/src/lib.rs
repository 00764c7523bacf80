//! The invariants that the fuzz targets check. Each function panics if its invariant is broken.

pub mod inspecting;
pub mod reading;
pub mod rolling;

use tablecast::{Diagnostic, Limits};

/// Returns limits so low that every run is quick. A timeout therefore reveals work that no limit counts.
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

/// Asserts that the text is valid JSON on one line, with no control characters.
pub fn assert_safe_json(json: &str) {
    assert!(!json.contains(char::is_control), "{json:?}");
    serde_json::from_str::<serde_json::Value>(json).expect(json);
}

pub fn assert_renders(diagnostic: &Diagnostic) {
    assert!(!diagnostic.to_string().is_empty());
    assert_safe_json(&diagnostic.to_json());
    if let Some((line, underlined)) = diagnostic.excerpt() {
        assert!(line.get(underlined).is_some());
    }
}

/// Like `Result::ok`, but first asserts that an error can be rendered.
pub fn ok_or_render<T>(result: Result<T, Diagnostic>) -> Option<T> {
    result.inspect_err(assert_renders).ok()
}
