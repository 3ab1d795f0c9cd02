// Every sense, with what tells whether it is offensive, as lists in step.
// Usage domains are read in both directions, as earlier loaders reversed some files'.
MATCH (word:Word)-[:IN_SYNSET]->(synset:Synset)
WITH word, synset, COLLECT {
  MATCH (synset)-[usage:DOMAIN_USAGE|HAS_DOMAIN_USAGE]->(domain)
  WHERE coalesce(usage.from_word = word.name, true)
  UNWIND domain.lemmas AS name
  RETURN name
} AS usages
RETURN collect(word.name) AS words, collect(synset.id) AS synsets,
       collect(coalesce(synset.lexname, '')) AS lexnames,
       collect(synset.definition) AS definitions, collect(usages) AS usages
