"""What the commands must know of the sense model, without loading it."""

MISSING = 0.5  # from this chance on, a word is taken to have a sense that is not known
