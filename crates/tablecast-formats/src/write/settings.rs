//! A row's settings as the cells of a grid.

use tablecast::internal::model::Row;
use tablecast::internal::notation::Setting;

/// Returns the settings that a linked row has, each with its text.
pub fn settings_of(row: &Row) -> Vec<(Setting, String)> {
    let (details, settings) = (row.details(), row.details().settings.as_deref());
    let value = |setting| match setting {
        Setting::When => Some(settings?.when.as_ref()?.text.clone()),
        Setting::Once => settings?.is_once.then(|| "yes".to_owned()),
        Setting::Weight => Some(settings?.weight.as_ref()?.text.clone()),
        Setting::Id => details.id.clone().filter(|id| !id.is_empty()),
        Setting::Event => details.event.clone(),
    };
    Setting::ALL.into_iter().filter_map(|setting| Some((setting, value(setting)?))).collect()
}
