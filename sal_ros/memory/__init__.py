"""The life journal, autobiographical recall, and ARTSELF."""
