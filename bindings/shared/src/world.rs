//! A data world that the host can change at any time, also in the middle of a roll.

use std::sync::{Arc, Mutex};

use tablecast::{DataWorld, Value};

use crate::{Failure, Response, json, json_or_null, lock, parse, value};

#[derive(Clone, Default)]
pub struct World(pub(crate) Arc<Mutex<DataWorld>>);

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Data(()),
    Has(String),
    Contents(String),
    Get(String, String),
    Set(String, String, Option<serde_json::Value>),
    Add(String),
    Remove(String),
    Copy(String, String),
    Inherit(String, Vec<String>),
}

impl World {
    pub fn new(data: &str) -> Result<World, Failure> {
        Ok(World(Arc::new(Mutex::new(DataWorld::from_json("<world>", data)?))))
    }

    pub fn call(&self, request: &str) -> Response {
        use tablecast::World;
        let mut world = lock(&self.0);
        match parse(request)? {
            Request::Data(()) => return Ok(world.to_json()),
            Request::Has(object) => return Ok(json(world.has(&object))),
            Request::Contents(object) => return Ok(json(world.contents(&object))),
            Request::Get(object, attribute) => {
                return Ok(json_or_null(world.get(&object, &attribute).map(Value::to_json)));
            }
            Request::Copy(original, copy) => return Ok(json(world.copy(&original, &copy))),
            Request::Set(object, attribute, Some(data)) => world.set(&object, &attribute, value(data)?),
            Request::Set(object, attribute, None) => world.unset(&object, &attribute),
            Request::Add(object) => world.add(&object),
            Request::Remove(object) => world.remove(&object),
            Request::Inherit(kind, from) => world.inherit(&kind, from),
        }
        Ok(json(()))
    }
}
