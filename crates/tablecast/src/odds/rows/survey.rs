//! Going through a job's parts, each by itself if it can be.

use std::collections::HashMap;

use super::without_replacement::Hand;
use crate::eval::TableCall;
use crate::odds::budget::{NODE, OPTION};
use crate::odds::dry_run::Probe;
use crate::odds::findings::Findings;
use crate::odds::graph::{EdgeId, Graph};
use crate::odds::parts::{Answer, Context, Guide, Mark, PartId, Parts};
use crate::odds::search::{Effects, Kit, Search, Tried};
use crate::odds::walker::Stop;
use crate::program::{Job, Program};

/// Ways that are together less likely than this change nothing in nine places.
const NEGLIGIBLE: f64 = 2e-10;
/// A recursion that is gone through where it stands is followed this far.
const DEEP_ENOUGH: f64 = 1e-13;

/// The ways through a job or a part, with what happens along them.
#[derive(Default)]
pub struct Chart {
    pub graph: Graph,
    pub marks: Vec<(EdgeId, Mark)>,
    pub findings: Findings,
}

/// What is known of a part. Its effects include those of the parts that it comes to.
#[derive(Default)]
pub struct Surveyed {
    /// `None` if it cannot be gone through by itself.
    pub chart: Option<Box<Chart>>,
    effects: Effects,
    callers: Vec<PartId>,
}

pub struct Survey<'a> {
    pub whole: Chart,
    pub parts: Parts<Surveyed>,
    /// `None` for one that has to be drawn row by row.
    pub hands: Vec<Option<Hand>>,
    /// By the part that makes the roll once, the number of rows and whether they are `distinct`.
    hand_ids: HashMap<(PartId, u64, bool), usize>,
    program: &'a Program,
    /// The parts before this one have been gone through.
    surveyed: usize,
    /// The part that is being gone through. It takes on trust that those it comes to can be too.
    caller: Option<PartId>,
}

impl<'a> Survey<'a> {
    /// `None` if the job cannot be gone through, or if the steering has been misled.
    pub fn of(job: &Job, probe: &mut Probe<'a>, kit: &mut Kit) -> Option<Survey<'a>> {
        let (whole, hands, hand_ids) = Default::default();
        let mut survey =
            Survey { whole, parts: Parts::new(), hands, hand_ids, program: probe.program, surveyed: 0, caller: None };
        let (mut search, mut next_look) = (Search::new(), 64);
        while let Some(tried) = search.step(probe, kit, &mut survey, |eval| eval.run(job)) {
            match tried {
                Tried::Stopped(Stop::Scouted) => survey.new_parts(probe, kit)?,
                Tried::Stopped(Stop::Misled | Stop::Unlistable | Stop::OutOfWork) => return None,
                _ if kit.is_spent(probe) || is_deep_enough(&search, &mut next_look) => break,
                _ => {}
            }
        }
        survey.whole = chart(search)?;
        Some(survey)
    }

    fn new_parts(&mut self, probe: &mut Probe, kit: &mut Kit) -> Option<()> {
        let first = self.surveyed;
        while self.surveyed < self.parts.all.len() {
            self.caller = Some(self.surveyed);
            self.part(self.surveyed, probe, kit);
            (!kit.steering.is_misled() && !kit.is_spent(probe)).then_some(())?;
            self.surveyed += 1;
        }
        self.caller = None;
        self.pass_effects_on((first..self.surveyed).collect());
        Some(())
    }

    fn part(&mut self, id: PartId, probe: &mut Probe, kit: &mut Kit) {
        let (part, mut search, mut next_look) = (self.parts.all[id].0.clone(), Search::new(), 64);
        probe.budget.spend(2 * NODE);
        while let Some(tried) = search.step(probe, kit, self, |eval| part.run(eval)) {
            let is_unfit = matches!(tried, Tried::Stopped(Stop::Misled | Stop::Unlistable | Stop::OutOfWork));
            if is_unfit || search.ways.effects.writes || kit.is_spent(probe) {
                self.parts.all[id].1.effects.writes = true;
                return;
            }
            if is_deep_enough(&search, &mut next_look) {
                break;
            }
        }
        let surveyed = &mut self.parts.all[id].1;
        surveyed.effects.reads |= search.ways.effects.reads;
        surveyed.chart = chart(search).map(Box::new);
        surveyed.effects.writes |= surveyed.chart.is_none();
    }

    fn pass_effects_on(&mut self, mut changed: Vec<PartId>) {
        while let Some(id) = changed.pop() {
            for at in 0..self.parts.all[id].1.callers.len() {
                let caller = self.parts.all[id].1.callers[at];
                changed.extend(self.inherit(caller, id).then_some(caller));
            }
        }
    }

    /// Returns whether that is news.
    fn inherit(&mut self, caller: PartId, called: PartId) -> bool {
        let Effects { reads, writes, .. } = self.parts.all[called].1.effects;
        let effects = &mut self.parts.all[caller].1.effects;
        let is_news = (reads && !effects.reads) || (writes && !effects.writes);
        (effects.reads, effects.writes) = (effects.reads || reads, effects.writes || writes);
        is_news
    }

    /// Whether a part can stand by itself here; `None` if that is not known yet.
    fn stands_alone(&mut self, id: PartId, is_untouched: bool) -> Option<bool> {
        if let Some(caller) = self.caller {
            let callers = &mut self.parts.all[id].1.callers;
            callers.extend((callers.last() != Some(&caller)).then_some(caller));
            self.inherit(caller, id);
            return Some(true);
        }
        let Effects { reads, writes, .. } = self.parts.all[id].1.effects;
        (id < self.surveyed).then_some(!writes && (is_untouched || !reads))
    }

    /// The hand that a request deals, if it deals one.
    fn hand(&mut self, request: &TableCall, once: PartId, context: &mut Context) -> Option<usize> {
        let key = (once, request.times, request.is_distinct);
        if !self.hand_ids.contains_key(&key) {
            let hand = Hand::new(self.program, request, context, &mut self.parts);
            self.hand_ids.insert(key, self.hands.len());
            self.hands.push(hand);
        }
        Some(self.hand_ids[&key]).filter(|&id| self.hands[id].is_some())
    }
}

impl Guide for Survey<'_> {
    fn answer(&mut self, request: &TableCall, mut context: Context) -> Answer {
        let first = self.program.starting_subtables(request.call).first().map(|&first| &self.program.subtables[first]);
        let is_list = first.is_some_and(|first| first.list.is_some()) && request.call.roll.is_none();
        if context.is_read || request.times == 0 || (is_list && context.is_tied) {
            return Answer::Inline;
        }
        let is_hand = if request.is_distinct { first.is_some() } else { is_list && request.times > 1 };
        let id = self.parts.id(request, 1, None);
        let (mark, parts) = if !is_hand {
            (Mark::Part { id, times: request.times }, vec![id])
        } else {
            let Some(hand) = self.hand(request, id, &mut context) else { return Answer::Inline };
            (Mark::Hand(hand), self.hands[hand].iter().flat_map(Hand::parts).collect())
        };
        // Running out shows at the walker's next step, and ends the survey.
        let _ = context.work.spend((parts.len() as u64 * OPTION / 8).min(context.work.left()));
        let verdicts: Vec<_> = parts.into_iter().map(|id| self.stands_alone(id, context.is_untouched)).collect();
        match verdicts.into_iter().collect::<Option<Vec<bool>>>() {
            None => Answer::NotYet,
            Some(each) if each.contains(&false) => Answer::Inline,
            Some(_) => Answer::Noted(mark),
        }
    }
}

/// Looks whenever the graph has doubled.
fn is_deep_enough(search: &Search, next_look: &mut usize) -> bool {
    let ways = &search.ways;
    if !ways.nesting.has_recurred || ways.graph.edges.len() < *next_look {
        return false;
    }
    *next_look = 2 * ways.graph.edges.len();
    ways.graph.settled().open() < DEEP_ENOUGH
}

/// `None` if too much is left open.
fn chart(search: Search) -> Option<Chart> {
    let chart = Chart { graph: search.ways.graph, marks: search.ways.marks, findings: search.findings };
    (chart.graph.settled().open() < NEGLIGIBLE).then_some(chart)
}
