"""Tasks and standing rules that people teach: their languages, and how a goal is induced.

Nothing here talks or stores; `sal_ros.dialogue` does the one and the journal the other.
"""
