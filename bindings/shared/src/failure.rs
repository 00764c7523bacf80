//! The ways in which a request can fail.

use tablecast::Error;

use crate::json;

#[derive(Debug)]
pub enum Failure {
    /// An error from the engine. It becomes a `TablecastError`.
    Engine(Error),
    /// An argument of the wrong kind. It becomes a `TypeError`.
    Argument(String),
}

impl Failure {
    pub fn to_json(&self) -> String {
        match self {
            Failure::Engine(error) => format!(r#"{{"text":{},"error":{}}}"#, json(error.to_string()), error.to_json()),
            Failure::Argument(cause) => format!(r#"{{"text":{}}}"#, json(cause)),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Engine(error)
    }
}
