"""Adaptive resonance: one fusion ART, and the networks that are built from it. NumPy only."""

from sal_ros.art.aram import ARAM, Prediction
from sal_ros.art.channel import ArtError, Channel
from sal_ros.art.fusion import Activation, FusionART, Pattern
from sal_ros.art.rule import Rule

__all__ = [
    "ARAM",
    "Activation",
    "ArtError",
    "Channel",
    "FusionART",
    "Pattern",
    "Prediction",
    "Rule",
]
