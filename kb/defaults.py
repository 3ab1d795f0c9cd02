"""The defaults that the Python API and the commands share."""

SENSE_MODELS = ("default", "large")
MEASURES = ("path", "wup", "lch", "res", "jcn", "lin", "sense")  # of similarity
ADDS = ("word", "sense", "twin")  # what a proposal adds to WordNet, the most wanted first
WORTH_REVIEWING = 0.3
TIMEOUT = 60.0  # seconds for an analyst's query
FLOOR = 0.001  # the filtering paper's gold weight for a paraphrase that nobody gave
SAFE = 0.6  # the least probability of a sense, for augmenting to use its synonyms
