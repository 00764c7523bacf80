//! A list's place among its rows, in each mode.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Landmarks;
use crate::diagnostic::Error;
use crate::model::Mode;
use crate::random::{Urn, UrnChooser};

/// What a list needs to know of its rows.
#[derive(Debug)]
pub struct ListRows {
    /// What saved state knows each row by.
    pub ids: Box<[u64]>,
    /// The same but that twins are alike, where the order matters and may be edited.
    pub contents: Option<Box<[u64]>>,
    /// Each row's weight at the start of a pass.
    pub full: Urn,
    /// A weight is a number of copies. Else it is a chance, and a row is dealt once a pass.
    pub has_copies: bool,
}

impl ListRows {
    /// For an inline list, whose options cannot change without making it another list.
    pub fn even(count: usize) -> ListRows {
        ListRows { ids: (1..=count as u64).collect(), contents: None, full: Urn::new(vec![1; count]), has_copies: true }
    }
}

/// A place by rows' ids.
#[derive(Clone, Debug, Default)]
pub struct SavedCursor {
    pub last: Option<u64>,
    pub next: Landmarks,
    /// How many copies of each row the pass under way has dealt.
    pub dealt: BTreeMap<u64, u64>,
    pub reshuffled: bool,
}

#[derive(Clone, Debug)]
pub struct Cursor {
    shape: Arc<ListRows>,
    mode: Mode,
    last: Option<usize>,
    next: usize,
    /// What is left of the pass, in the modes that deal.
    left: Option<Urn>,
    reshuffled: bool,
}

/// What it takes to undo one draw.
#[derive(Clone, Debug)]
pub struct Move {
    last: Option<usize>,
    next: usize,
    reshuffled: bool,
    pub refilled: bool,
    /// A row and the weight that it had.
    pub dealt: Option<(usize, u128)>,
}

impl Cursor {
    pub fn new(shape: &Arc<ListRows>, mode: Mode, mark: &SavedCursor) -> Cursor {
        let last = shape.ids.iter().position(|&row| Some(row) == mark.last);
        let next = match &shape.contents {
            Some(contents) => mark.next.find(contents),
            None => mark.next.position.min(shape.ids.len()),
        };
        let left = matches!(mode, Mode::Deck | Mode::Shuffled).then(|| {
            let dealt: HashMap<_, _> = mark.dealt.iter().collect();
            let left = |(id, &weight): (&u64, &u128)| match dealt.get(id) {
                Some(&&copies) if shape.has_copies => weight.saturating_sub(copies.into()),
                Some(_) => 0,
                None => weight,
            };
            Urn::new(shape.ids.iter().zip(shape.full.weights()).map(left).collect())
        });
        Cursor { shape: Arc::clone(shape), mode, last, next, left, reshuffled: mark.reshuffled }
    }

    pub fn to_saved(&self) -> SavedCursor {
        let ListRows { ids, contents, full, has_copies } = &*self.shape;
        let left = self.left.as_ref().map_or(&[][..], Urn::weights);
        let rows = ids.iter().zip(full.weights().iter().zip(left)).filter(|(_, (full, left))| left < full);
        SavedCursor {
            last: self.last.map(|last| ids[last]),
            next: Landmarks::around(self.next, contents.as_deref().unwrap_or_default()),
            dealt: rows.map(|(&id, (full, left))| (id, if *has_copies { (full - left) as u64 } else { 1 })).collect(),
            reshuffled: self.reshuffled,
        }
    }

    /// How many draws are left in the pass under way, and how many a whole pass has.
    pub fn cards(&self) -> Option<(u128, u128)> {
        let count = |urn: &Urn| match self.shape.has_copies {
            true => urn.total(),
            false => urn.weights().iter().filter(|&&weight| weight > 0).count() as u128,
        };
        Some((count(self.left.as_ref()?), count(&self.shape.full)))
    }

    /// What the next draws depend on, beside the rows that are left in the pass.
    pub fn state_key(&self) -> (Option<usize>, usize, bool) {
        let is_spent = self.left.as_ref().is_some_and(|left| left.total() == 0);
        match self.mode {
            Mode::Deck => (self.last.filter(|_| is_spent), 0, false),
            Mode::Shuffled if self.reshuffled => (None, 0, true),
            Mode::Random | Mode::NoRepeat => (self.last, 0, false),
            _ => (None, self.next, false),
        }
    }

    /// The rows' weights in what is left of the pass, if those are dealt at random.
    pub fn random_pass(&self) -> Option<&[u128]> {
        self.left.as_ref().filter(|_| self.mode == Mode::Deck || self.reshuffled).map(Urn::weights)
    }

    pub fn row_count(&self) -> usize {
        self.shape.ids.len()
    }

    pub fn before_move(&self) -> Move {
        Move { last: self.last, next: self.next, reshuffled: self.reshuffled, refilled: false, dealt: None }
    }

    pub fn take_back(&mut self, undo: Move) {
        (self.last, self.next, self.reshuffled) = (undo.last, undo.next, undo.reshuffled);
        match (&mut self.left, undo.dealt) {
            (Some(left), _) if undo.refilled => left.empty(),
            (Some(left), Some((row, weight))) => left.set(row, weight),
            _ => {}
        }
    }

    pub fn draw(
        &mut self,
        except: &[usize],
        chooser: &mut impl UrnChooser,
        undo: &mut Move,
    ) -> Result<Option<usize>, Error> {
        let full = &self.shape.full;
        let row = match self.mode {
            Mode::Deck | Mode::Shuffled => self.deal(except, chooser, undo)?,
            Mode::Random | Mode::NoRepeat => pick(full, except, self.last, chooser)?,
            Mode::Once => first_from(full, self.next),
            Mode::Cyclic => first_from(full, self.next).or_else(|| first_from(full, 0)),
            Mode::Stopping => first_from(full, self.next).or_else(|| Some(full.index_at(full.total() - 1))),
        };
        let row = row.filter(|row| except.binary_search(row).is_err());
        if let Some(row) = row {
            (self.last, self.next) = (Some(row), row + 1);
        }
        Ok(row)
    }

    fn deal(
        &mut self,
        except: &[usize],
        chooser: &mut impl UrnChooser,
        undo: &mut Move,
    ) -> Result<Option<usize>, Error> {
        let Some(left) = &mut self.left else { return Ok(None) };
        if left.total() == 0 {
            if self.shape.full.total_except(except) == 0 {
                return Ok(None);
            }
            left.refill(&self.shape.full);
            (self.reshuffled, undo.refilled) = (true, true);
        }
        let row = match self.mode {
            Mode::Shuffled if !self.reshuffled => first_from(left, self.next).or_else(|| first_from(left, 0)),
            mode => pick(left, except, self.last.filter(|_| undo.refilled && mode == Mode::Deck), chooser)?,
        };
        if let Some(row) = row {
            let weight = left.weights()[row];
            undo.dealt = Some((row, weight));
            left.set(row, if self.shape.has_copies { weight - 1 } else { 0 });
        }
        Ok(row)
    }
}

/// The first row from a position on that has any weight.
fn first_from(urn: &Urn, position: usize) -> Option<usize> {
    Some(urn.weight_before(position)).filter(|&ticket| ticket < urn.total()).map(|ticket| urn.index_at(ticket))
}

/// Picks by weight, and avoids a row if there is another.
fn pick(
    urn: &Urn,
    except: &[usize],
    avoid: Option<usize>,
    chooser: &mut impl UrnChooser,
) -> Result<Option<usize>, Error> {
    let left = urn.total_except(except);
    match avoid.filter(|&row| urn.weights()[row] < left).map(|row| (row, except.binary_search(&row))) {
        _ if left == 0 => Ok(None),
        Some((row, Err(_))) if except.is_empty() => chooser.urn(urn, &[row]).map(Some),
        Some((row, Err(at))) => chooser.urn(urn, &[&except[..at], &[row], &except[at..]].concat()).map(Some),
        _ => chooser.urn(urn, except).map(Some),
    }
}
