//! Values as JSON.

use tablecast::{Code, Value};

#[test]
fn json_round_trips_with_its_order_and_whole_numbers() {
    let json = r#"{"z":[1,0.1,-2.5,true],"a":{"text":"é\n"}}"#;
    assert_eq!(Value::from_json(json).unwrap().to_json(), json);
}

#[test]
fn control_characters_are_escaped() {
    assert_eq!(Value::from("\u{1b}\u{7f}\u{9b}").to_json(), r#""\u001b\u007f\u009b""#);
}

#[test]
fn null_and_invalid_json_are_errors() {
    for json in ["null", "[1, null]", r#"{"a": null}"#, "", "1 2", "[", &"[".repeat(100_000)] {
        assert_eq!(Value::from_json(json).unwrap_err().code(), Code::Syntax, "{json:.20}");
    }
}
