import pytest
from tablecast import Library, Roller, TablecastError

BELL = {"bell": {"mode": "cyclic", "table": [{"event": "ring", "label": "{bell.rings}"}, "still"]}}


def roller_that_calls(function):
    return Roller(Library(BELL, tokens={"call": function}), seed=1, on_event=function)


def test_callbacks_draw_from_the_rollers_stream():
    plain = Roller(Library(), seed=1)
    roller = Roller(Library(tokens={"d": lambda call: call.dice(call.args[0])}), seed=1)
    assert roller.say("{{d:d999}} {{d:d999}}").text == f"{plain.dice('d999')} {plain.dice('d999')}"
    assert roller.float() == plain.float()


def test_a_label_sees_what_its_event_changed():
    roller = Roller(Library(BELL))
    roller.on_event = lambda event: (roller.world.set("bell", "rings", 3), event.say("{roll:1} "))
    assert roller.roll("bell").text == "{roll:1} 3"


@pytest.mark.parametrize("text", ["{cyclic:a|b}{{call}}", "{table:bell}"])
@pytest.mark.parametrize("exception", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_comes_through_and_changes_nothing(text, exception):
    def fail(call):
        call.float()
        raise exception

    roller = roller_that_calls(fail)
    before = roller.save()
    with pytest.raises(type(exception)) as raised:
        roller.say(text)
    assert raised.value is exception
    assert exception.__context__ is None
    assert "fail" in [entry.name for entry in raised.traceback]
    assert roller.save() == before
    assert roller.say("fine").text == "fine"


@pytest.mark.parametrize(
    "use", [Roller.save, Roller.float, lambda it: it.say("x"), lambda it: setattr(it, "library", Library())]
)
def test_a_roller_cannot_be_used_inside_its_own_callbacks(use):
    roller = roller_that_calls(lambda _: use(roller))
    for text in ["{{call}}", "{table:bell}"]:
        with pytest.raises(TablecastError, match="inside its own token"):
            roller.say(text)
    assert roller.say("fine").text == "fine"


def test_a_callback_can_use_other_rollers_up_to_a_nesting_limit():
    inner = roller_that_calls(lambda _: "in")
    assert roller_that_calls(lambda _: inner.say("{{call}}").text + "out").say("{{call}}{{call}}").text == "inout" * 2
    library = Library(tokens={"again": lambda _: Roller(library).say("{{again}}").text})
    with pytest.raises(TablecastError, match="limit"):
        Roller(library).say("{{again}}")


def test_a_token_must_return_text_and_cannot_draw_later():
    calls = []
    with pytest.raises(TypeError, match="must return text"):
        roller_that_calls(calls.append).say("{{call}}")
    with pytest.raises(TablecastError, match="is over"):
        calls[0].float()
