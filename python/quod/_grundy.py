"""What is known of all positions of a rule: values, losing positions, periods and quotients."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _quod
from ._game import ArithmeticPeriod, Period, Quotient, Rule, Summary, _rule
from ._inputs import Limits, ordered

if TYPE_CHECKING:
    from typing_extensions import Unpack


def grundy_values(
    rule: Rule, last: SupportsIndex, *, method: str | None = None, **limits: Unpack[Limits]
) -> list[int]:
    """The Grundy values of the heaps from 0 to `last`, both included. See `heap_game` for rules.

    >>> grundy_values("kayles", 8)
    [0, 1, 2, 3, 1, 4, 3, 2, 1]
    """
    return _quod.Sequence(_rule(rule), False, method, limits).values(last)


def grundy_summary(
    rule: Rule, last: SupportsIndex, *, method: str | None = None, **limits: Unpack[Limits]
) -> Summary:
    """`grundy_values` in brief. With a closed form or a period, any `last` is quick."""
    return Summary(*_quod.Sequence(_rule(rule), False, method, limits).summary(last))


def losing_heaps(
    rule: Rule,
    last: SupportsIndex,
    *,
    misere: bool = False,
    method: str | None = None,
    **limits: Unpack[Limits],
) -> Iterator[int]:
    """The heaps from 0 to `last` that lose for the player to move, in rising order.

    >>> list(losing_heaps([1, 3, 4], 14))
    [0, 2, 7, 9, 14]
    """
    return _quod.Sequence(_rule(rule), misere, method, limits).losing(last)


def _last(last: Any) -> list[Any]:
    return ordered(last, "the last position") if hasattr(last, "__iter__") else [last]


def grundy_table(
    rule: str, last: SupportsIndex | Iterable[SupportsIndex], **limits: Unpack[Limits]
) -> dict[tuple[int, ...], int]:
    """The Grundy value of each position of several numbers. `last` bounds each of them.

    >>> grundy_table("wythoff", (1, 2))
    {(0, 0): 0, (0, 1): 1, (0, 2): 2, (1, 0): 1, (1, 1): 2, (1, 2): 0}
    """
    rows = _quod.PositionTable(rule, _last(last), False, None, limits).values()
    return {tuple(position): value for position, value in rows}


def losing_positions(
    rule: str,
    last: SupportsIndex | Iterable[SupportsIndex],
    *,
    misere: bool = False,
    method: str | None = None,
    **limits: Unpack[Limits],
) -> Iterator[tuple[int, ...]]:
    """The positions of `grundy_table` that lose for the player to move, in rising order.

    With one bound for both heaps, Wythoff's pairs come once each, the smaller heap first.

    >>> list(losing_positions("wythoff", 10))
    [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]
    """
    return map(tuple, _quod.PositionTable(rule, _last(last), misere, method, limits).losing())


@overload
def grundy_period(
    rule: Rule,
    *,
    arithmetic: Literal[True],
    up_to: SupportsIndex | None = None,
    method: str | None = None,
    **limits: Unpack[Limits],
) -> ArithmeticPeriod: ...
@overload
def grundy_period(
    rule: Rule,
    *,
    arithmetic: bool = False,
    up_to: SupportsIndex | None = None,
    method: str | None = None,
    **limits: Unpack[Limits],
) -> Period: ...
def grundy_period(
    rule: Rule,
    *,
    arithmetic: bool = False,
    up_to: SupportsIndex | None = None,
    method: str | None = None,
    **limits: Unpack[Limits],
) -> Period:
    """The proven period of the Grundy values. If none is proven by the heap `up_to`, `LimitError`.

    With `arithmetic`, the values may gain a constant over each period.

    >>> grundy_period("kayles")
    Period(length=12, preperiod=71)
    >>> grundy_period("0.8B", arithmetic=True)
    ArithmeticPeriod(length=7, preperiod=7, saltus=4)
    """
    sequence = _quod.Sequence(_rule(rule), False, method, limits)
    (length, preperiod, saltus), used, drawing = sequence.period(up_to, arithmetic)
    if arithmetic:
        return ArithmeticPeriod(drawing, length, preperiod, used, saltus)
    return Period(drawing, length, preperiod, used)


def misere_quotient(
    rule: Rule, *, up_to: SupportsIndex | None = None, **limits: Unpack[Limits]
) -> Quotient:
    """The misère quotient of all heaps, or of those `up_to` a last. Unverified, it is `LimitError`.

    >>> misere_quotient("kayles")
    Quotient(order=40, losing=9, period=12, preperiod=71)
    """
    return Quotient(*_quod.Sequence(_rule(rule), True, None, limits).quotient(up_to))
