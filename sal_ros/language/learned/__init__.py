"""The learned reader: a small transformer that restates a line in the grammar's plain English.

`python -m sal_ros.language.learned` trains it again.
"""
