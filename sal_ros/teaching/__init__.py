"""What people teach: wordings, tasks, names and rules, and how each is generalised and stored.

Nothing here talks or writes a file; `sal_ros.dialogue` does the one and the journal the other.
"""
