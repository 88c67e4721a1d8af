"""The symbols that may be used, each with its LaTeX, Unicode and ASCII spellings."""

import re
import unicodedata
from typing import NamedTuple


class Symbol(NamedTuple):
    kind: str
    tex: str
    text: str
    ascii: str


# LaTeX names (the first is the one we print), the character, then ASCII if it is not the name.
_ROWS = {
    "letter": """
        alpha α; beta β; gamma γ; delta δ; varepsilon ε epsilon; epsilon ϵ; zeta ζ; eta η;
        theta θ; vartheta ϑ theta; iota ι; kappa κ; lambda λ; mu μ; nu ν; xi ξ; pi π; varpi ϖ;
        rho ρ; varrho ϱ rho; sigma σ; varsigma ς; tau τ; upsilon υ; varphi φ phi; phi ϕ; chi χ;
        psi ψ; omega ω; ell ℓ l; hbar ℏ; imath ı i; jmath ȷ j""",
    "symbol": r"""
        Gamma Γ; Delta Δ; Theta Θ; Lambda Λ; Xi Ξ; Pi Π; Sigma Σ; Upsilon Υ; Phi Φ; Psi Ψ;
        Omega Ω; infty ∞ oo; partial ∂ d; nabla ∇ grad; emptyset,varnothing ∅ {}; forall ∀ for~all;
        exists ∃ there~is; nexists ∄ there~is~no; neg,lnot ¬ not; top,intercal ⊤ T; bot ⊥ _|_;
        ldots,dots,dotsc,dotso … ...; cdots,dotsb,dotsm ⋯ ...; vdots ⋮ ...; ddots ⋱ ...;
        prime ′ '; angle ∠; triangle △; square,Box □ []; blacksquare ■ []; aleph ℵ; Re ℜ; Im ℑ;
        dagger †; checkmark ✓ ok; surd √ sqrt; backslash \ \; % % %; $ $ $; # # #; & & &; _ _ _""",
    "binary": r"""
        cdot · *; times × *; div ÷ /; pm ± +/-; mp ∓ -/+; ast ∗ *; star ⋆ *; circ ∘ o;
        bullet • *; oplus ⊕ (+); ominus ⊖ (-); otimes ⊗ (x); odot ⊙ (.); cup ∪ union;
        cap ∩ intersect; setminus ∖ \; land,wedge ∧ and; lor,vee ∨ or; bmod,mod mod""",
    "relation": """
        le,leq,leqslant ≤ <=; ge,geq,geqslant ≥ >=; ne,neq ≠ !=; approx ≈ ~=; equiv ≡ ==;
        sim ∼ ~; simeq ≃ ~=; cong ≅ ~=; propto ∝ proportional~to; ll ≪ <<; gg ≫ >>; in ∈;
        notin ∉ not~in; ni ∋ contains; subset ⊂; subseteq ⊆ subset~of; supset ⊃ superset;
        supseteq ⊇ superset~of; subsetneq ⊊ proper~subset~of; perp ⟂; parallel ∥ ||; mid ∣ |;
        nmid ∤ does~not~divide; to,rightarrow → ->; leftarrow,gets ← <-; leftrightarrow ↔ <->;
        longrightarrow ⟶ -->; longleftarrow ⟵ <--; Rightarrow ⇒ =>; Leftarrow ⇐ <==;
        Leftrightarrow ⇔ <=>; implies,Longrightarrow ⟹ =>; impliedby,Longleftarrow ⟸ <==;
        iff,Longleftrightarrow ⟺ <=>; mapsto,longmapsto ↦ |->; uparrow ↑ up; downarrow ↓ down;
        nearrow ↗ up~to; searrow ↘ down~to; therefore ∴; because ∵; triangleq ≜ :=; doteq ≐ :=;
        prec ≺; succ ≻; preceq ⪯; succeq ⪰; lesssim ≲ <~; gtrsim ≳ >~; nleq ≰ not~<=;
        ngeq ≱ not~>=; nless ≮ not~<; ngtr ≯ not~>""",
    "open": "{,lbrace { {; langle ⟨ <; lfloor ⌊ floor(; lceil ⌈ ceil(; lvert | |; lVert ‖ ||",
    "close": "},rbrace } }; rangle ⟩ >; rfloor ⌋ ); rceil ⌉ ); rvert | |; rVert ‖ ||",
    "bar": "vert | |; |,Vert ‖ ||",
    "big": """
        sum ∑; prod ∏ product; int ∫ integral; iint ∬ double~integral; oint ∮ contour~integral;
        bigcup ⋃ union; bigcap ⋂ intersection; lim lim; limsup limsup; liminf liminf; max max;
        min min; sup sup; inf inf""",
}
_FUNCTIONS = """
    sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan exp log ln lg det dim ker
    deg gcd arg Pr"""
# Authors expect these to exist, though LaTeX does not define them.
_OPERATOR_NAMES = "sgn sign sech csch relu ReLU softmax argmax argmin tr rank"
_SPACES = {",": " ", ":": " ", ";": " ", " ": " ", "!": "", "quad": "  ", "qquad": "    "}


def _commands() -> dict[str, Symbol]:
    commands: dict[str, Symbol] = {}
    for kind, rows in _ROWS.items():
        for row in rows.split(";"):
            spellings, text, *spelled = row.split()
            names = spellings.split(",")
            ascii = re.sub(r"(?<=[a-z])~", " ", spelled[0]) if spelled else names[0]
            commands |= dict.fromkeys(names, Symbol(kind, "\\" + names[0], text, ascii))
    for name in _FUNCTIONS.split():
        commands[name] = Symbol("function", "\\" + name, name, name)
    for name in _OPERATOR_NAMES.split():
        commands[name] = Symbol("function", rf"\operatorname{{{name}}}", name, name)
    for name, gap in _SPACES.items():
        commands[name] = Symbol("space", "\\" + name, gap, gap)
    return commands


COMMANDS = _commands()
_KEYBOARD = {
    "binary": "+-*",
    "relation": "=<>:",
    "open": "([",
    "close": ")]",
    "bar": "|",
    "punctuation": ",;",
    "symbol": "./!?'@\"`",
}
CHARACTERS = {symbol.text: symbol for symbol in COMMANDS.values()} | {
    character: Symbol(kind, character, character, character)
    for kind, characters in _KEYBOARD.items()
    for character in characters
}
CHARACTERS |= {
    "−": CHARACTERS["-"],
    "–": CHARACTERS["-"],
    "’": CHARACTERS["'"],
    "⋅": COMMANDS["cdot"],
    "∙": COMMANDS["cdot"],
    "µ": COMMANDS["mu"],
    "∆": COMMANDS["Delta"],
    "⩽": COMMANDS["le"],
    "⩾": COMMANDS["ge"],
    "~": COMMANDS[" "],
    "°": Symbol("symbol", r"{{}^{\circ}}", "°", "deg"),
    "≔": Symbol("relation", ":=", "≔", ":="),
    "✗": Symbol("symbol", r"\times", "✗", "x"),
}
BLACKBOARD = dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))
CHARACTERS |= {c: Symbol("symbol", rf"\mathbb{{{n}}}", c, n) for n, c in BLACKBOARD.items()}
COMMANDS |= {name: CHARACTERS[BLACKBOARD[name]] for name in "CNQRZ"}
COMMANDS |= {
    name: CHARACTERS[character]
    for name, character in zip(
        ("lt", "gt", "colon", "lbrack", "rbrack", "degree", "coloneqq"), "<>:[]°≔", strict=True
    )
}

SUPERSCRIPTS = dict(zip("0123456789+-niT⊤∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵀᵀ°′", strict=True))
SUBSCRIPTS = dict(zip("0123456789+-ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₜ", strict=True))
# The combining character of each accent.
ACCENTS = {
    "hat": "\u0302",
    "bar": "\u0304",
    "tilde": "\u0303",
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "vec": "\u20d7",
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴰᴺᵀ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
SCRIPT_RUN = f"[{_RAISED}]+|[{_LOWERED}]+"


def script_run(run: str) -> tuple[str, str]:
    """`^` or `_`, and the same characters at full size."""
    plain = unicodedata.normalize("NFKC", run).replace("−", "-")
    return "^" if run[0] in _RAISED else "_", plain


_PLAIN = {
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑─", "-"),
    "—": "--", "│": "|", "█": "#", "€": "EUR", "£": "GBP", "ŷ": "y_hat", "\u0302": "_hat",
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
}  # fmt: skip


def _spaced(word: str, before: bool = False, after: bool = False) -> str:
    return (" " if before else "") + word + (" " if after else "")


def _spelled(match: re.Match[str]) -> str:
    found, text = match[0], match.string
    before = text[max(0, match.start() - 1) : match.start()]
    after = text[match.end() : match.end() + 1]
    if match["script"]:
        mark, plain = script_run(found)
        whole = plain.isdigit() or len(plain) == 1
        return _spaced(mark + (plain if whole else f"({plain})"), after=after.isalnum())
    if match["radicand"]:
        return _spaced(f"sqrt({to_ascii(match['radicand'])})", before=before.isalnum())
    if found in _PLAIN:
        return _PLAIN[found]
    if found in CHARACTERS:
        word = CHARACTERS[found].ascii
        # Words must not run together: ηy is not "etay".
        gap = word[0].isalpha() and before.isalnum() and before.isascii()
        runs_on = word[-1].isalpha() and after.isalnum() and not re.match(SCRIPT_RUN, after)
        return _spaced(word, before=gap, after=runs_on)
    parts = unicodedata.normalize("NFKD", found)
    if "⁄" in parts:
        return f"({parts.replace('⁄', '/')})"
    bare = "".join(c for c in parts if not unicodedata.combining(c))
    return bare if bare.isascii() and "\u0338" not in parts else f"<U+{ord(found):04X}>"


def to_ascii(plain: str) -> str:
    """The same text for a terminal without Unicode."""
    if plain.isascii():
        return plain
    pattern = rf"(?P<script>{SCRIPT_RUN})|√(?P<radicand>[0-9]+(?:\.[0-9]+)?|[A-Za-zα-ω])|[^\0-~]"
    return re.sub(pattern, _spelled, plain)
