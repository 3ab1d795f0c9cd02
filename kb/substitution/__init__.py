"""Where the loaders' spelling, inflection and parses meet the rankers."""
