"""Words that exclude each other: opposites, operations, quantifiers and units."""

from collections import Counter

from epigraph.core.text.reading import Tokens
from epigraph.core.text.terms import stem

# A line is a set of alternatives, and the words within one alternative are as good as each other.
_CONTRASTS = """
+ add addition sum | - subtract subtraction difference | × multiply multiplication product \
| / divide division quotient | ^ exponent | √ root
all every each any always no none never | some sometimes | most usually | rarely seldom
positive | negative
even | odd
prime | composite
true right correct | false wrong incorrect
same equal like alike identical | different differ opposite unequal unlike
greater more larger bigger higher longer increase grow rise raise gain up upward \
large big high long | less fewer smaller lower shorter decrease reduce shrink fall \
lose loss down downward small low short
maximum greatest largest biggest highest longest | minimum least smallest lowest shortest
numerator top above | denominator bottom below
left | right
factor divisor | multiple multiples
adjacent | opposite | hypotenuse
first ~1 | last
inside interior indoors | outside exterior outdoors
open | closed
include | exclude
symmetric | asymmetric
discrete | continuous
horizontal row | vertical column
parallel | perpendicular
acute | obtuse | reflex
complementary | supplementary
convex | concave
clockwise | anticlockwise counterclockwise
converge | diverge
directly | inversely
necessary | sufficient
union ∪ | intersection ∩
subset ⊂ ⊆ | superset ⊃ ⊇
sin sine | cos cosine | tan tangent
radius | diameter
triangle | quadrilateral | pentagon | hexagon | heptagon | octagon
linear | quadratic | cubic | exponential
area | perimeter circumference | volume
mean average | median | mode
domain | range
~1 1 finite | infinite ∞
hot warm heat | cold cool
fast faster quickly | slow slower slowly
heavy heavier | lighter
strong stronger | weak weaker
full | empty
attract | repel
absorb | release emit
expand | contract
acid acidic | alkali alkaline basic
endothermic | exothermic
north | south | east | west
mm millimetre millimeter | cm centimetre centimeter | m metre meter | km kilometre kilometer \
| inch inches | ft foot feet | yard | mile
mg milligram | g gram | kg kilogram | ounce | lb pound
ml millilitre milliliter | litre liter
ones | tens | hundreds | thousands | tenths | hundredths | thousandths
minute | hour | day | week | month | year
° | radian
celsius C | fahrenheit F | kelvin K
"""
# Their stems are those of "multiplication" and "division".
_UNSTEMMED = {"multiple", "multiples", "divisible"}
_DENYING_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "ab", "non")
_SHORTEST_DENIED = 4
# These only look like denials.
_NOT_DENIALS = {"inside", "inverse", "display", "import", "inform", "improve", "discount", "inflow"}


def _base(token: str) -> str:
    return stem(token) if token.islower() and token not in _UNSTEMMED else token


_GROUPS = [
    {_base(word): side for side, words in enumerate(line.split("|")) for word in words.split()}
    for line in _CONTRASTS.strip().splitlines()
]


def contrast(a: Tokens, b: Tokens) -> tuple[str, str] | None:
    """A word of each statement that stands where the other has an alternative to it."""
    bases = [[(_base(token), token) for token in tokens] for tokens in (a, b)]
    for group in _GROUPS:
        first, second = (
            [(group[base], word) for base, word in each if base in group] for each in bases
        )
        if first and second and (found := _exchanged(first, second)):
            return found
    return None


def denied_by_prefix(tokens: Tokens, other: Tokens) -> list[str]:
    """Those such as "irrational", where the other statement has "rational" in their place."""
    own, others = Counter(tokens), Counter(other)
    return [
        word
        for word in own - others
        for prefix in _DENYING_PREFIXES
        if word.startswith(prefix) and word not in _NOT_DENIALS
        if len(rest := word.removeprefix(prefix)) >= _SHORTEST_DENIED and others[rest] > own[rest]
    ]


def _exchanged(a: list[tuple[int, str]], b: list[tuple[int, str]]) -> tuple[str, str] | None:
    first, second = (Counter(side for side, _ in each) for each in (a, b))
    only_a, only_b = first - second, second - first
    # How often a word is repeated is a matter of style, unless the two are otherwise level.
    if (
        only_a
        and only_b
        and (len(a) == len(b) or (only_a.keys() - second.keys() and only_b.keys() - first.keys()))
    ):
        return dict(a)[next(iter(only_a))], dict(b)[next(iter(only_b))]
    return None
