"""Synonyms for a search engine: which terms a search for each word should also find.

| Module | Holds |
|---|---|
| `synonyms` | Which senses of which words mean the same |
| `priors` | What a word means when it stands alone, as in a query |
| `documents` | What each term means in a user's documents |
| `spellings` | The forms in which people type a word |
| `rules` | The rules that follow from those |
"""
