//! A ready-made [`World`] that stores its objects as plain data and can be read from JSON.

use std::collections::{BTreeMap, BTreeSet};

use super::{Event, World};
use crate::data::{Node, parse_json};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::{BYTES_PER_STEP, Limits};
use crate::source::Source;
use crate::value::{JsonFields, Value};

/// A [`World`] of named objects with attributes. An object's `parent` attribute names the object that contains it, and
/// its `types` attribute lists its types.
///
/// ```
/// use tablecast::{DataWorld, Library, Roller};
///
/// let mut world = DataWorld::from_json("world.json", r#"{"objects": {"cellar": {}}}"#)?;
/// world.set("rat", "parent", "cellar");
/// let mut roller = Roller::new(&Library::new(), 1);
/// assert_eq!(roller.with(&mut world).pick_child("cellar").as_deref(), Some("rat"));
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataWorld {
    /// For each type, the types that it inherits from directly.
    types: BTreeMap<String, Vec<String>>,
    objects: BTreeMap<String, BTreeMap<String, Value>>,
    /// The names of each parent's children. This index saves a pick from searching the whole world.
    contents: BTreeMap<String, BTreeSet<String>>,
}

impl DataWorld {
    /// Creates a world with no objects.
    pub fn new() -> DataWorld {
        DataWorld::default()
    }

    /// Reads a world from `{"types": {TYPE: [INHERITED, ...]}, "objects": {NAME: {ATTRIBUTE: VALUE}}}`. `file` is the
    /// file name to show in errors.
    pub fn from_json(file: &str, json: &str) -> Result<DataWorld, Error> {
        let source = Source::new(file, json);
        let root = parse_json(&source, &Limits::default())?;
        let expect =
            |is_valid: bool, what: &str, node: &Node| match is_valid {
                true => Ok(()),
                false => Err(Error::error(Code::Syntax, format!("expected {what}, found {}", node.kind()))
                    .at(&source, node.span)),
            };
        expect(root.is_map(), "a world: an object with `objects`", &root)?;
        let mut world = DataWorld::new();
        for part in root.entries().iter().filter(|part| !part.key.starts_with('$')) {
            if !matches!(&*part.key, "types" | "objects") {
                let error = Error::error(Code::Syntax, format!("a world has no {}", quote(&part.key)));
                return Err(error.at(&source, part.key_span).with_help("it has `objects` and `types`"));
            }
            expect(part.value.is_map(), "an object", &part.value)?;
            for entry in part.value.entries() {
                if part.key == "types" {
                    let inherited = entry.value.to_value();
                    world.inherit(&entry.key, inherited.iter().flat_map(type_names));
                } else {
                    expect(entry.value.is_map(), "an object of attributes", &entry.value)?;
                    world.add(&entry.key);
                    entry.value.to_fields().into_iter().for_each(|(name, value)| world.set(&entry.key, &name, value));
                }
            }
        }
        Ok(world)
    }

    /// Returns the world as JSON that [`from_json`](DataWorld::from_json) can read.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct WorldJson<'a> {
            types: &'a BTreeMap<String, Vec<String>>,
            objects: BTreeMap<&'a str, JsonFields<'a>>,
        }
        let pairs = |attributes: &BTreeMap<String, Value>| attributes.clone().into_iter().collect::<Vec<_>>();
        let fields: Vec<_> = self.objects.values().map(pairs).collect();
        let objects = self.objects().zip(fields.iter().map(|fields| JsonFields(fields))).collect();
        crate::json::to_string(&WorldJson { types: &self.types, objects })
    }

    /// Returns the objects' names, in alphabetical order.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.objects.keys().map(String::as_str)
    }

    /// Returns the names of an object's attributes.
    pub(crate) fn attribute_names(&self, object: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.objects.get(object).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// Adds an object with no attributes. Does nothing if an object of that name exists.
    pub fn add(&mut self, object: &str) {
        self.objects.entry(object.to_owned()).or_default();
    }

    /// Removes an object. The objects that it contained stay in the world.
    pub fn remove(&mut self, object: &str) {
        self.unset(object, "parent");
        self.objects.remove(object);
    }

    /// Creates the object `copy` with the attributes of `original`, replacing any object of that name. Returns false,
    /// and changes nothing, if `original` does not exist.
    pub fn copy(&mut self, original: &str, copy: &str) -> bool {
        let Some(attributes) = self.objects.get(original).cloned() else { return false };
        self.remove(copy);
        self.add(copy);
        attributes.into_iter().for_each(|(name, value)| self.set(copy, &name, value));
        true
    }

    /// Returns an object's attribute, or `None` if it is unset.
    pub fn get(&self, object: &str, attribute: &str) -> Option<&Value> {
        self.objects.get(object)?.get(attribute)
    }

    /// Sets an attribute, and adds the object if it does not exist. Setting `parent` moves the object.
    pub fn set(&mut self, object: &str, attribute: &str, value: impl Into<Value>) {
        let value = value.into();
        self.unset(object, attribute);
        if attribute == "parent" {
            self.contents.entry(value.to_string()).or_default().insert(object.to_owned());
        }
        self.objects.entry(object.to_owned()).or_default().insert(attribute.to_owned(), value);
    }

    /// Removes an attribute.
    pub fn unset(&mut self, object: &str, attribute: &str) {
        let old = self.objects.get_mut(object).and_then(|attributes| attributes.remove(attribute));
        if let Some(parent) = old.filter(|_| attribute == "parent").map(|parent| parent.to_string()) {
            self.contents.get_mut(&parent).map(|contents| contents.remove(object));
            if self.contents.get(&parent).is_some_and(BTreeSet::is_empty) {
                self.contents.remove(&parent);
            }
        }
    }

    /// Returns a view of this world that passes rows' events to `handler`, which may change the world.
    ///
    /// ```
    /// use tablecast::{DataWorld, Library, Roller, Row, Table};
    ///
    /// let jumps = Table::new("jumps").row(Row::new("A gold bar lands in the {bar.parent}.").event("drop"));
    /// let mut roller = Roller::new(&Library::builder().table(jumps).build(), 1);
    /// let mut world = DataWorld::new();
    /// let mut handled = world.on_event(|world, _event| Ok(world.set("bar", "parent", "hall")));
    /// assert_eq!(roller.with(&mut handled).roll("jumps")?.text(), "A gold bar lands in the hall.");
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn on_event(&mut self, handler: impl FnMut(&mut DataWorld, &mut Event<'_>) -> Result<(), Error>) -> impl World {
        WithEventHandler { world: self, handler }
    }

    /// Sets the types that the type `kind` inherits from.
    pub fn inherit(&mut self, kind: &str, from: impl IntoIterator<Item = impl Into<String>>) {
        self.types.insert(kind.to_owned(), from.into_iter().map(Into::into).collect());
    }
}

/// Reads a value that is either one type name or a list of them.
fn type_names(value: &Value) -> impl Iterator<Item = &str> {
    let items = if let Value::List(items) = value { &items[..] } else { std::slice::from_ref(value) };
    items.iter().filter_map(Value::as_str)
}

impl World for DataWorld {
    fn has(&self, object: &str) -> bool {
        self.objects.contains_key(object)
    }

    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        self.get(object, name).cloned()
    }

    fn contents(&self, object: &str) -> Vec<String> {
        self.contents.get(object).into_iter().flatten().cloned().collect()
    }

    fn is_a(&self, object: &str, kind: &str) -> bool {
        self.search_types(object, kind).0
    }

    fn search_types(&self, object: &str, kind: &str) -> (bool, u64) {
        let own_types = self.get(object, "types");
        let mut pending: Vec<&str> = own_types.into_iter().flat_map(type_names).collect();
        let (mut seen, mut steps) = (BTreeSet::new(), own_types.map_or(0, Value::size) / BYTES_PER_STEP);
        while let Some(next) = pending.pop() {
            steps += 1 + next.len() / BYTES_PER_STEP;
            if next == kind {
                return (true, (steps + pending.len()) as u64);
            }
            if seen.insert(next) {
                pending.extend(self.types.get(next).into_iter().flatten().map(String::as_str));
            }
        }
        (false, steps as u64)
    }
}

/// What [`DataWorld::on_event`] returns.
struct WithEventHandler<'a, H> {
    world: &'a mut DataWorld,
    handler: H,
}

impl<H: FnMut(&mut DataWorld, &mut Event<'_>) -> Result<(), Error>> World for WithEventHandler<'_, H> {
    fn has(&self, object: &str) -> bool {
        self.world.has(object)
    }

    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        self.world.attribute(object, name)
    }

    fn contents(&self, object: &str) -> Vec<String> {
        self.world.contents(object)
    }

    fn is_a(&self, object: &str, kind: &str) -> bool {
        self.world.is_a(object, kind)
    }

    fn search_types(&self, object: &str, kind: &str) -> (bool, u64) {
        self.world.search_types(object, kind)
    }

    fn event(&mut self, event: &mut Event<'_>) -> Result<(), Error> {
        (self.handler)(self.world, event)
    }
}
