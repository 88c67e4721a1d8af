"""Naming the slip behind a wrong answer, without giving the key away."""

from dataclasses import replace
from itertools import combinations, permutations

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.balls import BITS, Value, is_nonzero, precision
from derive.checking.claims import Claim
from derive.checking.deciding import Decider
from derive.checking.reporting import Report
from derive.checking.rounding import last_place
from derive.checking.sampling import probe
from derive.checking.solved import with_signs
from derive.checking.terms import Point, Term
from derive.notation import SET, free_names, walk
from derive.notation.tree import Logic, Relation

Pairs = list[tuple[Value, Value]]
ROUNDED = "This is close, but an exact value is wanted: do not round."
_RELAXED = {"<": "<=", ">": ">="}
_FLIPPED = {"<": ">=", ">": "<=", "<=": ">=", ">=": "<="}


def slip(report: Report) -> str:
    if report.truths:
        is_solving = report.shape != SET and free_names(report.claim.key)
        return _in_statement(report.claim, bool(report.truths[0])) if is_solving else ""
    if any(value is None for value in report.answers):
        return "Check where your answer is defined." if report.point else "This has no real value."
    if None in report.keys or not all(arb(x).is_finite() for x in report.keys + report.answers):
        return ""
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
    if isinstance(claim.answer, Logic) and claim.answer.word != "not":
        mended = replace(claim, answer=with_signs(claim.answer, {"and": "or", "or": "and"}))
        if mended.is_proved(mended.same_solutions, Decider(share=0.05)):
            return 'Check whether you mean "and" or "or": "and" needs both to hold at once.'
    return (
        "A solution is lost." if key_holds else "Your answer lets in a point that is no solution."
    )


def _same(a: Value, b: Value) -> bool:
    return not is_nonzero(a - b)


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


def _may_join(term: Term) -> bool:
    return term.op in ("if", "floor", "log", "atan", "raise") or (
        term.op == "pow" and term.value.q > 1
    )


def _pairs(report: Report, point: Point, swapped: Point | None = None) -> Pairs:
    keys = report.values(report.goal.keys, point)
    answers = report.values(report.goal.answers, swapped or point)
    return [(k, a) for k, a in zip(keys, answers, strict=True) if k is not None and a is not None]


def _in_values(report: Report) -> str:
    """A few points suggest a slip. Where a formula has pieces, it is then proved."""
    claim, size = report.claim, len(report.keys)
    if claim.up_to:
        how = "a constant added" if claim.up_to == "constant" else f"any {claim.up_to}"
        return f"It does not match even with {how}."
    pairs: Pairs = list(zip(report.keys, report.answers, strict=True))
    probes = [probe(report.goal, turn) for turn in range(2)] if report.at else []
    pairs += [pair for point in probes for pair in _pairs(report, point)]
    # Formulas with no joins that agree at unrelated points agree everywhere.
    smooth = len(pairs) == 3 * size and not any(map(_may_join, t.subterms(*report.goal.terms)))

    def proved(up_to: str, adjustment: Term) -> bool:
        adjustments = [t.at(adjustment, report.at)] * (1 if report.shape == ("D",) else size)
        mended = replace(claim, tolerance=None, up_to=up_to, adjustments=adjustments)
        return smooth or not probes or mended.is_proved(mended.same_values, Decider(share=0.05))

    if words := _rounding(report, pairs):
        return words
    if all(_same(k, -a) for k, a in pairs) and proved("scale", t.MINUS_ONE):
        return "Check the sign: your answer is the negative of the key."
    place = next((at for at, (k, _) in enumerate(pairs[:size]) if is_nonzero(k)), 0)
    (base, scaled), key, answer = pairs[place], report.goal.keys[place], report.goal.answers[place]
    if is_nonzero(base * scaled) and all(_same(k * scaled, a * base) for k, a in pairs):
        telling = len(pairs) > 1 or _same(2 * base, scaled) or _same(base, 2 * scaled)
        if telling and proved("scale", t.div(answer, key)):
            return "Your answer is out by a constant factor."
    if size > 1:
        return _in_components(report, pairs, size)
    if not probes:
        return "Your answer is the reciprocal of the key." if _same(base * scaled, 1) else ""
    if all(_same(a - k, scaled - base) for k, a in pairs) and proved(
        "constant", t.sub(answer, key)
    ):
        return "Your answer is out by an added constant."
    return _swapped_names(report, probes)


def _rounding(report: Report, pairs: Pairs) -> str:
    unit = last_place(report.claim.answer)
    if unit is None or not any(is_nonzero(a - k) for k, a in pairs[-len(report.keys) :]):
        return ""
    for key, answer in pairs:
        gap, room = abs(answer - key), abs(key) / (100 if report.at else 4)
        if is_nonzero(gap) and not (gap <= room and (report.at or gap < fmpq(1, unit.denominator))):
            return ""
    outside = "This is close, but outside the tolerance: check the rounding."
    return outside if report.claim.tolerance else ROUNDED


def _in_components(report: Report, pairs: Pairs, size: int) -> str:
    wrong = sorted({place % size for place, pair in enumerate(pairs) if not _same(*pair)})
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
