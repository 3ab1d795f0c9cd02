// The senses of some words and the members of some synsets, with what tells whether each offends.
// Usage domains are read in both directions, as earlier loaders reversed some files'.
CALL () {
  UNWIND $words AS id
  MATCH (word:Word {id: id})-[:IN_SYNSET]->(synset)
  RETURN word, synset
  UNION
  UNWIND $synsets AS id
  MATCH (word)-[:IN_SYNSET]->(synset:Synset {id: id})
  RETURN word, synset
}
RETURN collect([word.name, synset.id, synset.lexname, synset.definition, COLLECT {
  MATCH (synset)-[usage:DOMAIN_USAGE|HAS_DOMAIN_USAGE]->(domain)
  WHERE coalesce(usage.from_word = word.name, true)
  UNWIND domain.lemmas AS name
  RETURN name
}]) AS senses
