//! The engine as a Python extension module. A failure is raised as `Failure`, with its JSON.

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use pyo3::prelude::*;
    use pyo3::types::PyString;
    use tablecast_bindings as shared;

    #[pymodule_export]
    use super::Failure;
    use super::{raise, run_in_host};

    #[pyfunction]
    fn is_table_file(name: &str) -> bool {
        shared::is_table_file(name)
    }

    #[pyfunction]
    fn unknown_name(kind: &str, name: &str, known: Vec<String>) -> String {
        shared::unknown_name(kind, name, &known)
    }

    #[pyclass(frozen)]
    pub struct Draws(pub shared::Draws);

    #[pymethods]
    impl Draws {
        fn draw(&self, request: &str) -> PyResult<String> {
            raise(self.0.draw(request))
        }
    }

    #[pyclass]
    struct Files(shared::Files);

    #[pymethods]
    impl Files {
        #[new]
        fn new(limits: &str) -> PyResult<Files> {
            raise(shared::Files::new(limits)).map(Files)
        }

        fn accept_size(&mut self, name: &str, size: u64, required: bool) -> PyResult<bool> {
            raise(self.0.accept_size(name, size, required))
        }

        fn add(&mut self, py: Python, name: &str, content: &[u8], required: bool) -> PyResult<()> {
            raise(py.detach(|| self.0.add(name, content, required)))
        }

        fn add_from_folder(&mut self, py: Python, name: &str, content: &[u8]) -> bool {
            py.detach(|| self.0.add_from_folder(name, content))
        }

        fn add_ignore_file(&mut self, path: &str, content: &[u8]) {
            self.0.add_ignore_file(path, content);
        }

        fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
            self.0.is_ignored(path, is_folder)
        }

        fn add_unreadable(&mut self, name: &str, cause: &str, required: bool) -> PyResult<()> {
            raise(self.0.add_unreadable(name, cause, required))
        }

        fn build(&mut self, py: Python, tokens: Vec<String>) -> Library {
            Library(py.detach(|| self.0.build(tokens, run_in_host)))
        }

        fn convert(&mut self, py: Python, format: &str) -> PyResult<String> {
            raise(py.detach(|| self.0.convert(format)))
        }
    }

    #[pyclass(frozen)]
    struct Library(shared::Library);

    #[pymethods]
    impl Library {
        fn call(&self, py: Python, request: &str) -> PyResult<String> {
            raise(py.detach(|| self.0.call(request)))
        }
    }

    #[pyclass(frozen)]
    struct World(shared::World);

    #[pymethods]
    impl World {
        #[new]
        fn new(data: &str) -> PyResult<World> {
            raise(shared::World::new(data)).map(World)
        }

        fn call(&self, request: &str) -> PyResult<String> {
            raise(self.0.call(request))
        }
    }

    /// A result that Python has not converted yet. It needs nothing from its roller.
    #[pyclass(frozen)]
    struct Rolled(shared::Outcome);

    #[pymethods]
    impl Rolled {
        fn to_json(&self) -> String {
            self.0.to_json()
        }
    }

    #[pyclass(frozen)]
    struct Roller(shared::Roller);

    #[pymethods]
    impl Roller {
        #[new]
        fn new(library: &Library, seed: &str) -> Roller {
            Roller(shared::Roller::new(&library.0, seed))
        }

        fn set_library(&self, library: &Library) -> PyResult<()> {
            raise(self.0.set_library(&library.0))
        }

        fn set_world(&self, world: &World) -> PyResult<()> {
            raise(self.0.set_world(&world.0))
        }

        /// Returns the text, the total and the whole result.
        fn roll<'py>(
            &self,
            py: Python<'py>,
            input: &str,
            flags: u32,
            this: Option<&str>,
            vars: Option<&str>,
        ) -> PyResult<(Bound<'py, PyString>, Option<i64>, Rolled)> {
            let outcome = raise(self.0.roll(input, flags, this, vars))?;
            Ok((PyString::new(py, outcome.text()), outcome.total(), Rolled(outcome)))
        }

        fn draw(&self, request: &str) -> PyResult<String> {
            raise(self.0.draw(request))
        }

        fn call(
            &self,
            py: Python,
            request: &str,
            flags: u32,
            this: Option<&str>,
            vars: Option<&str>,
        ) -> PyResult<String> {
            raise(py.detach(|| self.0.call(request, flags, this, vars)))
        }
    }
}

pyo3::create_exception!(_engine, Failure, pyo3::exceptions::PyException);

fn raise<T>(result: Result<T, tablecast_bindings::Failure>) -> PyResult<T> {
    result.map_err(|failure| Failure::new_err(failure.to_json()))
}

fn run_in_host(callback: &str, draws: tablecast_bindings::Draws) -> Option<String> {
    Python::attach(|py| {
        let callbacks = py.import("tablecast._callbacks").ok()?;
        let result = callbacks.call_method1("run_callback", (callback, _engine::Draws(draws)));
        let text = result.and_then(|text| text.extract());
        text.map_err(|exception| callbacks.call_method1("store_exception", (exception.into_value(py),))).ok()
    })
}
