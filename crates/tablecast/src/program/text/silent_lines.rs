//! Lets a generator set its values on lines of their own, without leaving gaps in the result.
//!
//! It applies only to a line that has `let`, `store` or `ask`, because what older texts give must not change.

use super::{Action, Part};

/// Removes the spaces after the silent directives that start a line, and the whole line if it has nothing else.
/// `is_whole_text` is false for a directive's argument, which starts and ends in the middle of a line.
pub fn close_gaps(parts: Vec<Part>, is_whole_text: bool) -> Vec<Part> {
    let mut lines = lines(parts);
    let last = lines.len() - 1;
    for at in usize::from(!is_whole_text)..=last {
        let line = &mut lines[at];
        let silent = line.iter().take_while(|part| is_silent(part)).count();
        if !line[..silent].iter().any(sets_value) {
            continue;
        }
        let is_all_silent = silent == line.len() && (at < last || is_whole_text);
        // A line that prints something keeps its indentation.
        let first = if is_all_silent { 0 } else { line.iter().position(is_directive).unwrap_or(0) };
        for part in line.iter_mut().take(silent + 1).skip(first) {
            edit_literal(part, str::trim_start);
        }
        if is_all_silent && at == last {
            let printed = lines.iter_mut().flatten().rfind(|part| matches!(part, Part::Literal(it) if !it.is_empty()));
            printed.into_iter().for_each(|part| edit_literal(part, without_line_end));
        }
    }
    lines.into_iter().flatten().collect()
}

pub fn sets_value(part: &Part) -> bool {
    matches!(part, Part::Directive(it) if matches!(it.action, Action::Let { .. } | Action::Store { .. } | Action::Ask { .. }))
}

fn is_directive(part: &Part) -> bool {
    matches!(part, Part::Directive(_))
}

fn is_silent(part: &Part) -> bool {
    use Action::{Pop, Push, PutBack, Quiet, Row, Set};
    match part {
        Part::Literal(text) => text.trim().is_empty(),
        Part::Directive(it) => {
            sets_value(part)
                || matches!(it.action, Set { .. } | Row { .. } | Push { .. } | Pop(_) | Quiet(_) | PutBack(..))
        }
    }
}

/// Each line but the last ends with its line end.
fn lines(parts: Vec<Part>) -> Vec<Vec<Part>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for part in parts {
        let Part::Literal(text) = part else {
            line.push(part);
            continue;
        };
        for piece in text.split_inclusive('\n') {
            line.push(Part::Literal(piece.into()));
            lines.extend(piece.ends_with('\n').then(|| std::mem::take(&mut line)));
        }
    }
    lines.push(line);
    lines
}

fn edit_literal(part: &mut Part, edit: fn(&str) -> &str) {
    if let Part::Literal(text) = part {
        *text = edit(text).into();
    }
}

fn without_line_end(text: &str) -> &str {
    text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text)
}
