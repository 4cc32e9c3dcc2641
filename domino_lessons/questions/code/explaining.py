"""What a tutor would say about code that has failed."""

import ast
import builtins
import inspect
import linecache
import re
import reprlib
import textwrap
import traceback
import warnings
from collections.abc import Sequence
from contextlib import suppress
from numbers import Number
from types import FunctionType
from typing import Any

from ..._support.limits import TooLong, is_installed, is_learners
from ..._support.words import listed

_POWER = "In Python ^ is not a power: write **."
_USUAL_ERRORS = {
    r"'tuple' object (has no attribute '(append|extend|insert|remove|pop|sort|reverse)'"
    r"|does not support item|doesn't support item)": (
        "A tuple cannot be changed. Make a new one, or start from a list."
    ),
    r"'set' object has no attribute 'append'": "A set has add, where a list has append.",
    r"'list' object has no attribute 'add'": "A list has append, where a set has add.",
    r"'dict' object has no attribute '(add|append)'": (
        "{} is an empty dictionary. An empty set is set(), and an empty list is []."
    ),
    r"for \^:": _POWER,
    r"IndexError: .*index out of range": (
        "Places are counted from 0, so the last is len(...) - 1, and an empty list has none."
    ),
    r"indices must be integers.* not float|'float' object cannot be interpreted": (
        "A place or a count must be a whole number. / always gives a float, and // does not."
    ),
    r"indices must be integers": (
        "The square brackets need a place, such as 0. A for loop gives the items, not their places."
    ),
    r"^KeyError": "That key is not there yet. Test for it with in, or use get.",
    r"'NoneType'": (
        "Something here is None. That is what sort, append and shuffle give, and so does a "
        "function with no return."
    ),
    r"'int' object is not (iterable|subscriptable)|non-iterable int|type 'int' (is not|has no)": (
        "This is a single number, where a list or a tuple is needed. To count, use range."
    ),
    r"values to unpack": "There must be as many names as there are values to give them.",
    r"'int' and '(tuple|list)'|'(tuple|list)' and 'int'|concatenate \w+ \(not \"int\"\)": (
        "This mixes a number with a whole tile or list. sum(tile) is a tile's pips."
    ),
    r"can only concatenate (list|tuple)": "+ joins two lists or two tuples, but not one of each.",
    r"unhashable type": "A list or a set cannot be a key, or go in a set. A tuple can.",
    r"changed size during iteration": "Loop over a copy, or build a new collection as you go.",
    r"(min|max)\(\) (arg is an empty|iterable argument is empty)": (
        "There was nothing to choose from, so deal with that case first."
    ),
    r"^ZeroDivisionError": "Deal with the case of 0 before you divide.",
    r"^UnboundLocalError": "Give that name its first value inside the function, before this line.",
    r"name '(true|false|none)' is not defined": "Python writes True, False and None with capitals.",
    r"^NameError": "Check its spelling, and that the cell which defines or imports it has run.",
    r"is not callable": "Round brackets call a function, and square ones pick out an item.",
    r"positional argument": (
        "A call and its def must have the same inputs, and a method's first is self."
    ),
}
_UNFINISHED = {
    "memory": "before it had filled 100 MB. Is there a list or a string that keeps growing?",
    "time": "in the time allowed. Does it wait, or work on something that keeps growing?",
    "steps": "in {steps:,} steps, which is far more work than one case needs. If it is a "
    "simulation, use fewer trials. If not, look for a loop whose condition never changes.",
}
_SORTS: dict[Any, str] = {
    bool: "True or False",
    Number: "a number",
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set | frozenset: "a set",
    dict: "a dictionary",
}
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 28
_brief.maxstring = _brief.maxother = 120


class Waits(BaseException):
    """The learner's code called this function, which would wait for typing in every case."""


def written(value: object, *, whole: bool = False) -> str:
    """A value as Python, cut short if it is long."""
    try:
        return repr(value) if whole else _brief.repr(value)
    except ValueError:
        return "a number too long to write out"
    except Exception:
        return f"a broken {type(value).__name__}"


def sort_of(value: object) -> str:
    other = f"something of type {type(value).__name__}"
    return next((name for kind, name in _SORTS.items() if isinstance(value, kind)), other)


def raised(error: BaseException, steps: int) -> str:
    """Why the code stopped, and where."""
    match error:
        case TooLong(limit=limit):
            cause = _UNFINISHED[limit].format(steps=steps)
            return f"Your code was stopped because it did not finish {cause}"
        case RecursionError():
            return "Your function keeps calling itself and never stops."
        case SystemExit():
            return "Your code called exit, which ends a whole program. Use return instead."
        case Waits(args=("input",)):
            return "Your code called input. Use the names in the function's first line instead."
        case Waits():
            return f"Your code called {error}, which would stop at every case. Take that line out."
    places = [place for place in traceback.walk_tb(error.__traceback__) if is_learners(place[0])]
    lines = [linecache.getline(frame.f_code.co_filename, n).strip() for frame, n in places]
    where = f" at “{lines[-1][:200]}”" if lines and lines[-1] else ""
    why = f": {str(error)[:200].rstrip('.')}" if str(error) else ""
    text = f"{type(error).__name__}{why}"
    advice = next((said for usual, said in _USUAL_ERRORS.items() if re.search(usual, text)), "")
    return f"Your code stopped with {type(error).__name__}{where}{why}. {advice}".strip()


def likely_cause(code: object) -> str:
    """Something in the code that Python itself does not point to, if there is one."""
    for function in _functions_in(code):
        for node in syntax_of(function):
            match node:
                case ast.BinOp(op=ast.BitXor(), right=ast.Constant(value=2 | 3)):
                    return _POWER
                case ast.Call(ast.Name(name)) if said := _overwritten(function, name):
                    return said
    return ""


def _overwritten(function: FunctionType, name: str) -> str:
    """What to say if a name that is called no longer stands for the function that it did."""
    own = getattr(builtins, name, None)
    if name in function.__code__.co_varnames:
        return f"Here {name} is a variable, so it is not Python's own. Rename it." if own else ""
    found = function.__globals__.get(name, own or len)
    put_there_by_ipython = name in ("open", "exit", "quit", "input", "display")
    if callable(found) and (own in (None, found) or put_there_by_ipython):
        return ""
    undo = f"run del {name}" if own else "run its def or import again"
    return (
        f"The name {name} was overwritten, perhaps in an earlier cell. Use another name there, "
        f"and {undo}."
    )


def changed_input(names: Sequence[str], before: Sequence[Any], after: Sequence[Any]) -> str:
    """A sentence about the first input that the code has altered, if there is one."""
    for name, old, new in zip(names, before, after, strict=True):
        with suppress(Exception):  # It may now hold things that cannot be compared.
            if isinstance(old, list | set | dict) and old != new and written(old) != written(new):
                return (
                    f"Your code changed its input: {name} was {written(old)}, and is now "
                    f"{written(new)}. Whoever called it may need that, so work on a copy."
                )
    return ""


def kept_values(code: object) -> dict[str, str]:
    """What lasts from one call to the next, as it stands: globals, defaults and attributes."""
    kept: dict[str, Any] = dict(getattr(code, "__dict__", {}))
    for function in _functions_in(code):
        kept |= _globals_used(function)
        kept |= {
            name: each.default for name, each in inspect.signature(function).parameters.items()
        }
        with suppress(ValueError):  # A name in an outer function may have no value yet.
            kept |= inspect.getclosurevars(function).nonlocals
    return {name: written(value, whole=True) for name, value in kept.items()}


def kept_a_value(code: object, at_first: dict[str, str]) -> str:
    """What to say of results that vary, or "" if nothing was kept and so they vary by chance."""
    changed = [name for name, now in kept_values(code).items() if now != at_first.get(name)]
    if not changed:
        return ""
    return (
        f"Your code kept a value from an earlier call, in {listed(changed[:3])}, so this call may "
        "be right by itself. A name outside the function, a default such as [] and a value set "
        "on a class all last from one call to the next. Start afresh each time."
    )


def is_ready_made(thing: object) -> bool:
    """Whether something is a function that the learner did not write."""
    if inspect.isfunction(thing):
        return is_installed(thing.__module__ or "", thing.__code__.co_filename)
    return callable(thing)


def _functions_in(code: object) -> list[FunctionType]:
    """The learner's function or methods, and the helpers that they call."""
    waiting = list(vars(code).values()) if inspect.isclass(code) else [code]
    found: list[FunctionType] = []
    while waiting:
        each = waiting.pop(0)
        if inspect.isfunction(each) and not is_ready_made(each) and each not in found:
            found.append(each)
            waiting += _globals_used(each).values()
    return found


def _globals_used(function: FunctionType) -> dict[str, Any]:
    used = {node.id for node in syntax_of(function) if isinstance(node, ast.Name)}
    return {name: value for name, value in function.__globals__.items() if name in used}


def syntax_of(code: FunctionType) -> list[ast.AST]:
    """Every node of a function's source, or none if that cannot be had."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code)))))
    return []
