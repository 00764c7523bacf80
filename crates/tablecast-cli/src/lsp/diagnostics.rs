//! Sends `check`'s findings to the editor.

use std::collections::BTreeMap;

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Range, Url};
use tablecast::Severity;
use tablecast_editor::Finding;

use super::workspace::Workspace;
use crate::output::printable;

/// An editor slows down under more marks than this, and nobody reads them.
const MAX_PER_FILE: usize = 500;

/// What the editor is showing, for each file that has findings.
#[derive(Default)]
pub struct Published(BTreeMap<Url, Vec<Diagnostic>>);

impl Published {
    /// Checks what has changed, and returns a message for each file whose findings are no longer the same.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        workspace.refresh();
        let earlier = std::mem::replace(&mut self.0, current(workspace));
        // These go first, because the editor may know the same file under a new spelling of its URL.
        let cleared = earlier.keys().filter(|url| !self.0.contains_key(url)).map(|url| (url, Vec::new()));
        let changed = self.0.iter().filter(|&(url, now)| earlier.get(url) != Some(now));
        let messages = cleared.chain(changed.map(|(url, now)| (url, now.clone())));
        messages.map(|(url, diagnostics)| PublishDiagnosticsParams::new(url.clone(), diagnostics, None)).collect()
    }
}

fn current(workspace: &Workspace) -> BTreeMap<Url, Vec<Diagnostic>> {
    let mut by_url = BTreeMap::new();
    for project in workspace.projects() {
        let of_file = |findings: &[Finding]| {
            let file = project.file_named(findings[0].location.file())?;
            workspace.project_of(&file.real_path).filter(|owner| std::ptr::eq(*owner, project))?;
            let locations: Vec<_> = findings.iter().take(MAX_PER_FILE).map(|finding| &finding.location).collect();
            let (url, ranges) = file.locate(&locations, workspace.open_files())?;
            Some((url, findings.iter().zip(ranges).map(|(it, range)| diagnostic(&it.diagnostic, range)).collect()))
        };
        by_url.extend(project.findings().chunk_by(|a, b| a.location.file() == b.location.file()).filter_map(of_file));
    }
    by_url
}

fn diagnostic(finding: &tablecast::Diagnostic, range: Range) -> Diagnostic {
    let help = finding.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let is_error = finding.severity() == Severity::Error;
    Diagnostic {
        range,
        severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(finding.code().name().to_owned())),
        source: Some("tablecast".to_owned()),
        message: printable(&format!("{}{help}", finding.message())).into_owned(),
        ..Diagnostic::default()
    }
}
