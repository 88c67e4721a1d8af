"""Naming the slip behind a wrong answer, without giving the key away."""

from dataclasses import replace
from itertools import combinations, permutations

from flint import arb, fmpq

from derive.checking.balls import BITS, Value, precision
from derive.checking.claims import Claim
from derive.checking.deciding import Decider
from derive.checking.reporting import Report
from derive.checking.sampling import probe
from derive.checking.solved import with_signs
from derive.checking.terms import Point
from derive.notation import SET, walk
from derive.notation.tree import Number, Relation

Pairs = list[tuple[Value, Value]]
_RELAXED = {"<": "<=", ">": ">="}
_FLIPPED = {"<": ">=", ">": "<=", "<=": ">=", ">=": "<="}


def slip(report: Report) -> str:
    if report.truths:
        return _in_statement(report.claim, key_holds=bool(report.truths[0]))
    if any(value is None for value in report.answers):
        return "Your answer is undefined" + (
            " somewhere that the key is not." if report.point else "."
        )
    with precision(2 * BITS):
        return _in_set(report) if report.shape == SET else _in_values(report)


def _in_statement(claim: Claim, key_holds: bool) -> str:
    signs = {sign for part in walk(claim.key) if isinstance(part, Relation) for sign in part.signs}
    if signs & _FLIPPED.keys():
        relaxed = replace(claim, key=with_signs(claim.key, _RELAXED))
        for change, words in (
            (_RELAXED, "Check whether the boundary is included: is the inequality strict?"),
            (_FLIPPED, "Check the direction of the inequality: it is flipped."),
        ):
            mended = replace(relaxed, answer=with_signs(claim.answer, change))
            if mended.is_proved(mended.same_solutions, Decider(share=0.05)):
                return words
    return (
        "A solution is lost." if key_holds else "Your answer lets in a point that is no solution."
    )


def _same(a: Value, b: Value) -> bool:
    return not a != b


def _in_set(report: Report) -> str:
    size = len(report.keys) // max(1, len(report.claim.key.args)) or 1
    keys, answers = (
        [v[at : at + size] for at in range(0, len(v), size)] for v in (report.keys, report.answers)
    )
    lost = any(not any(all(map(_same, key, answer)) for answer in answers) for key in keys)
    extra = any(not any(all(map(_same, key, answer)) for key in keys) for answer in answers)
    if lost == extra:
        return ""
    return "A member is missing." if lost else "A member does not belong."


def _pairs(report: Report, point: Point, swapped: Point | None = None) -> Pairs:
    keys = report.values(report.goal.keys, point)
    answers = report.values(report.goal.answers, swapped or point)
    return [(k, a) for k, a in zip(keys, answers, strict=True) if k is not None and a is not None]


def _in_values(report: Report) -> str:
    here = list(zip(report.keys, report.answers, strict=True))
    probes = [probe(report.goal, turn) for turn in range(2)] if report.at else []
    pairs = [pair for pair in here if pair[0] is not None]
    pairs += [pair for point in probes for pair in _pairs(report, point)]
    if not pairs or (probes and len(pairs) < 2 * len(here)):
        return ""
    if report.claim.up_to:
        return f"No {'shift' if report.claim.up_to == 'constant' else 'allowed multiple'} of the key gives your answer."
    if words := _rounding(report, pairs):
        return words
    if all(_same(k, -a) for k, a in pairs):
        return "Check the sign: your answer is the negative of the key."
    base, scaled = next(((k, a) for k, a in pairs if k != 0), (0, 0))
    if scaled != 0 and all(_same(k * scaled, a * base) for k, a in pairs):
        ratio = scaled / base
        if len(pairs) > 1 or any(_same(ratio * d, n) for n, d in permutations((1, 2), 2)):
            return "Your answer is out by a constant factor."
    if all(_same(k * a, 1) for k, a in pairs):
        return "Your answer is the reciprocal of the key."
    if len(here) > 1:
        return _in_components(report, pairs, len(here))
    if probes and all(_same(a - k, pairs[0][1] - pairs[0][0]) for k, a in pairs):
        return "Your answer is out by an added constant."
    return _swapped_names(report, probes)


def _rounding(report: Report, pairs: Pairs) -> str:
    decimals = [n for n in walk(report.claim.answer) if isinstance(n, Number) and "." in n.digits]
    if not decimals:
        return ""
    places = min(len(n.digits.lower().partition("e")[0].partition(".")[2]) for n in decimals)
    if report.at:
        close = all(abs(a - k) <= abs(k) / 100 for k, a in pairs)
    else:
        close = all(
            abs(a - k) < fmpq(1, 10**places) and abs(a - k) <= abs(arb(k)) / 4
            for k, a in pairs
            if k != a
        )
    if not close:
        return ""
    if report.claim.tolerance:
        return "This is close, but outside the tolerance: check the rounding."
    return "This is close, but an exact value is wanted: do not round."


def _in_components(report: Report, pairs: Pairs, size: int) -> str:
    wrong = sorted({place % size for place, (k, a) in enumerate(pairs) if k != a})
    if len(pairs) % size or not wrong:
        return ""
    if len(report.shape) == 2:
        row, column = divmod(wrong[0], int(report.shape[1]))
        return f"Check the entry in row {row + 1}, column {column + 1}."
    if len(wrong) == 2 and all(_same(pairs[i][0], pairs[j][1]) for i, j in permutations(wrong)):
        return f"Components {wrong[0] + 1} and {wrong[1] + 1} are swapped."
    return f"Check component {wrong[0] + 1}." if len(wrong) < size else ""


def _swapped_names(report: Report, probes: list[Point]) -> str:
    names = list(report.at)
    for a, b in combinations(names, 2) if len(names) <= 4 else ():
        pairs = (_pairs(report, point, {**point, a: point[b], b: point[a]}) for point in probes)
        unchanged = (_pairs(report, point) for point in probes)
        if all(p and _same(*p[0]) for p in pairs) and not all(
            p and _same(*p[0]) for p in unchanged
        ):
            return f"Check whether {a} and {b} are swapped.".replace("[", "").replace("]", "")
    return ""
