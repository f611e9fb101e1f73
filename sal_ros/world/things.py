"""An object or a piece of furniture."""

from sal_ros.innerese import Expr, spell
from sal_ros.innerese.fields import Innerese, Value

Vector = tuple[float, float, float]
Names = tuple[Expr, ...]

COLOURS = frozenset(
    (
        *("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"),
        *("black", "white", "grey", "gray", "gold", "silver"),
    )
)


class Handhold(Value):
    """A part of a thing that fingers can take from above, such as a rim or a handle."""

    offset: Vector
    """Where their tips go, from the middle of the thing's top, in its own axes."""
    yaw: float
    """Less the thing's. They close along y."""
    width: float


class Thing(Value):
    """In metres and radians in the world frame."""

    id: str
    """Stable while the thing is tracked; the name may change."""
    name: Innerese
    fixed: bool = False
    container: bool = False
    """Things go `in` it rather than `on` it. They go along with one that is not fixed."""
    inside: Vector | None = None
    """The length, width and depth of the room in a movable container."""
    known: bool = True
    """False while the name is only a description, such as `(green thing)`."""
    maybe: tuple[Innerese, ...] = ()
    """Names that may be its own, where looks cannot tell; a Naming with one of them settles it."""
    aliases: tuple[Innerese, ...] = ()
    """The names that it had before people renamed it, oldest first."""
    words: tuple[str, ...] = ()
    """Those that fit it by its looks: its nouns, its kinds and its colours."""
    guesses: tuple[str, ...] = ()
    """Those that may, and are asked about first."""
    colour: str = ""
    rgb: Vector | None = None
    visible: bool = True
    position: Vector | None = None
    """The centre of its upright bounding box."""
    size: Vector | None = None
    """That box's extents along its own x, y and z."""
    yaw: float = 0.0
    round: bool = False
    """Its footprint is the disc inside that box."""
    flat: bool = True
    """Its top is a level face or ring, unlike a jug's cap and handle."""
    may_be_two: bool = False
    """It could as well be two like things, stacked so exactly that no seam shows."""
    hole: float = 0.0
    """The width of an opening in the middle of its top, as in a tire or a cup."""
    handholds: tuple[Handhold, ...] = ()
    """The best first, if it is too wide to be taken whole."""

    @property
    def kind(self) -> str:
        """The noun of its name: "block" for "red block 2", "can" for "can of beans"."""
        words = spell(self.name).partition(" of ")[0].split()
        nouns = [word for word in words if len(word) > 1 and not word.isdigit()]
        return nouns[-1] if nouns and (self.known or nouns[-1] in self.words) else ""

    @property
    def is_lying(self) -> bool:
        """It is clearly longer than it is tall, and would have a flat end to stand on."""
        solid = not (self.round or self.container)
        return bool(self.size and solid and max(self.size[:2]) > 1.15 * self.size[2])

    @property
    def is_numbered(self) -> bool:
        """As "screw 3" is: one of several that will do for each other."""
        return spell(self.name).rpartition(" ")[2].isdigit()

    @property
    def hue(self) -> str:
        """The colour in its name, which is the one that people go by, or else the one seen."""
        return next((word for word in spell(self.name).split() if word in COLOURS), self.colour)
