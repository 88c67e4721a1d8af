"""Naming the slip behind a wrong answer, without giving the key away."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from flint import arb, fmpq

from derive.checking import terms as t
from derive.checking.balls import BITS, Value, is_nonzero, precision
from derive.checking.claims import Claim
from derive.checking.reporting import Report, chunks
from derive.checking.rounding import last_place
from derive.checking.sampling import probe
from derive.checking.solved import with_signs
from derive.checking.terms import Point, Term
from derive.notation import SET, free_names
from derive.notation.scope import DIMENSION
from derive.notation.tree import Logic, signs_in

Pairs = list[tuple[Value, Value]]
ROUNDED = "This is close, but an exact value is wanted: do not round."
_MOST_SWAPPED_NAMES = 4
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
    if signs_in(claim.key) & _FLIPPED.keys():
        relaxed = replace(claim, key=with_signs(claim.key, _RELAXED))
        for change, words in (
            (_RELAXED, "Check whether the boundary is included: is the inequality strict?"),
            (_FLIPPED, "Check the direction of the inequality: it is flipped."),
        ):
            mended = replace(relaxed, answer=with_signs(claim.answer, change))
            if mended.is_easily_proved(mended.same_solutions):
                return words
    if isinstance(claim.answer, Logic) and claim.answer.word != "not":
        mended = replace(claim, answer=with_signs(claim.answer, {"and": "or", "or": "and"}))
        if mended.is_easily_proved(mended.same_solutions):
            return 'Check whether you mean "and" or "or": "and" needs both to hold at once.'
    if key_holds:
        return "A solution is lost."
    return "Your answer lets in a point that is no solution."


def _same(a: Value, b: Value) -> bool:
    return not is_nonzero(a - b)


def _is_among(member: Sequence[Value], others: list[Sequence[Value]]) -> bool:
    return any(all(map(_same, member, other)) for other in others)


def _in_set(report: Report) -> str:
    keys = chunks(report.keys, len(report.claim.key.args))
    answers = chunks(report.answers, len(report.claim.answer.args))
    lost = not all(_is_among(key, answers) for key in keys)
    extra = not all(_is_among(answer, keys) for answer in answers)
    if lost == extra:
        return ""
    return "A member is missing." if lost else "A member does not belong."


def _may_join(term: Term) -> bool:
    """Whether a formula that uses this may be made of pieces, as sqrt(x²) is."""
    return term.op in ("if", "floor", "log", "atan", "raise") or t.is_root(term)


def _pairs(report: Report, point: Point, swapped: Point | None = None) -> Pairs:
    """The key's and the answer's entries at a point, where both are defined."""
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
    at_probes = [_pairs(report, point) for point in probes]
    pairs += [pair for found in at_probes for pair in found]

    def proved(up_to: str, adjustment: Term) -> bool:
        if not probes:
            return True
        # Formulas with no joins that agree at unrelated points agree everywhere.
        if len(pairs) == 3 * size and not any(map(_may_join, t.subterms(*report.goal.terms))):
            return True
        count = 1 if report.shape == (DIMENSION,) else size
        adjustments = [t.at(adjustment, report.at)] * count
        mended = replace(claim, tolerance=None, up_to=up_to, adjustments=adjustments)
        return mended.is_easily_proved(mended.same_values)

    if words := _rounding(report, pairs):
        return words
    if all(_same(k, -a) for k, a in pairs) and proved("scale", t.MINUS_ONE):
        return "Check the sign: your answer is the negative of the key."
    place = next((at for at, (k, _) in enumerate(pairs[:size]) if is_nonzero(k)), 0)
    key, answer = report.goal.keys[place], report.goal.answers[place]
    right, wrong = pairs[place]
    if is_nonzero(right * wrong) and all(_same(k * wrong, a * right) for k, a in pairs):
        # Any one number is a multiple of another, so then only a half or a double is a slip.
        telling = len(pairs) > 1 or _same(2 * right, wrong) or _same(right, 2 * wrong)
        if telling and proved("scale", t.div(answer, key)):
            return "Your answer is out by a constant factor."
    if size > 1:
        return _in_components(report, pairs, size)
    if not probes:
        return "Your answer is the reciprocal of the key." if _same(right * wrong, 1) else ""
    same_gap = all(_same(a - k, wrong - right) for k, a in pairs)
    if same_gap and proved("constant", t.sub(answer, key)):
        return "Your answer is out by an added constant."
    return "" if all(map(_agree, at_probes)) else _swapped_names(report, probes)


def _rounding(report: Report, pairs: Pairs) -> str:
    unit = last_place(report.claim.answer)
    if unit is None or not any(is_nonzero(a - k) for k, a in pairs[-len(report.keys) :]):
        return ""

    def is_close(key: Value, answer: Value) -> bool:
        gap = abs(answer - key)
        if not is_nonzero(gap):
            return True
        if report.at:
            return bool(gap <= abs(key) / 100)
        return bool(gap <= abs(key) / 4 and gap < fmpq(1, unit.denominator))

    if not all(is_close(key, answer) for key, answer in pairs):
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


def _agree(pairs: Pairs) -> bool:
    return bool(pairs) and _same(*pairs[0])


def _swapped_names(report: Report, probes: list[Point]) -> str:
    if len(report.at) > _MOST_SWAPPED_NAMES:
        return ""
    for a, b in combinations(report.at, 2):
        if all(_agree(_pairs(report, x, {**x, a: x[b], b: x[a]})) for x in probes):
            return f"Check whether {a} and {b} are swapped.".replace("[", "").replace("]", "")
    return ""
