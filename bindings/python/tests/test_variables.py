from fractions import Fraction
from types import MappingProxyType

import pytest
from tablecast import Input, Library, Roller, TablecastError

HURT = {"label": "Ow.", "id": "hurt", "$when": "hp<3", "$weight": "4-hp", "$once": True}
LIBRARY = Library(
    {
        "trip": ["{{ask:terrain:Forest|Swamp}}{get:terrain}, {table:pace}"],
        "pace": ["{{ask:miles:20}}{{=miles}} miles"],
        "bark": {"mode": "best", "table": [HURT, "Hello."]},
    }
)


def test_vars_keep_their_types_and_a_calls_lie_over_the_rollers():
    hero = MappingProxyType({"max_hp": 7, "pack": range(3)})
    given = {"n": Fraction(3, 2), "brave": False, "party": ("Ann", "Bo"), "hero": hero}
    roller = Roller(LIBRARY, vars=given)
    text = "{{=n*2}} {either brave:on|back} {{=party[2]}} {{=hero.max_hp+sum(hero.pack)}}"
    given["n"] = 100
    assert roller.say(text).text == "3 back Bo 10"
    assert roller.say(text, vars={"brave": True}).text == "3 on Bo 10"
    assert roller.say(text).text == "3 back Bo 10"


def test_vars_reach_odds_and_rows_and_are_not_saved():
    roller = Roller(LIBRARY, vars={"hp": 1})
    assert [it.text for it in roller.odds("bark").outcomes] == ["Ow."]
    assert [it.text for it in roller.odds("bark", vars={"hp": 9}).outcomes] == ["Hello."]
    assert [it.label for it in roller.row_odds("bark").rows if it.seen == 1] == ["Ow."]
    saved = roller.save()
    assert roller.next_row("bark").id == "hurt"
    assert Roller.restore(LIBRARY, saved).roll("bark").text == "Hello."
    assert Roller.restore(LIBRARY, saved, vars={"hp": 2}).roll("bark").results[0].id == "hurt"


@pytest.mark.parametrize("bad", [None, {1}, b"x", print, {"deep": [None]}])
def test_what_is_not_a_value_is_a_type_error(bad):
    roller = Roller(LIBRARY)
    with pytest.raises(TypeError):
        roller.say("x", vars={"bad": bad})
    with pytest.raises(TypeError):
        Roller(LIBRARY, vars={"bad": bad})
    with pytest.raises(TypeError):
        roller.store("bad", bad)
    assert roller.stored_names() == []


def test_vars_must_be_a_mapping():
    with pytest.raises(TypeError, match="vars must be a mapping"):
        Roller(LIBRARY).say("x", vars="hp=1")


def test_inputs_are_data_and_a_value_that_is_no_option_is_an_error():
    inputs = [
        Input(name="terrain", options=["Forest", "Swamp"], default="Forest"),
        Input(name="miles", options=[], default="20"),
    ]
    assert LIBRARY.tables()[0].inputs == LIBRARY.show("trip").inputs == inputs
    roller = Roller(LIBRARY)
    assert roller.roll("trip", vars={"terrain": "swamp"}).text == "Swamp, 20 miles"
    with pytest.raises(TablecastError, match="Swamp") as raised:
        roller.roll("trip", vars={"terrain": "sea"})
    assert raised.value.code == "bad-input"


def test_a_rows_settings_are_shown_and_checked():
    shown = LIBRARY.show("bark")
    assert shown.mode == "best"
    settings = [(row.id, row.when, row.weight, row.once) for row in shown.rows]
    assert settings == [("hurt", "hp<3", "4-hp", True), (None, None, None, False)]
    assert [found.code for found in Library({"twins": ["a {{$id:x}}", "b {{$id:x}}"]}).check()] == ["duplicate-id"]


def test_stored_values_keep_their_types_through_a_save():
    values = {"brave": False, "gold": 0, "hero": {"max_hp": 7, "pack": ["rope", 1.5]}, "note": ""}
    roller = Roller(LIBRARY)
    for name, value in values.items():
        roller.store(name, value)
    later = Roller.restore(LIBRARY, roller.save())
    assert repr({name: later.stored(name) for name in later.stored_names()}) == repr(values)
    later.say("{{store:gold:gold+hero.max_hp}}")
    assert (later.stored("gold"), later.stored("silver")) == (7, None)


def test_a_records_fields_take_any_value_and_the_field_may_be_left_out():
    owl = {"fields": {"prey": "mice", "diet": "{{=list(this.prey)}}", "age": "{{=years}}"}}
    roller = Roller(Library({"owl": owl}), vars={"years": 1})
    assert roller.make("owl", name="hoot", vars={"years": 2}).fields["age"] == 2
    assert roller.set_field("hoot", "prey", ["voles", "moths"]).fields["diet"] == "voles and moths"
    assert roller.reroll("hoot", vars={"years": 3}).fields["age"] == 3
    assert roller.reroll("hoot").fields == {"prey": ["voles", "moths"], "diet": "voles and moths", "age": 1}
    assert (roller.lock("hoot").locked, roller.unlock("hoot").locked) == (["prey", "diet", "age"], [])
    with pytest.raises(TypeError, match="did you mean `name`"):
        roller.make("owl", nmae="x")
