//! Finding a job's results, after those of the parts that have few.

use std::collections::HashMap;
use std::rc::Rc;

use super::progress::Progress;
use crate::eval::TableCall;
use crate::odds::budget::{NODE, OUTCOME};
use crate::odds::choices::Choices;
use crate::odds::dry_run::Probe;
use crate::odds::findings::Findings;
use crate::odds::fraction::{Fraction, division_work, words};
use crate::odds::graph::To;
use crate::odds::parts::{Answer, Context, Guide, PartId, Parts, Texts};
use crate::odds::relevance::Steering;
use crate::odds::search::{Kit, Search, Tried};
use crate::odds::walker::Stop;
use crate::program::{Job, Program};

/// Shares of the budget, in percent: parts are worked out within the first, no run starts after the
/// second, and none goes on past the third.
const PARTS: u64 = 45;
const SEARCH: u64 = 62;
const LAST_RUN: u64 = 72;

/// A part with more results than this is rolled where it stands.
const MOST_TEXTS: usize = 2_000;

/// A search, and the results that it has found.
pub struct Listing {
    pub search: Search,
    /// Each with its number, and the steps of the first way to it.
    texts: HashMap<Box<str>, (u32, u64)>,
}

#[derive(Default)]
enum Status {
    #[default]
    Wanted,
    UnderWay,
    Inline,
    Known(Rc<Texts>),
}

struct Memo<'a> {
    program: &'a Program,
    parts: Parts<Status>,
    /// The parts to work out, the last first.
    wanted: Vec<PartId>,
    is_closed: bool,
}

/// `None` if it must be sampled.
pub fn list(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Option<Listing> {
    let mut kit = Kit::new(probe.program, Steering::new(true), probe.budget.percent(LAST_RUN));
    let mut memo = Memo { program: probe.program, parts: Parts::new(), wanted: Vec::new(), is_closed: false };
    let (mut listing, mut progress, mark) = (Listing::new(), Progress::default(), probe.budget.percent(SEARCH));
    while !probe.budget.is_past(mark) && !progress.is_enough(&listing.search, listing.texts.len()) {
        let Some(tried) = listing.search.step(probe, &mut kit, &mut memo, |eval| eval.run(job)) else { break };
        match listing.note(tried, probe) {
            Tried::Stopped(Stop::Unlistable) => return None,
            Tried::Stopped(Stop::OutOfWork) => break,
            Tried::Stopped(Stop::Scouted) => memo.work_out(probe, &mut kit, findings),
            _ => {}
        }
        if kit.steering.is_misled() {
            kit.steering.start_again();
            (listing, progress) = (Listing::new(), Progress::default());
        }
    }
    Some(listing)
}

impl Listing {
    fn new() -> Listing {
        Listing { search: Search::new(), texts: HashMap::new() }
    }

    fn note(&mut self, tried: Tried, probe: &mut Probe) -> Tried {
        if let Tried::Ended(edge, steps) = tried {
            let count = self.texts.len() as u32;
            let (end, _) = *self.texts.entry(probe.text.as_str().into()).or_insert((count, steps));
            probe.budget.spend(if end == count { OUTCOME + probe.text.len() as u64 } else { 0 });
            self.search.ways.graph.edges[edge as usize].to = To::End(end);
        }
        tried
    }

    /// Each text with its steps and its chance. `None` if that takes the budget past the mark.
    pub fn into_results(
        self,
        probe: &mut Probe,
        mark: u64,
        findings: &mut Findings,
    ) -> Option<Vec<(Box<str>, u64, Fraction)>> {
        findings.absorb(self.search.findings);
        let ends = self.search.ways.graph.ends(self.texts.len(), &mut probe.budget, mark)?;
        let mut by_number = vec![(Box::default(), 0); self.texts.len()];
        self.texts.into_iter().for_each(|(text, (end, steps))| by_number[end as usize] = (text, steps));
        let result = |(end, chance): (u32, Fraction)| {
            let (text, steps) = std::mem::take(&mut by_number[end as usize]);
            (text, steps, chance)
        };
        Some(ends.into_iter().map(result).collect())
    }

    fn into_texts(self, probe: &mut Probe, findings: &mut Findings) -> Option<Texts> {
        let (depth, mark) = (self.search.ways.effects.depth + 1, probe.budget.percent(PARTS));
        let results = self.into_results(probe, mark, findings)?;
        let mut sum = Fraction::ZERO;
        for (.., chance) in &results {
            probe.budget.spend(sum.add(chance) + division_work(words(&sum.total), words(&chance.total)));
            (!probe.budget.is_past(mark)).then_some(())?;
        }
        let weights = (0..).zip(&results).map(|(at, (.., chance))| (at, &sum.total / &chance.total * &chance.share));
        let choices = Rc::new(Choices::listed(weights, sum.total.clone()).reduced());
        Some(Texts { choices, texts: results.into_iter().map(|(text, steps, _)| (text, steps)).collect(), depth })
    }
}

impl Memo<'_> {
    /// Settles the parts that are wanted, each after those that it comes to.
    fn work_out(&mut self, probe: &mut Probe, kit: &mut Kit, findings: &mut Findings) {
        let mut under_way: Vec<(PartId, Listing)> = Vec::new();
        while let Some(&id) = self.wanted.last() {
            self.is_closed |= probe.budget.is_past(probe.budget.percent(PARTS));
            let is_started = under_way.last().is_some_and(|(last, _)| *last == id);
            match (&mut self.parts.all[id].1, under_way.pop_if(|_| is_started)) {
                (_, Some((_, listing))) => under_way.extend(self.go_on(id, listing, probe, kit, findings)),
                (status @ Status::Wanted, _) => {
                    *status = Status::UnderWay;
                    probe.budget.spend(4 * NODE);
                    under_way.push((id, Listing::new()));
                }
                _ => drop(self.wanted.pop()),
            }
        }
    }

    /// Searches until the part is settled, or wants others first.
    fn go_on(
        &mut self,
        id: PartId,
        mut listing: Listing,
        probe: &mut Probe,
        kit: &mut Kit,
        findings: &mut Findings,
    ) -> Option<(PartId, Listing)> {
        let (part, mark) = (self.parts.all[id].0.clone(), probe.budget.percent(PARTS));
        while matches!(self.parts.all[id].1, Status::UnderWay) && !probe.budget.is_past(mark) {
            let Some(tried) = listing.search.step(probe, kit, self, |eval| part.run(eval)) else {
                let texts = listing.into_texts(probe, findings);
                self.parts.all[id].1 = texts.map_or(Status::Inline, |texts| Status::Known(Rc::new(texts)));
                return None;
            };
            let (tried, ways) = (listing.note(tried, probe), &listing.search.ways);
            let is_unfit = ways.effects.reads || ways.effects.writes || ways.nesting.has_recurred;
            match tried {
                _ if is_unfit || listing.texts.len() > MOST_TEXTS => break,
                Tried::Stopped(Stop::Scouted) => return Some((id, listing)),
                Tried::Ended(..) | Tried::Stopped(Stop::Met) => {}
                Tried::Failed | Tried::Stopped(_) => break,
            }
        }
        self.parts.all[id].1 = Status::Inline;
        None
    }
}

impl Guide for Memo<'_> {
    fn answer(&mut self, request: &TableCall, context: Context) -> Answer {
        // A row's follow-up has a caption, which the same subtable rolled by itself has not.
        let starts = self.program.starting_subtables(request.call);
        let is_whole = starts.len() != 1 || request.lines.origin == Some(starts[0]);
        if request.lines.are_outermost || request.is_distinct || !context.is_first || !is_whole {
            return Answer::Inline;
        }
        let id = self.parts.id(request, request.times, None);
        match &mut self.parts.all[id].1 {
            Status::Known(texts) if texts.depth <= request.depth_left => Answer::Texts(Rc::clone(texts)),
            Status::Known(_) => Answer::Inline,
            Status::Wanted if !self.is_closed => {
                self.wanted.push(id);
                Answer::NotYet
            }
            status => {
                *status = Status::Inline;
                Answer::Inline
            }
        }
    }
}
