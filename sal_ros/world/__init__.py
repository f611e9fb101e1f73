"""What every faculty shares: things, relations, skills, selectors, goals and rules.

Nothing here reads English, sends a message or stores a file.
"""
