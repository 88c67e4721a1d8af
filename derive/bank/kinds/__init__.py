"""The kinds of question, a class each."""

from derive.bank.faults import Faults
from derive.bank.kinds.find import Find
from derive.bank.kinds.letters import Choice, Match, Order
from derive.bank.kinds.mathematics import Mathematics
from derive.bank.kinds.words import Recall, Term
from derive.bank.kinds.working import Working
from derive.bank.spec import PartSpec
from derive.bank.variant import Variant
from derive.english import listed

# A part is of the first kind whose marker it has.
KINDS: tuple[type[Variant], ...] = (Find, Working, Choice, Match, Order, Term, Recall, Mathematics)
_MARKERS = {kind.marker for kind in KINDS}


def _keys_of(kind: type[Variant]) -> tuple[str, ...]:
    return kind.marker, *kind.needs, *kind.allows


KEYS_OF_KINDS = {key for kind in KINDS for key in _keys_of(kind)}


def kind_of(spec: PartSpec, faults: Faults) -> type[Variant]:
    kind = next((kind for kind in KINDS if getattr(spec, kind.marker)), None)
    if kind is None:
        markers = [f"`{kind.marker}`" for kind in KINDS[::-1] if not kind.needs]
        raise spec.error(f"{spec.id} has no key. Add {listed(markers, 'or')}.")
    for key, written in spec.written.items():
        if key in KEYS_OF_KINDS and key not in _keys_of(kind):
            homes = (f"`{home.marker}`" for home in KINDS if key in _keys_of(home))
            belongs = f"It belongs with {listed(homes, 'or')}."
            mend = "Use `parts` for both." if key in _MARKERS else belongs
            faults.note(written, f"`{key}` does not go with `{kind.marker}`. Remove it. {mend}")
    if missing := [f"`{key}`" for key in kind.needs if not getattr(spec, key)]:
        raise spec.written[kind.marker].error(f"`{kind.marker}` needs {listed(missing)}. Add it.")
    return kind
