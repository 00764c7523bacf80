//! Finds the dice for a list in the text around it. A list without dice is only a list.

use tablecast::Limits;
use tablecast::internal::{Dice, quote};

use super::list_introductions::{
    announces_steps, dice_in_label, dice_to_roll, die_in_title, is_introduction, is_plain_introduction, leading_die,
    names_one_of_several_dice,
};
use super::outline::Outline;
use crate::grid::{
    Coverage, Heading, dice_that_fit, dice_that_point_back, has_released_dice, may_name_dice, mentions_levels,
    mentions_rolling, named_dice, names_a_modifier, spelt_dice_that_fit,
};

/// The texts around a list that may name its dice.
pub struct Hints<'h> {
    outline: &'h Outline,
    is_numbered: bool,
    /// The text of the item that the list is nested in. Nothing further above speaks of such a list.
    parent: Option<&'h str>,
    /// The prose after the list.
    below: &'h str,
}

/// The dice of a list.
pub struct Fit {
    /// Which way of giving the items keys they fit.
    pub reading: usize,
    /// `None` if the keys show that the list is rolled on, but no dice are named.
    pub dice: Option<String>,
    pub is_unreleased: bool,
}

impl<'h> Hints<'h> {
    pub fn new(outline: &'h Outline, is_numbered: bool, parent: Option<&'h str>, below: &'h str) -> Hints<'h> {
        Hints { outline, is_numbered, parent, below }
    }

    /// Whether any of these texts may name dice. In a vault of notes few do, and the rules are not worth trying.
    pub fn may_name_dice(&self) -> bool {
        let titles = self.outline.headings.iter().rev().take(2).map(|(_, title)| title);
        let above = titles.chain(&self.outline.prose).map(String::as_str);
        above.chain(self.parent).chain(self.paragraph_below()).any(may_name_dice)
    }

    /// Tries each rule on each way to give the items keys. Only the first rule was in release 0.1.
    pub fn find_dice(&self, readings: &[Coverage], limits: &Limits) -> Option<Fit> {
        let rules = [
            Hints::dice_just_above,
            Hints::dice_in_parent,
            Hints::dice_further_above,
            Hints::dice_in_plain_label,
            Hints::dice_spelt_out,
            Hints::dice_below,
            Hints::die_with_gap,
            Hints::die_with_modifier,
        ];
        let named = rules.iter().enumerate().find_map(|(nth, rule)| {
            let (reading, dice) =
                readings.iter().enumerate().find_map(|(at, keys)| Some((at, rule(self, keys, limits)?)))?;
            Some(Fit { reading, dice: Some(dice), is_unreleased: nth > 0 || !self.has_released_hint() })
        });
        let unnamed = || {
            readings.first().filter(|keys| self.is_rolled_without_dice(keys) || self.is_for_one_of_several_dice(keys))
        };
        named.or_else(|| unnamed().map(|_| Fit { reading: 0, dice: None, is_unreleased: true }))
    }

    /// Whether the dice just above the list are in a language and a form that release 0.1 knew.
    fn has_released_hint(&self) -> bool {
        let introductions = self.outline.prose.iter().take(2).filter(|text| is_plain_introduction(text));
        introductions.map(String::as_str).chain(self.title()).any(has_released_dice)
    }

    /// Returns a name that tells the list from others under the same title.
    pub fn name(&self) -> Option<String> {
        const MAX_WORDS: usize = 4;
        let Some(parent) = self.parent else { return leading_die(self.introduction(0)?).map(|(_, name)| name) };
        let start = parent.split([':', '(', '.']).next()?.trim();
        let name = leading_die(start).map_or(start.to_owned(), |(_, name)| name);
        (name.split(' ').count() <= MAX_WORDS && !mentions_rolling(&name)).then_some(name)
    }

    fn title(&self) -> Option<&'h str> {
        self.outline.headings.last().map(|(_, title)| title.as_str()).filter(|_| self.parent.is_none())
    }

    /// Whether the line above the list says that its items are steps.
    pub fn announce_steps(&self) -> bool {
        self.parent.or(self.line_above()).is_some_and(announces_steps)
    }

    /// Returns the plain line just above the list, without emphasis. A bullet is another list's item.
    fn line_above(&self) -> Option<&'h str> {
        let line = self.outline.prose.first().filter(|_| self.parent.is_none())?.trim_matches(['*', '_']);
        line.starts_with(char::is_alphanumeric).then_some(line)
    }

    /// Returns the `nth` paragraph above the list, if it introduces a list.
    fn introduction(&self, nth: usize) -> Option<&'h str> {
        self.outline.prose.get(nth).map(String::as_str).filter(|text| self.parent.is_none() && is_introduction(text))
    }

    /// The line above the list, or its title, names the dice. For a numbered list they may be a little further up.
    ///
    /// ```text
    /// Roll d2:
    /// 1. rain
    /// 2. sun
    /// ```
    fn dice_just_above(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let near = self.introduction(0).into_iter().chain(self.title().filter(|_| self.outline.prose.len() < 2));
        let far = self.introduction(1).into_iter().chain(self.title()).filter(|_| self.is_numbered);
        let dice = dice_that_fit(near.chain(far), keys, limits)?;
        (keys.has_wide_ranges || keys.are_totals_of(&dice, limits)).then_some(dice)
    }

    /// The item that the list is nested in names the dice.
    ///
    /// ```text
    /// - Hex: it lasts d4 rounds (roll d2):
    ///   1. hops
    ///   2. weeps
    /// ```
    fn dice_in_parent(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let parent = self
            .parent
            .filter(|text| is_introduction(text) || mentions_rolling(text) || die_in_title(text).is_some())?;
        let is_for_rows = |dice: &String| named_dice(parent).any(|it| !it.are_an_amount() && dice.contains(&it.dice));
        dice_that_fit([parent], keys, limits).filter(|dice| is_for_rows(dice) && keys.are_totals_of(dice, limits))
    }

    /// A paragraph since the title says to roll the dice, or a heading further up is titled by a die.
    ///
    /// ```text
    /// ## Rumours (d2)
    /// ### In town
    /// - The well is dry.
    /// - The mayor lies.
    /// ```
    fn dice_further_above(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let headings = self.outline.headings.iter().rev().take(2).filter_map(|(_, title)| die_in_title(title));
        let paragraphs = if self.is_numbered || keys.has_wide_ranges { usize::MAX } else { 1 };
        let prose = self.outline.prose.iter().take(paragraphs).filter(|text| dice_to_roll(text).is_some());
        let told = prose.filter_map(|text| dice_that_fit([text.as_str()], keys, limits));
        told.chain(headings).find(|dice| self.parent.is_none() && keys.are_totals_of(dice, limits))
    }

    /// A plain line just above the list is a label with dice. Bullets may as well be notes on the label's subject,
    /// so for them it must have the form of a title.
    ///
    /// ```text
    /// Rumours (d2)
    /// 1. The well is dry.
    /// 2. The mayor lies.
    /// ```
    fn dice_in_plain_label(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let label = self.line_above()?;
        let dice = if self.is_numbered || keys.has_wide_ranges { dice_in_label(label) } else { die_in_title(label) };
        dice.filter(|dice| keys.are_totals_of(dice, limits))
    }

    /// The line that introduces the list spells out its dice.
    ///
    /// ```text
    /// Roll a six-sided die:
    /// - 1-4: rain
    /// - 5-6: sun
    /// ```
    fn dice_spelt_out(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        spelt_dice_that_fit(self.introduction(0), keys, limits).filter(|dice| keys.are_totals_of(dice, limits))
    }

    /// A sentence below the list says to roll on it.
    ///
    /// ```text
    /// 1. rain
    /// 2. sun
    /// Roll d2 on the list above.
    /// ```
    fn dice_below(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        dice_that_point_back(self.paragraph_below()?, keys, limits).filter(|dice| keys.are_totals_of(dice, limits))
    }

    fn paragraph_below(&self) -> Option<&'h str> {
        self.below.trim_start().split("\n\n").next().filter(|_| self.parent.is_none())
    }

    /// The list is plainly for a die, but a few of its rolls have no item. `check` reports those as a gap.
    ///
    /// ```text
    /// ## Rumours (d4)
    /// 1. The well is dry.
    /// 2. The mayor lies.
    /// 3. The mill is sold.
    /// ```
    fn die_with_gap(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let die = self.own_die()?;
        let (low, high) = Dice::parse(&die, limits).ok()?.bounds();
        let missing = keys.low.abs_diff(low).saturating_add(high.abs_diff(keys.high));
        let lacks_only_a_few = missing <= high.abs_diff(low).saturating_add(1) / 4;
        (low <= keys.low && keys.high <= high && lacks_only_a_few).then_some(die)
    }

    /// The list has more items than its die has totals, and the text above it names a modifier that reaches them.
    ///
    /// ```text
    /// Roll d2 and add Luck:
    /// 1. rags
    /// 2. boots
    /// 3. silk
    /// ```
    fn die_with_modifier(&self, keys: &Coverage, limits: &Limits) -> Option<String> {
        let die = self.own_die().filter(|_| self.is_numbered && self.nearest().any(names_a_modifier))?;
        let (low, high) = Dice::parse(&die, limits).ok()?.bounds();
        (keys.low <= low && high <= keys.high).then_some(die)
    }

    /// Returns the dice that the list's title, or the line above it, plainly gives to it.
    fn own_die(&self) -> Option<String> {
        let is_instruction = |text: &&str| text.trim_end_matches('*').ends_with(':') || text.len() < 40;
        let in_line = |text: &str| die_in_title(text.trim_end_matches(':')).or_else(|| dice_to_roll(text));
        let above = self.parent.or(self.introduction(0));
        let bare = above.map(Heading::read).filter(Heading::is_bare_dice);
        let in_title = || {
            let title = self.title().filter(|_| self.outline.prose.len() < 2)?;
            in_line(title)
                .or_else(|| Some(Heading::read(title)).filter(Heading::is_bare_dice)?.dice().map(str::to_owned))
        };
        (above.and_then(die_in_title))
            .or_else(|| above.filter(is_instruction).and_then(in_line))
            .or_else(|| bare?.dice().map(str::to_owned))
            .or_else(in_title)
            .or_else(|| die_in_title(self.line_above().filter(|_| self.is_numbered)?))
    }

    /// No dice are named, but the items divide up a d100, or they divide up other dice and the text says to roll.
    ///
    /// ```text
    /// Roll for the weather.
    /// - 1-4: rain
    /// - 5-6: sun
    /// ```
    fn is_rolled_without_dice(&self, keys: &Coverage) -> bool {
        self.has_ranges_of_dice(keys)
            && self.own_die().is_none()
            && (keys.is_percentile() || self.nearest().any(mentions_rolling))
    }

    /// The title gives the list to one of several dice, and the items are numbered like a die's faces.
    ///
    /// ```text
    /// **Second die: trade**
    /// 1. cooper
    /// ...
    /// 6. smith
    /// ```
    fn is_for_one_of_several_dice(&self, keys: &Coverage) -> bool {
        self.is_numbered && keys.low == 1 && keys.fits_common_dice() && self.nearest().any(names_one_of_several_dice)
    }

    fn has_ranges_of_dice(&self, keys: &Coverage) -> bool {
        keys.has_wide_ranges && keys.is_contiguous() && keys.fits_common_dice() && !self.nearest().any(mentions_levels)
    }

    fn nearest(&self) -> impl Iterator<Item = &str> {
        self.parent.or(self.outline.prose.first().map(String::as_str)).into_iter().chain(self.title())
    }

    /// Returns the cause and the cure, if a list that no rule accepts was probably meant to be rolled on.
    pub fn why_skipped(&self, keys: &Coverage, limits: &Limits) -> Option<(String, &'static str)> {
        let Some(die) = self.own_die() else {
            let help = "to roll on it, put its dice in the title or the line above it";
            return self.has_ranges_of_dice(keys).then(|| ("nothing above it names dice that fit".to_owned(), help));
        };
        // Steps and notes often follow an instruction to roll, so there the list must be about as long as the die.
        let is_titled = self.nearest().any(|text| die_in_title(text).is_some());
        let (low, high) = Dice::parse(&die, limits).ok()?.bounds();
        let is_about_as_long = keys.count > 2 && keys.high.abs_diff(high) <= high.abs_diff(low) / 2;
        let cause = format!("its {} items do not fit {}", keys.count, quote(&die));
        let help = "to roll on it, give every roll an item, or change the die above it";
        ((is_titled && self.is_numbered) || is_about_as_long || keys.has_wide_ranges).then_some((cause, help))
    }
}
