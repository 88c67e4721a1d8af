"""Whether any point lies in a case, taking each generator as an unknown with known properties.

That forgets how exp(x) goes with x, so "none" is a proof, and a point is only a nomination.
"""

from collections.abc import Iterator

from flint import arb

from derive.checking import terms as t
from derive.checking.algebraic import exactly
from derive.checking.balls import BITS, Balls, is_nonzero, precision
from derive.checking.cases import Case
from derive.checking.cells import Values, point_where, simplest_between
from derive.checking.linear import contradictory
from derive.checking.ring import Generator, Poly, Ring
from derive.checking.signs import Constraint
from derive.checking.terms import ANY, NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO


def constraints_of(case: Case) -> list[Constraint]:
    """The case's facts, and what is known of each generator that they name."""
    constraints = list(case.facts.values())
    seen: list[Generator] = []
    for poly, _ in constraints:  # The list grows as the properties name further generators.
        for generator in case.ring.generators(poly):
            if generator not in seen:
                seen.append(generator)
                constraints += _properties(generator, case)
    return constraints + list(_cauchy_schwarz(seen, case))


def _properties(generator: Generator, case: Case) -> Iterator[Constraint]:
    poly, ring = generator.poly, case.ring
    top, bottom = generator.argument or (ring.zero, ring.one)
    if generator.constant and not (generator.kind == "root" and top.is_constant()):
        yield from _bounds(generator, ring)
    elif generator.signs != ANY:
        yield poly, generator.signs
    if generator.relation is not None and not (generator.constant and generator.kind == "sin"):
        yield generator.relation, ZERO
    elif generator.kind == "whole":
        yield poly - top, ZERO
    elif generator.kind == "floor":
        yield (top - poly * bottom) * bottom, NONNEGATIVE
        yield (top - (poly + 1) * bottom) * bottom, NEGATIVE
    elif generator.kind == "cos" and not generator.constant:
        yield 1 - poly, NONNEGATIVE
        yield 1 + poly, NONNEGATIVE
    elif generator.kind == "atan" and not generator.constant:
        quarter_turn = case.value(t.PI)[0] / 2
        yield quarter_turn - poly, POSITIVE
        yield quarter_turn + poly, POSITIVE


def _bounds(constant: Generator, ring: Ring) -> Iterator[Constraint]:
    """That a constant lies between two simple rationals, each just clear of its ball."""
    with precision(BITS):
        value = arb(Balls({}, ring.budget).value(constant.meaning))
        slack = abs(value) / 2**70 if is_nonzero(value) else arb(2) ** -100
        for side, signs in ((-1, POSITIVE), (1, NEGATIVE)):
            near, far = (value + side * step * slack for step in (1, 2))
            edge = exactly(near.upper() if side > 0 else near.lower())
            ends = sorted([edge, edge + side * abs(exactly((far - near).mid()))])
            yield constant.poly - simplest_between(*ends), signs


def _cauchy_schwarz(seen: list[Generator], case: Case) -> Iterator[Constraint]:
    """(u·v)² ≤ (u·u)(v·v), and no component of u is longer than u."""
    ring = case.ring
    for total in seen:
        if total.kind != "total" or not total.argument:
            continue
        monomial = total.argument[0]
        vectors = ring.generators(monomial)
        if monomial.total_degree() != 2:
            continue
        if len(vectors) == 1:
            prefix = vectors[0].meaning.value.split("[")[0] + "["
            parts = [g for g in seen if g.kind == "var" and g.meaning.value.startswith(prefix)]
            yield from ((total.poly - part.poly**2, NONNEGATIVE) for part in parts)
        elif any(ring.by_key.get(ring.key("total", v.poly**2)) in seen for v in vectors):
            u, v = (case.summed(vector.poly**2).poly for vector in vectors)
            yield from ((poly, NONNEGATIVE) for poly in (u * v - total.poly**2, u, v))


def solve(constraints: list[Constraint], ring: Ring) -> Values | None:
    """Values of the generators that meet every constraint, or None. Raises Unsure."""
    if contradictory(constraints, ring):
        return None
    solved: list[tuple[Generator, Poly]] = []
    while step := _next_step(constraints, ring):
        constraint, unknown, value = step
        solved.append((unknown, value))
        constraints = [
            (_put(poly, unknown, value, ring), signs)
            for poly, signs in constraints
            if (poly, signs) != constraint
        ]
    found = _solve_groups(_independent(constraints, ring), ring)
    if found is None:
        return None
    values = dict.fromkeys(ring.by_index, t.ONE) | found
    values |= {g.index: g.meaning for g in ring.by_index.values() if g.constant}
    for unknown, value in reversed(solved):
        values[unknown.index] = ring.term(value, values)
    return values


def _put(poly: Poly, unknown: Generator, value: Poly, ring: Ring) -> Poly:
    """The polynomial with the value in place of the unknown."""
    if poly.degrees()[unknown.index] <= 0:
        return poly
    groups = ring.grouped(poly, [unknown])
    return sum(
        (ring.times(c, ring.raised(value, int(m.total_degree()))) for m, c in groups), ring.zero
    )


def _next_step(
    constraints: list[Constraint], ring: Ring
) -> tuple[Constraint, Generator, Poly] | None:
    """An unknown that one constraint settles: by an equation, or since nothing else names it."""
    ring.budget.spend(10 * len(constraints))
    degrees = [poly.degrees() for poly, _ in constraints]
    for (poly, signs), own in zip(constraints, degrees, strict=True):
        for g in ring.generators(poly):
            if own[g.index] > 1 or not (slope := poly.derivative(g.index)).is_constant():
                continue
            alone = sum(other[g.index] > 0 for other in degrees) == 1
            if not g.integer and (signs == ZERO or alone):
                target = next(value for value in (1, -1, 0) if t.sign_of(value) & signs)
                return (poly, signs), g, g.poly - (poly - target) / slope
    return None


def _independent(constraints: list[Constraint], ring: Ring) -> list[list[Constraint]]:
    """The constraints in groups that share no unknown, the smallest first."""
    groups: list[tuple[set[Generator], list[Constraint]]] = []
    for constraint in constraints:
        names, members = set(ring.generators(constraint[0])), [constraint]
        for group in [group for group in groups if group[0] & names]:
            groups.remove(group)
            names, members = names | group[0], group[1] + members
        groups.append((names, members))
    return [members for _, members in sorted(groups, key=lambda group: len(group[0]))]


def _solve_groups(groups: list[list[Constraint]], ring: Ring) -> Values | None:
    """One group with no solution settles it, even if another is too hard."""
    values: Values = {}
    unsure = False
    for group in groups:
        try:
            found = _solve_group(group, ring)
        except t.Unsure:
            unsure = True
            continue
        if found is None:
            return None
        values |= found
    if unsure:
        raise t.Unsure
    return values


def _solve_group(constraints: list[Constraint], ring: Ring) -> Values | None:
    poly, signs = constraints[0]
    if poly.is_constant():
        return {} if t.sign_of(poly.leading_coefficient()) & signs else None
    # Being unequal is often the costliest constraint, and seldom the one that fails.
    firm = [constraint for constraint in constraints if constraint[1] != NONZERO]
    if firm and len(firm) < len(constraints) and len(ring.generators(poly)) > 1:
        groups = _independent(firm, ring)
        if any(point_where(group, ring) is None for group in groups):
            return None
    return point_where(constraints, ring)
