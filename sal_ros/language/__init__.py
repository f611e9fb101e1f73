"""English, read and written. No other package does either.

`reader.read` gives a line's Intents, and `writer.say` a Reply's sentence. `english` has the phrases
that the writer builds on, and loads no grammar.
"""
