"""What the engine calls back: custom tokens, event handlers and live worlds."""

import inspect
import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

from . import _engine
from ._draws import Draws
from ._errors import require_frames
from ._live_world import LiveWorld, answer

T = TypeVar("T")

# Keeping a callback's exception takes fewer frames than this.
_FRAMES_PER_EXCEPTION = 6


class _CallbackDraws(Draws):
    """Random draws that work only while the callback that received them runs."""

    def __init__(self, draws: _engine.Draws) -> None:
        self._draws = draws

    def _send(self, request: str) -> str:
        return self._draws.draw(request)


class TokenCall(_CallbackDraws):
    """One use of a custom token. Its `args` are `a` and `b` for `{{word:a:b}}`, expanded."""

    def __init__(self, draws: _engine.Draws, args: list[str]) -> None:
        super().__init__(draws)
        self.args = args


class Event(_CallbackDraws):
    """A row's event, which is handled before the row's label is expanded."""

    def __init__(self, draws: _engine.Draws, name: str) -> None:
        super().__init__(draws)
        self.name = name
        self._said = ""

    def say(self, text: object) -> None:
        """Adds text before the row's label. It is not expanded."""
        self._said += str(text)


Token: TypeAlias = Callable[[TokenCall], str | int | float]
EventHandler: TypeAlias = Callable[[Event], object]
RollerMethod: TypeAlias = Callable[[str, int, str | None, str | None], T]


class EngineCall:
    """One call to the engine, with the functions that it may call back."""

    __slots__ = ("on_event", "raised", "tokens", "world")

    def __init__(self, tokens: Mapping[str, Token], on_event: EventHandler | None, world: LiveWorld | None) -> None:
        self.tokens = tokens
        self.on_event = on_event
        self.world = world
        self.raised: list[BaseException] = []

    def run(self, method: RollerMethod[T], argument: str, flags: int, this: str | None, variables: str | None) -> T:
        require_frames(_FRAMES_PER_EXCEPTION)
        outer = _current_call.set(self)
        try:
            return method(argument, flags, this, variables)
        except _engine.Failure:
            if not self.raised:
                raise
        finally:
            _current_call.reset(outer)
        # Raised outside the `except` block, so that the engine's failure does not become its `__context__`.
        raise self.raised.pop()


_current_call: ContextVar[EngineCall] = ContextVar("active")


def run_callback(callback_json: str, draws: _engine.Draws) -> str:
    """The engine calls this to run a callback."""
    callback, call = json.loads(callback_json), _current_call.get()
    if "object" in callback:
        world = call.world
        return "null" if world is None else answer(world, callback["kind"], callback["object"], callback.get("name"))
    if "token" in callback:
        text: object = call.tokens[callback["token"]](TokenCall(draws, callback["arguments"]))
        if not isinstance(text, str | int | float):
            raise TypeError(f"the token {callback['token']} must return text or a number, not {type(text).__name__}")
        return str(text)
    event = Event(draws, callback["event"])
    if call.on_event and inspect.iscoroutine(result := call.on_event(event)):
        result.close()
        raise TypeError("an event handler cannot be async: the roll goes on when it returns")
    return event._said


def store_exception(exception: BaseException) -> None:
    """The engine calls this with what `run_callback` raised, so that `EngineCall.run` can raise it again."""
    _current_call.get().raised.append(exception)
