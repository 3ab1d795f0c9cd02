"""The default classifier, whose weight is the chance that a word belongs in a synset.

Each module has the features of one witness. Unlike the other classifiers it knows the word's own
senses: all but the one in question, which is taken out of every witness but the translations.
"""
