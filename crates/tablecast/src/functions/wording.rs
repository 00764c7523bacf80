//! Functions that put a number into words or figures.

use std::borrow::Cow;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use smol_str::{SmolStrBuilder, ToSmolStr, format_smolstr};
use unic_langid::LanguageIdentifier;

use super::{Calculated, not_a, number, whole_number};
use crate::english;
use crate::value::ExprValue;

pub fn with_commas(arguments: &[ExprValue]) -> Calculated {
    let (number, mut digits) = (number(&arguments[0])?, itoa::Buffer::new());
    let plain: Cow<str> = number.as_whole().map_or_else(|| number.to_string().into(), |it| digits.format(it).into());
    let (start, end) = (usize::from(plain.starts_with('-')), plain.find('.').unwrap_or(plain.len()));
    let (mut text, mut at) = (SmolStrBuilder::new(), 0);
    for comma in (start + (end - start - 1) % 3 + 1..end).step_by(3) {
        text.push_str(&plain[std::mem::replace(&mut at, comma)..comma]);
        text.push_str(",");
    }
    text.push_str(&plain[at..]);
    Ok(ExprValue::Text(text.finish()))
}

pub fn signed(arguments: &[ExprValue]) -> Calculated {
    let plain = number(&arguments[0])?.to_smolstr();
    Ok(ExprValue::Text(if plain.starts_with('-') { plain } else { format_smolstr!("+{plain}") }))
}

pub fn words(arguments: &[ExprValue]) -> Calculated {
    Ok(english::number_in_words(whole_number(&arguments[0])?).as_str().into())
}

pub fn ordinal(arguments: &[ExprValue]) -> Calculated {
    let number = whole_number(&arguments[0])?;
    Ok(ExprValue::Text(format_smolstr!("{number}{}", english::ordinal_suffix(number))))
}

/// Returns the number's plural category in a language, as the Unicode CLDR names it.
pub fn plural_form(arguments: &[ExprValue]) -> Calculated {
    let printed = number(&arguments[0])?.to_smolstr();
    let rules_of = |language: LanguageIdentifier| PluralRules::create(language, PluralRuleType::CARDINAL).ok();
    // Few regions have rules of their own: `pt-PT` has, and `pt-BR` has those of `pt`.
    let without_region = |it: LanguageIdentifier| LanguageIdentifier::from_parts(it.language, None, None, &[]);
    let language = arguments[1].to_text().trim().parse::<LanguageIdentifier>().ok();
    let rules = language.and_then(|language| rules_of(language.clone()).or_else(|| rules_of(without_region(language))));
    let rules =
        rules.ok_or_else(|| not_a("a language", &arguments[1]).with_help("give its code, such as `en` or `pl`"))?;
    let category = rules.select(printed.as_str()).map_err(|_| not_a("a number that can be counted", &arguments[0]))?;
    Ok(ExprValue::from(match category {
        PluralCategory::ZERO => "zero",
        PluralCategory::ONE => "one",
        PluralCategory::TWO => "two",
        PluralCategory::FEW => "few",
        PluralCategory::MANY => "many",
        PluralCategory::OTHER => "other",
    }))
}
