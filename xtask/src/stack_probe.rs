//! The WebAssembly function with which the npm package finds out whether JavaScript's stack has room for a call.
//!
//! `probeStack(frames)` recurses through that many large frames, and so throws if they do not fit. A frame is reserved
//! without being written to, which makes this far quicker than any probe in JavaScript. It is written in WebAssembly's
//! text format and added after optimizing, because a compiler would shrink the frame.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::npm::npm;
use crate::tools::run;

/// This must match `FRAME_BYTES` in `bindings/js/src/stack.ts`.
const FRAME_BYTES: usize = 8 << 10;

/// Adds the function to a module's exports. `package` is the folder that has Binaryen installed.
pub fn add(package: &Path, module: &Path) -> Result<()> {
    let probe = module.with_file_name("probe.wat");
    fs::write(&probe, source())?;
    let mut merge = npm(package);
    merge.args(["exec", "--", "wasm-merge"]).arg(module).arg("engine").arg(&probe).arg("probe").arg("-o").arg(module);
    run(&mut merge)?;
    Ok(fs::remove_file(probe)?)
}

/// The branch for a negative count never runs. It holds many numbers across calls, so the frame needs a slot for each.
fn source() -> String {
    let slots = FRAME_BYTES / size_of::<i64>();
    let (hold, combine) = ("i32.const 0 call $probe ".repeat(slots), "i64.rotl ".repeat(slots - 1));
    format!(
        r#"(module
          (func $probe (param $frames i32) (result i64)
            (if (i32.lt_s (local.get $frames) (i32.const 0)) (then {hold} {combine} return))
            (if (i32.le_s (local.get $frames) (i32.const 1)) (then (return (i64.const 0))))
            (i64.rotl (i64.const 1) (call $probe (i32.sub (local.get $frames) (i32.const 1)))))
          (func (export "probeStack") (param i32) (drop (call $probe (local.get 0)))))"#
    )
}
