//! The words that ranges are written with, in many languages. All are in lower case and in their plain forms.

/// What stands between the ends of a range, apart from a dash. The first two only look like dashes.
pub const RANGE_SEPARATORS: &[&str] = &[
    "ー",
    "ـ",
    "to",
    "through",
    "thru",
    "...",
    "..",
    "…",
    "~",
    "bis",
    "à",
    "a",
    "al",
    "até",
    "hasta",
    "tot",
    "t/m",
    "till",
    "til",
    "do",
    "až",
    "до",
    "έως",
    "から",
    "至",
    "到",
    "إلى",
    "الى",
    "تا",
    "עד",
    "से",
    "ถึง",
];

/// What may stand before a range that has both ends: `from 1 to 3`.
pub const RANGE_PREFIXES: &[&str] = &["from", "von", "de", "da", "van", "från", "od", "от", "від", "من", "از"];

pub const LIST_SEPARATORS: &[&str] =
    &[",", "or", "and", "&", "/", "oder", "und", "ou", "et", "o", "eller", "lub", "nebo", "или", "або", "・", "或"];

/// Prefixes that make an open range. Each has whether the range is open upwards, and what to add to the number to
/// make the bound inclusive.
pub const OPEN_PREFIXES: &[(&str, bool, i64)] = &[
    ("≥", true, 0),
    (">=", true, 0),
    ("at least", true, 0),
    ("ab", true, 0),
    ("mindestens", true, 0),
    ("au moins", true, 0),
    ("al menos", true, 0),
    ("almeno", true, 0),
    ("от", true, 0),
    (">", true, 1),
    ("over", true, 1),
    ("above", true, 1),
    ("more than", true, 1),
    ("über", true, 1),
    ("mehr als", true, 1),
    ("plus de", true, 1),
    ("más de", true, 1),
    ("mais de", true, 1),
    ("più di", true, 1),
    ("более", true, 1),
    ("больше", true, 1),
    ("≤", false, 0),
    ("<=", false, 0),
    ("up to", false, 0),
    ("at most", false, 0),
    ("bis", false, 0),
    ("bis zu", false, 0),
    ("höchstens", false, 0),
    ("jusqu'à", false, 0),
    ("jusqu’à", false, 0),
    ("hasta", false, 0),
    ("até", false, 0),
    ("fino a", false, 0),
    ("до", false, 0),
    ("<", false, -1),
    ("under", false, -1),
    ("below", false, -1),
    ("less than", false, -1),
    ("unter", false, -1),
    ("weniger als", false, -1),
    ("moins de", false, -1),
    ("menos de", false, -1),
    ("meno di", false, -1),
    ("менее", false, -1),
    ("меньше", false, -1),
];

/// The ways to end an open range. Each line has the words for "or" and "and", those for "more", and those for "less".
/// They are kept apart by language, so that `1 a more cunning wolf` does not start with a range.
const OPEN_ENDS: &[[&str; 3]] = &[
    [
        "",
        "+,~,plus,以上,或以上,及以上,或更多,或更高,或更大,이상,ומעלה,فأكثر,به بالا,ขึ้นไป",
        "-,以下,或以下,及以下,或更少,或更低,或更小,이하,ומטה,فأقل,به پایین",
    ],
    ["or", "more,higher,greater,above,over,better", "less,lower,fewer,below,under,worse"],
    ["and", "up,above,over,higher", "below,under,lower"],
    ["ou,et", "+,plus,au-delà,mais,maior,superior", "-,moins,menos,menor,inferior"],
    [
        "o,y,e",
        "+,più,piu,oltre,superiore,más,mas,mayor,superior,més,mais",
        "-,meno,inferiore,menos,menor,inferior,menys",
    ],
    ["oder,und", "mehr,höher,größer,darüber", "weniger,niedriger,kleiner,darunter"],
    ["of,en", "meer,hoger", "minder,lager"],
    ["eller,och,og", "mer,mere,högre,højere,høyere", "mindre,lägre,lavere"],
    ["lub,albo,i", "więcej,wyżej", "mniej,niżej"],
    ["nebo,alebo,a", "více,víc,viac", "méně,míň,menej"],
    ["или,и", "больше,более,выше,повече", "меньше,менее,ниже,по-малко"],
    ["або,чи,і,та", "більше,вище", "менше,нижче"],
    ["tai", "enemmän,yli", "vähemmän,alle"],
    ["vagy", "több,nagyobb", "kevesebb,kisebb"],
    ["sau", "mai mult", "mai puțin,mai puţin"],
    ["veya,ve,ya da", "üstü,üzeri,daha fazla", "altı,daha az"],
    ["ή,και", "περισσότερο,παραπάνω,άνω,πάνω", "λιγότερο,κάτω"],
    ["أو,او,یا,و", "أكثر,اكثر,أعلى,بیشتر,بالاتر", "أقل,اقل,کمتر"],
    ["או", "יותר", "פחות"],
    ["या", "अधिक,ज़्यादा,ज्यादा", "कम"],
    ["atau", "lebih", "kurang"],
];

/// If the words after a number make it an open range, returns whether that is open upwards.
pub fn open_end(words: &str) -> Option<bool> {
    OPEN_ENDS.iter().find_map(|[conjunctions, more, less]| {
        conjunctions.split(',').find_map(|conjunction| {
            let rest = words.strip_prefix(conjunction)?.trim_start();
            let is_in = |list: &str| list.contains(rest) && list.split(',').any(|word| word == rest);
            (is_in(more) || is_in(less)).then(|| is_in(more))
        })
    })
}
