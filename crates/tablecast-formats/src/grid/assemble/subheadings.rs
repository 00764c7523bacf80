//! Tables that share one header, and are set apart by a subheading each.

use tablecast::Limits;
use tablecast::internal::model::Written;

use super::draft::Draft;
use super::titles::is_short_name;
use crate::grid::recognise::find_dice;

/// Gives the first table its subheading, which was read as a note, and the others the dice of the header.
///
/// ```text
/// 2d2     | Beast
/// Level 1 |
/// 2-4     | rats
/// Level 2 |
/// 2-4     | orcs
/// ```
pub fn share_header(drafts: &mut [Draft], limits: &Limits) {
    let [first, others @ ..] = drafts else { return };
    let has_only_subheading = |draft: &Draft| draft.title.is_some() && find_dice(&draft.dice_header).is_none();
    if others.is_empty() || first.dice.is_none() || !others.iter().all(has_only_subheading) {
        return;
    }
    if matches!(&first.notes[..], [note] if is_short_name(note)) {
        first.subheading = first.notes.pop();
    }
    for other in others.iter_mut().filter(|other| other.dice.is_none() && first.subheading.is_some()) {
        let dice = first.dice.as_ref().filter(|dice| other.coverage().are_totals_of(&dice.text, limits));
        other.dice = dice.map(|dice| Written::new(dice.text.clone(), other.span));
    }
}
