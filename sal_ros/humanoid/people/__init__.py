"""Knowing people: find faces in the head camera's pictures, and learn whose they are."""

from sal_ros.humanoid.people.faculty import People
from sal_ros.humanoid.people.real_faces import FaceFinder
from sal_ros.humanoid.people.view import View

__all__ = ["FaceFinder", "People", "View"]
