//! A short help on the notation, for people who do not program.

use tablecast::Limits;
use tablecast::internal::notation;

/// One line of the help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HelpEntry {
    /// The heading that it stands under. The entries of a group follow each other.
    pub group: &'static str,
    /// A text that needs only the built-in tables. Those under "Settings of a row" work only in a table's row.
    pub example: &'static str,
    /// Plain text.
    pub meaning: &'static str,
}

/// Returns the help, the most useful entries first. It has every directive and every function.
pub fn syntax_help() -> Vec<HelpEntry> {
    entries().collect()
}

fn entries() -> impl Iterator<Item = HelpEntry> {
    GROUPS
        .iter()
        .flat_map(|&(group, lines)| lines.iter().map(move |&(example, meaning)| HelpEntry { group, example, meaning }))
}

/// Finds the entry that explains a directive or a function: the first whose example has it.
pub struct Meanings(Vec<(&'static str, HelpEntry)>);

impl Meanings {
    pub fn new() -> Meanings {
        let mut by_word = Vec::new();
        for entry in entries() {
            let text = notation::parse(entry.example, &Limits::default());
            by_word.extend(text.all_directives().filter_map(|it| it.word()).map(|word| (word.name, entry)));
        }
        Meanings(by_word)
    }

    pub fn of_directive(&self, word: &str) -> Option<HelpEntry> {
        self.0.iter().find(|(name, _)| *name == word).map(|&(_, entry)| entry)
    }

    pub fn of_function(name: &str) -> Option<HelpEntry> {
        let call = format!("{name}(");
        let is_whole_name = |before: &str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        entries().find(|it| it.example.match_indices(&call).any(|(at, _)| is_whole_name(&it.example[..at])))
    }
}

/// Each group's examples and their meanings. An example uses only what it explains and what earlier ones have.
#[rustfmt::skip]
const GROUPS: &[(&str, &[(&str, &str)])] = &[
    ("Dice and chance", &[
        ("{roll:2d6+1}", "Rolls dice, and gives the total."),
        ("{dice:2d6 rats and d4 bats}", "Rolls all the dice in a sentence."),
        ("{oneof:rain|fog|sun}", "Picks one of the options."),
        ("{random:rain:fog} or {pick:item:hail;snow}", "Picks one of the options. These are the spellings of Quest."),
        ("The door is {chance:25:locked|open}.", "Gives the first text that many times in 100, and otherwise the second."),
        ("{int:10:20}", "Gives a whole number from the first to the second."),
        ("{float}", "Gives a fraction between 0 and 1."),
    ]),
    ("Tables and names", &[
        ("{table:color}", "Rolls on a table."),
        ("{table:color*3}", "Rolls on it three times. The number may be dice."),
        ("{distinct:color*3}", "Rolls on a table several times, with no row twice."),
        ("{{deal:color}} and {{deal:color}}", "Rolls on a table, and leaves that row out for the rest of this result."),
        ("{{deal:color}}, {{put-back:color}}{{deal:color}}", "Deals a row (deal), and then returns the dealt rows to the table (put-back)."),
        ("{table:shop#Keeper}", "Gives one column of a table, or one field of a record."),
        ("{table:color[label<>red]}", "Rolls among the rows that meet a condition."),
        ("{row:paint:color}{paint.label} walls, {paint.label} doors", "Rolls a row and names it, so that you can use its columns."),
        ("{name:norse:female}", "Gives a person's name. You may leave out the gender."),
    ]),
    ("Wording", &[
        ("{a:owl}", "Puts \"a\" or \"an\" in front."),
        ("{plural:wolf}", "Gives the plural."),
        ("{count:1d4:thief}", "Gives a number with its noun: 1 thief, 3 thieves."),
        ("{cap:old mill}", "Starts the text with a capital."),
        ("{title:lord of the fens}", "Adds capitals as in a title."),
        ("{{cap-each:lord of the fens}}", "Starts every word with a capital."),
        ("{upper:Run}, {lower:Hide}", "Puts all the text in capitals (upper), or in small letters (lower)."),
        ("{{plural-first:cup of tea}}", "Puts the first word in the plural."),
        ("{{past:open the gate}}", "Puts the first word in the past tense."),
        ("{join: and :a sword|{chance:50:a shield}}", "Joins the options that are not empty."),
        ("{{replace:s:sss:yes, master}}", "Replaces one text with another."),
        ("{{tidy:a(n) {chance:50:old}  cart}}", "Takes out spare spaces and blank lines, and turns a(n) into \"a\" or \"an\"."),
        ("\\{not a roll\\}", "A backslash makes a brace, a colon or a bar plain text."),
    ]),
    ("Text that changes each time", &[
        ("{stopping:Who is there?|You again?|Go away.}", "Gives the options in order, and then stays on the last."),
        ("{cyclic:dawn|noon|dusk|night}", "Gives the options in order, and then starts again."),
        ("{deck:sun|moon|star}", "Deals the options like cards, and shuffles when they run out."),
        ("{shuffled:sun|moon|star}", "Gives the options in order the first time through, and then shuffled."),
        ("{once:A bell rings.}", "Gives the text the first time only."),
        ("Hello{notfirst: again}.", "Gives the text every time but the first."),
        ("{{seeded:north gate:{name:norse}}}", "Always gives the same result for the same key."),
    ]),
    ("Sums", &[
        ("{{=2d6*10+5}}", "Works out a sum. It may have dice and variables."),
        ("{{=min(d20, d20)}} or {{=max(d20, d20)}}", "Gives the lowest number (min), or the highest (max)."),
        ("{{=round(7/2)}}, {{=floor(7/2)}}, {{=ceil(7/2)}}", "Rounds to the nearest number (round), down (floor) or up (ceil)."),
        ("{{=abs(d6-d6)}}", "Drops a minus sign."),
        ("{{=sign(d6-d6)}}", "Gives -1, 0 or 1, by a number's sign."),
        ("{{=power(2, d6)}}, {{=sqrt(81)}}", "Raises a number to a power (power), or gives its square root (sqrt)."),
        ("{{=number(12000)}}", "Writes a number with commas: 12,000."),
        ("{{=signed(3)}}", "Writes a number with its sign: +3."),
        ("{{=words(21)}}", "Writes a number in words: twenty-one."),
        ("{{=ordinal(21)}}", "Writes a number as a position: 21st."),
        ("{{=plural_form(5, \"pl\")}}", "Says which form of a noun a number takes in a language: one, few, many and so on."),
    ]),
    ("Parts of a text", &[
        ("{{=length(\"harbour\")}}", "Counts the characters of a text."),
        ("{{=substring(\"harbour\", 2, 3)}}", "Gives some characters, from a position on: arb."),
        ("{{=position(\"harbour\", \"b\")}}", "Says where a part starts in a text, or gives 0."),
        ("{{=trim(\" a \")}}{{=trim_start(\" b\")}}{{=trim_end(\"c \")}}", "Takes the spaces off both ends (trim), the start (trim_start) or the end (trim_end)."),
        ("{{=split(\"salt;ash\", \";\")}}", "Cuts a text into a list."),
        ("{{=reverse(\"harbour\")}}", "Turns a text or a list backwards."),
        ("{{=plus(\"room \", d6)}}", "Adds two numbers, or joins two texts."),
    ]),
    ("Remembering", &[
        ("{set:hero:{name:norse}}{get:hero} is {get:hero}", "Names a text until the end of this result (set), and repeats it (get)."),
        ("{{let:gold:3d6}}{{=gold}} gold, or {{=gold*10}} silver", "Names a number or a list until the end of this result."),
        ("{keep:mayor:{name:dutch}}", "Rolls the text once, and gives the same in all later results."),
        ("{{=default(luck, 0)}}", "Gives a variable, or the second value if it is not set."),
        ("{{store:day:default(day, 0)+1}}Day {{=day}}", "Names a value for all later results too."),
        ("{{ask:season:summer|winter}}It is {{=season}}.", "Lets whoever rolls choose a value. The first option is the default."),
        ("{{quiet:{keep:villain:{name:norse}}}}Someone plots.", "Rolls the text, and shows nothing."),
        ("{{push:pet:cat|dog}}{{top:pet:rat}}{{pop:pet}}", "Puts options on a pile (push), picks from the top ones (top), and takes them off (pop)."),
    ]),
    ("Conditions", &[
        ("A chest{if 1d6>4: with a trap}.", "Gives the text only if the condition holds."),
        ("{either 2d6>=8:A hit|A miss}", "Gives the first text if the condition holds, and otherwise the second."),
        ("{{match:d6:1=none|2-5=a few|else=many}}", "Gives the branch that fits a value."),
        ("{select:{int:0:2}:cold|mild|hot}", "Gives the option with that number, counted from 0."),
    ]),
    ("Lists", &[
        ("{{=rolls(color, 3)}}", "Makes a list of rolls on a table."),
        ("{{=distinct(color, 3)}}", "Makes a list of rolls with no row twice."),
        ("{{each:paint in rolls(color, 3):{{=paint}} door|, }}", "Repeats a text for each item of a list. What follows the bar goes between them."),
        ("{{=list(rolls(color, 3))}}", "Writes a list as \"a, b and c\"."),
        ("{{=join(rolls(color, 3), \" / \")}}", "Writes a list with your own text between the items."),
        ("{{=tally(rolls(color, 9))}}", "Counts the items that are alike: 2 × red, blue."),
        ("{{=sort([d6, d6, d6])}}", "Puts a list in order."),
        ("{{=unique([d4, d4, d4])}}", "Leaves out the repeats in a list."),
        ("{{=sum([d6, d8])}}", "Adds up a list."),
        ("{{=count(1..d6)}}", "Gives the number of items in a list."),
        ("{{let:inn:make(shop)}}{inn.keeper} runs the {inn.trade}.", "Makes a record, whose fields you can then use."),
    ]),
    ("Settings of a row", &[
        ("A troll {{$when:default(level, 5)>3}}", "The row can come up only if the condition holds."),
        ("The lost crown {{$once}}", "The row comes up only once in a game."),
        ("Wolves {{$weight:default(danger, 2)}}", "Makes the row that many times as likely."),
        ("A ferry {{$id:ferry}}", "Names the row, so that a saved game still knows it after you reword it."),
        ("An alarm {{$event:alarm}}", "Tells a computer game that this row came up."),
    ]),
];
