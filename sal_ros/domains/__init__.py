"""Symbolic worlds, their problems and their scripted teachers. Nothing here imports torch."""
