import pytest
from tablecast import Library, Roller, convert

SKY = {"sky": ["rain", "sun"]}
LIBRARY = Library(SKY)
ROLLER = Roller(LIBRARY)


@pytest.mark.parametrize(
    ("typed", "meant", "call"),
    [
        ("token", "tokens", Library),
        ("lenent", "lenient", Library.load),
        ("limit", "limits", lambda **options: convert(SKY, "csv", **options)),
        ("fileSize", "file_size", lambda **limits: Library(limits=limits)),
        ("sead", "seed", lambda **options: Roller(LIBRARY, **options)),
        ("onEvent", "on_event", lambda **options: Roller.restore(LIBRARY, ROLLER.save(), **options)),
        ("stirct", "strict", lambda **options: ROLLER.roll("sky", **options)),
        ("rollDice", "roll_dice", lambda **options: ROLLER.say("x", **options)),
        ("gendre", "gender", ROLLER.name),
        ("txt", "text", ROLLER.odds),
    ],
)
def test_an_unknown_keyword_is_a_type_error_that_suggests_the_nearest(typed, meant, call):
    with pytest.raises(TypeError, match=f"named `{typed}` .did you mean `{meant}`"):
        call(**{typed: True})


def test_a_keyword_of_another_call_is_refused_with_a_list_of_the_right_ones():
    with pytest.raises(TypeError, match=r"`seed` .the options here are .*`world`"):
        Roller.restore(LIBRARY, ROLLER.save(), seed=1)
