"""What tells one figure from another, drawn from a seed. Colours are sRGB, from 0 to 1."""

import colorsys
from dataclasses import dataclass

import numpy as np

SKINS = (
    (0.98, 0.85, 0.76),
    (0.90, 0.71, 0.56),
    (0.72, 0.51, 0.36),
    (0.50, 0.33, 0.22),
    (0.32, 0.21, 0.15),
)
HAIRS = (
    (0.08, 0.07, 0.07),
    (0.24, 0.15, 0.10),
    (0.45, 0.29, 0.16),
    (0.66, 0.30, 0.13),
    (0.84, 0.69, 0.40),
    (0.58, 0.58, 0.58),
    (0.88, 0.87, 0.85),
)
IRISES = ((0.22, 0.13, 0.07), (0.40, 0.27, 0.12), (0.25, 0.42, 0.30), (0.27, 0.45, 0.66))
HAIRSTYLES = ("bald", "cropped", "short", "curly", "bob", "long", "bun")
BEARDS = ("none", "none", "moustache", "goatee", "full")
PATTERNS = ("plain", "plain", "stripes", "band", "jacket")


@dataclass(frozen=True, eq=False)
class Looks:
    height: float
    """In metres. The measures below are factors on an average adult's."""
    girth: float
    shoulders: float
    face_width: float
    jaw: float
    nose: float
    eye_spacing: float
    eye_size: float
    brows: float
    mouth: float
    forehead: float
    skin: np.ndarray
    hair: np.ndarray
    iris: np.ndarray
    hairstyle: str
    beard: str
    glasses: bool


@dataclass(frozen=True, eq=False)
class Clothes:
    top: np.ndarray
    trim: np.ndarray
    trousers: np.ndarray
    pattern: str
    long_sleeves: bool


def looks_of(seed: int) -> Looks:
    rng = np.random.default_rng([seed, 0])

    def varied(spread: float) -> float:
        return float(rng.uniform(1 - spread, 1 + spread))

    tone = rng.uniform(0, len(SKINS) - 1)
    skin = np.array([np.interp(tone, range(len(SKINS)), band) for band in np.transpose(SKINS)])
    hairstyle = str(rng.choice(HAIRSTYLES))
    return Looks(
        height=1.7 * varied(0.1),
        girth=varied(0.2),
        shoulders=varied(0.1),
        face_width=varied(0.1),
        jaw=varied(0.15),
        nose=varied(0.25),
        eye_spacing=varied(0.15),
        eye_size=varied(0.2),
        brows=varied(0.5),
        mouth=varied(0.25),
        forehead=varied(0.3),
        skin=skin * rng.uniform(0.98, 1.02, 3),
        hair=rng.choice(HAIRS) * rng.uniform(0.93, 1.07, 3),
        iris=rng.choice(IRISES),
        hairstyle=hairstyle,
        beard=str(rng.choice(BEARDS)) if hairstyle in HAIRSTYLES[:4] else "none",
        glasses=bool(rng.random() < 0.3),
    )


def clothes_of(seed: int) -> Clothes:
    rng = np.random.default_rng([seed, 1])

    def dyed(saturation: tuple[float, float], value: tuple[float, float]) -> np.ndarray:
        return np.array(
            colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
        )

    return Clothes(
        top=dyed((0.25, 0.85), (0.35, 0.9)),
        trim=dyed((0.0, 0.4), (0.3, 0.95)),
        trousers=dyed((0.1, 0.5), (0.18, 0.45)),
        pattern=str(rng.choice(PATTERNS)),
        long_sleeves=bool(rng.random() < 0.6),
    )
