"""The second body: a NAO-style companion that roams, knows people and gestures."""
