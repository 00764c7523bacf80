//! Static analysis: finds mistakes in the loaded tables before anyone rolls them.
//!
//! There are four passes over the compiled [`Program`](crate::program::Program):
//!
//! 1. [`local`] finds mistakes that show in one place, such as a reference to a missing table, and
//!    [`plain_braces`] those in braces that hold no directive.
//! 2. [`ranges`] compares the ranges of each dice table with the totals that its dice can give.
//! 3. [`call_graph`] finds rolls that may never finish, or that exceed a limit.
//! 4. [`names`] finds mistakes in the names and the [`filters`] of expressions, and in their use of an input's
//!    [`options`].
//!
//! Given a world, a fifth pass, [`world`], finds misspelt objects and attributes. Tables from another language
//! are also rolled, by [`translated`].
//!
//! The passes learn what a directive does from its [`Description`](crate::program::Description). Where they cannot be
//! sure, or their [`Budget`] runs out, they report nothing rather than risk a false alarm.

mod budget;
mod call_graph;
mod computed;
mod filters;
mod findings;
mod local;
mod names;
mod options;
mod plain_braces;
mod ranges;
mod roll_overrides;
mod totals;
mod translated;
mod variables;
mod world;

use crate::{DataWorld, Diagnostic, Library};
use budget::Budget;
use findings::Findings;

impl Library {
    /// Every mistake that can be found in the loaded tables, ordered by file and
    /// place. It covers the library's [`diagnostics`](Self::diagnostics), and is empty for sound tables.
    ///
    /// A table silences a [`Code`](crate::Code) with `"$allow": ["range-gap"]`, and a file of any format
    /// with the words `tablecast: allow range-gap`.
    ///
    /// ```
    /// use tablecast::{Code, Library};
    ///
    /// let library = Library::builder().json("hats.json", r#"{"table": ["a {table:colr} hat"]}"#).build();
    /// let findings = library.check();
    /// assert_eq!(findings[0].code(), Code::UnknownTable);
    /// assert_eq!(findings[0].help(), Some("did you mean `color`?"));
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        self.run_checks(None)
    }

    /// Like [`check`](Self::check), but it also reports the objects that `world` lacks, and the attributes that are one
    /// typo away from an attribute that it has. Other unset attributes are normal, and are not reported.
    ///
    /// ```
    /// use tablecast::{DataWorld, Library};
    ///
    /// let library = Library::builder().json("purse.json", r#"["{player.glod} coins"]"#).build();
    /// let mut world = DataWorld::new();
    /// world.set("player", "gold", 3);
    /// assert_eq!(library.check_with_world(&world)[0].help(), Some("did you mean `gold`?"));
    /// ```
    pub fn check_with_world(&self, world: &DataWorld) -> Vec<Diagnostic> {
        self.run_checks(Some(world))
    }

    /// Finds each row that says to roll on a table which is not loaded, and so cannot be
    /// [followed](crate::Options::follow).
    ///
    /// ```
    /// use tablecast::Library;
    ///
    /// let library = Library::builder().json("cart.json", r#"["hay", "Roll on the Livestock table"]"#).build();
    /// assert_eq!(library.check_instructions()[0].message(), "no table is named `Livestock`");
    /// ```
    pub fn check_instructions(&self) -> Vec<Diagnostic> {
        let program = &*self.program;
        let mut findings = Findings::empty(program);
        for id in program.used_tables() {
            let own = program.tables[id].subtables().filter(|&subtable| program.content(subtable).table == id);
            let missing = own.filter_map(|subtable| program.instructions(subtable)).flat_map(|it| &it.missing_tables);
            missing.for_each(|finding| findings.add(id, finding.clone()));
        }
        findings.finish()
    }

    fn run_checks(&self, world: Option<&DataWorld>) -> Vec<Diagnostic> {
        let program = &*self.program;
        let (mut findings, mut budget) = (Findings::new(program), Budget::new(&program.limits));
        let overrides = local::check(program, &mut budget, &mut findings);
        plain_braces::check(program, &mut Budget::new(&program.limits), &mut findings);
        ranges::check(program, &overrides, &mut budget, &mut findings);
        call_graph::check(self, &mut budget, &mut findings);
        names::check(program, world, &mut Budget::new(&program.limits), &mut findings);
        translated::check(self, &mut findings);
        if let Some(world) = world {
            world::check(program, world, &mut Budget::new(&program.limits), &mut findings);
        }
        findings.finish()
    }
}
