//! Measures how large a YAML document would be with its aliases expanded, before anything is copied. This is the
//! guard against the "billion laughs" attack.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use saphyr_parser::Event;
use tablecast::internal::{Diagnose, Limit, Source, Span};
use tablecast::{Error, Limits};

use super::events::Events;
use crate::text_cost::text_cost;

/// The memory that a copied value takes in addition to its text. Counting it makes the size limit bound memory too.
const BYTES_PER_VALUE: usize = 128;

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: usize,
    depth: usize,
}

/// Returns the anchors that some alias refers to, or an error if expanding the aliases would exceed a limit.
pub fn used_anchors(source: &Arc<Source>, limits: &Limits) -> Result<HashSet<usize>, Error> {
    let mut used = HashSet::new();
    let too_large = |span| Limit::FileSize.exceeded(limits).at(source, span);
    let mut bytes_left = limits.file_size.checked_sub(source.text.len()).ok_or_else(|| too_large(Span::default()))?;
    if !(source.text.contains('&') && source.text.contains('*')) {
        return Ok(used);
    }
    let (mut events, mut anchors) = (Events::new(source), HashMap::new());
    // The lists and maps that have started and not yet ended, each with its anchor (0 for none).
    let mut open: Vec<(usize, Size)> = Vec::new();
    loop {
        let (event, span) = events.next()?;
        let (anchor, size) = match event {
            Event::StreamEnd => return Ok(used),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, Size { bytes: BYTES_PER_VALUE, depth: 1 }));
                (0, Size::default())
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default(),
            Event::Scalar(text, _, anchor, _) => (anchor, Size { bytes: BYTES_PER_VALUE + text_cost(&text), depth: 0 }),
            Event::Alias(anchor) => {
                let size: Size = anchors.get(&anchor).copied().unwrap_or_default();
                let too_many = || too_large(span).with_help("each alias counts as a copy of what it names");
                bytes_left = bytes_left.checked_sub(size.bytes).ok_or_else(too_many)?;
                used.insert(anchor);
                (0, size)
            }
            _ => continue,
        };
        if open.len() + size.depth >= limits.depth as usize {
            return Err(Limit::Depth.exceeded(limits).at(source, span));
        }
        if anchor != 0 {
            anchors.insert(anchor, size);
        }
        if let Some((_, parent)) = open.last_mut() {
            parent.bytes = parent.bytes.saturating_add(size.bytes);
            parent.depth = parent.depth.max(size.depth + 1);
        }
    }
}
