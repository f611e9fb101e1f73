"""Adaptive resonance: one fusion ART, and the networks that are built from it. NumPy only."""

from sal_ros.art.aram import ARAM, Prediction
from sal_ros.art.channel import ArtError, Channel
from sal_ros.art.codebook import Codebook
from sal_ros.art.em_art import EMART, Recall
from sal_ros.art.falcon import FALCON, TDFALCON, FalconParameters
from sal_ros.art.fusion import Activation, FusionART, Pattern
from sal_ros.art.rule import Rule
from sal_ros.art.wandering import wander

__all__ = [
    "ARAM",
    "EMART",
    "FALCON",
    "TDFALCON",
    "Activation",
    "ArtError",
    "Channel",
    "Codebook",
    "FalconParameters",
    "FusionART",
    "Pattern",
    "Prediction",
    "Recall",
    "Rule",
    "wander",
]
