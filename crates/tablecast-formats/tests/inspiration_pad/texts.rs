//! What one row's text gives.

use crate::odds;

const TABLES: &str = r"
Table: One
oar
Table: Tree
ash
birch
cedar
Table: Sky
Roll: 1d6
1-2:gale
3:fog
Default: calm
Table: Price
Type: Dictionary
mule:8
Pack horse: 30
a=b:sign
Table: Hail
{$1} of {$2}
Table: Swap
[@hail with {$2}, {$1}]/{1}
Table: Tag
({$1})
Table: 2 Coins
pair
Table: Room with a view
view
Table: Old one
relic
Table: Dice
2d1+1
Table: Article
\a
";

/// Takes lines of `TEXT => ODDS`.
#[track_caller]
fn assert_rows(cases: &str) {
    let wrong = cases.lines().filter_map(|case| case.trim().split_once(" => ")).filter_map(|(row, expected)| {
        let got = odds(&format!("Table: Main\n{row}{TABLES}")).replace('\n', "⏎");
        (got != expected).then(|| format!("{row} gives {got:?}, not {expected:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn calls_with_counts_names_and_arguments() {
    assert_rows(
        r#"[@one] [ @ ONE ] => oar oar
        [@3 one] => oaroaroar
        [@{1d2} one >> implode] => oar 1/2 / oar, oar 1/2
        [@1d2 one] => oar 1/2 / oaroar 1/2
        -[@{1d2-1} one] => - 1/2 / -oar 1/2
        {n==2}[@{n} one] [@{n}+1 one] => oaroar oaroaroar
        {n==''}[@{n} one] => oar
        [@[|2|Old] one] => oaroar 1/2 / relic 1/2
        [@2 Coins] [@2 2 Coins] => pair pairpair
        [@Room with a view] => view
        [@v=one]/{v} [@W==2 one >> implode]/{$w} => oar/oar /oar, oar
        [@hail with Ida, Kent] => Ida of Kent
        [@swap with a, [@one]] => oar of a/a
        [@hail with a\, b, x=y] => a, b of x=y
        [@2 tag with [|a|b]] => (a)(a) 1/2 / (b)(b) 1/2
        {x=='ne'}[@o{x}] => oar
        [@2 [|one|2 Coins]] => oaroar 1/2 / pairpair 1/2
        [|hot|cold|]. => . 1/3 / cold. 1/3 / hot. 1/3
        [|{x==1}|{x==2}]{x} => 1 1/2 / 2 1/2
        [v==a >> upper][w==|b|b]{x=={v} {w}}{x} [HD=3] => A b HD=3
        [plain] [old oak >> proper] => plain Old Oak"#,
    );
}

#[test]
fn picks_and_deals() {
    assert_rows(
        r#"[#2 tree] ([#9 tree][#0 tree][#x tree]) => birch ()
        [#2 sky] [#6 sky] [#-4 sky] [#{7/2-1} sky] => gale calm calm gale
        [#MULE price] [#pack horse price] [#"a=b" price] ([#ox price][@price]) => 8 30 sign ()
        {beast=='mule'}{t=='price'}[#{$beast} {t}] => 8
        [#tree] => ash
        [!4 tree >> sort >> implode] => ash, birch, cedar
        [!one]/[!one]/[@one] => oar//oar
        {t=='one'}[!{t}]/[!one] => oar/
        [!9 sky >> sort >> implode] => fog, gale"#,
    );
}

#[test]
fn expressions() {
    assert_rows(
        r#"{7/2} {2^3} {-2^2} {floor(7/2)} {round(2.5)} {sqrt(16)} {sign(-3)} {abs(-3)} {max(1, 4, 2)} => 3.5 8 -4 3 3 4 -1 3 4
        {n=2+3}/{n} {N==4}{n*2} {!{$n}-1} => 5/5 8 3
        {'a'+'b'} {2>1} {if(2>1,'y','n')} {if(0,'y')}. => ab 1 y .
        {a=='x'}{b==2}{a+b} {b+b} {b+unset} {unset*2} => x2 4 2 0
        {n==2}{{n}d1} {(n+1)d1} {1d{n-1}} {d1} {1d$n*0} => 2 3 1 1 0
        {mod=='+2'}{1d1{$mod}} {[@dice]*2} {2d1kh1} => 3 6 1
        {hit points==3}{hit points*2} {$Hit Points} => 6 3
        {oar=='x'}{v1=='y'}{$[@one]}{v{2-1}} => xy
        {x=='[when]1>0[do]it's "so": a|b[end]'}{x} => it's "so": a|b
        {sex==Male}{if(sex=Male,'he','she')} {if(sex<>'Male','a','b')} => he b
        {length('héllo')} {substr('harbour',2,3)} {trim(' a ')}. => 5 arb a.
        {if(1, 'a', 1/0)} {if(0, yes, no)} {x={1d1} gold} => a no 1 gold
        {rep} {app} => 1 Tablecast"#,
    );
}

#[test]
fn conditions() {
    assert_rows(
        r#"[when]2>10[do]y[else]n[end] => n
        [when]{unset}[do]y[else]n[end][when]0[do]y[end][WHEN] x [DO]![END] => n!
        [when not]a=A[do]y[end] => y
        {x=='Any'}[when] {$x} = "Any" [do] a: b|c [else] no [end]. => a: b|c .
        {a==2}[when]{a}+9>10[do]y[end][when]a=2[do]y[end][when]$a<>2[do]n[end] => yy
        {a==2}[when]{a}<3[do][when]{a}>2[do]3[else]2[end][else]big[end] => 2
        {a==2}[when]{a}=1 or {a}=2[do]y[end][when]{a}=2 and {a}>5[do]n[end] => y
        [when]salt and ash=salt and ash[do]y[end] => y
        [[when]1[do]y[end] >> upper] => Y
        [when]{1d4}=1[do]y[else]n[end] => n 3/4 / y 1/4"#,
    );
}

#[test]
fn filters() {
    assert_rows(
        r#"[@3 one >> implode \_and\_] [@2 one >> implode ", "] [@2 one >> implode <br>] => oar and oar and oar oar, oar oar⏎oar
        [!3 tree >> implode >> sort] => ash, birch, cedar
        [!3 tree >> reverse >> sort >> implode /] => hcrib/hsa/radec
        [OLD oak >> proper] [a >> upper] [A >> lower] [a >> bold] => Old Oak A a a
        [harbour >> left 2] [harbour >> right] [harbour >> right 3] [harbour >> substr 2 3] [harbour >> substr 5 0] => ha r our arb our
        [harbour >> length] [harbour >> at b] [harbour >> at z] [harbour >> replace /r/l/] [harbour >> replace /r//] => 7 4 0 halboul habou
        [3 >> +-] [-3 >> plusminus] ([\_a\_ >> trim])([\_a\_ >> ltrim])([\_a\_ >> rtrim]) => +3 -3 (a)(a )( a)
        [@2 one >> each tag >> implode] [ab >> eachchar tag] => (oar), (oar) (a)(b)"#,
    );
    assert_eq!(odds("Formatting: text\nTable: A\n[a >> bold]  [a >> italic] [a >> underline]"), "A  *a* \"a\"");
}

#[test]
fn escapes_comments_and_html() {
    assert_rows(
        r#"a\nb\_c\z \[d\] \{1d6\} \\ => a⏎b c [d] {1d6} \
        \a owl, \a [@one], \A cat, [|\a|\a] egg, [@article] elk => an owl, an oar, A cat, an egg, an elk
        see http://example.org/a // a note => see http://example.org/a
        <b>bold</b><BR/>a &amp; b &#233; <your name> 1<2 R&D;&nbspx => bold⏎a & b é <your name> 1<2 R&D; x
        <h1 class="[@one >> upper]">Inn</h1><p>one</p><p>two</p><ul><li>a<li>b</ul>end => Inn⏎⏎one⏎⏎two⏎⏎• a⏎• b⏎end
        <style>p {color: red}</style><!-- note --><table><tr><td>a</td><td>b</td></tr></table> => a	b
        a [|\z|\z] b \n c => a b⏎c"#,
    );
}
