//! A world that the host answers for, from the game's own objects.

use std::cell::OnceCell;
use std::sync::Arc;

use tablecast::{Error, Value};

use crate::{Callback, Draws, Host};

/// It lasts for one call. After a failure it asks the host nothing more, and the call fails when it ends.
pub struct LiveWorld {
    host: Arc<dyn Host>,
    failure: OnceCell<Error>,
}

impl LiveWorld {
    pub fn new(host: Arc<dyn Host>) -> LiveWorld {
        LiveWorld { host, failure: OnceCell::new() }
    }

    fn ask(&self, question: &Callback) -> Option<Value> {
        self.failure.get().is_none().then(|| question.run(&*self.host, Draws::default()))?.unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            None
        })
    }
}

impl tablecast::World for LiveWorld {
    fn has(&self, object: &str) -> bool {
        self.ask(&Callback::Has { object }).is_some_and(|answer| answer.is_true())
    }

    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        self.ask(&Callback::Attribute { object, name })
    }

    fn contents(&self, object: &str) -> Vec<String> {
        let question = Callback::Contents { object };
        let names = match self.ask(&question) {
            None => Some(Vec::new()),
            Some(Value::List(items)) => items.iter().map(|item| item.as_str().map(str::to_owned)).collect(),
            Some(_) => None,
        };
        names.unwrap_or_else(|| {
            self.failure.get_or_init(|| question.failed("the answer must be a list of objects' names"));
            Vec::new()
        })
    }

    fn is_a(&self, object: &str, kind: &str) -> bool {
        self.ask(&Callback::IsA { object, name: kind }).is_some_and(|answer| answer.is_true())
    }

    fn check_answers(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
