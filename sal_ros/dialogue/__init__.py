"""The robot's side of a conversation.

`faculty.py` takes lines and messages, `responding.py` takes a line's parts together, `handlers.py`
has a script for each kind of Intent, and `scheduler.py` runs the scripts.

    Orders        planning, grounding, referents, corrections, handling, hands, orders, reports
    Guesses       nonunderstanding, restating, guessing, rephrasing
    Lessons       defining, guidance, proposing, tasks, forbidding, syllabus
    Procedures    interpreter, execution, conditions, running, procedures, standing_orders
"""

from sal_ros.dialogue.faculty import Dialogue

__all__ = ["Dialogue"]
