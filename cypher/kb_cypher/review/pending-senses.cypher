// The new senses in use that have no verdict, each at its best place, the best first.
// A verdict on the word itself has settled a place as a synonym.
MATCH (glossary:Source {kind: 'glossary'})
MATCH (sense:NewSense {source: glossary.name})
WHERE glossary.load IN sense.loads AND NOT (sense)-[:REVIEWED]->()
CALL (sense) {
  MATCH (sense)-[place:PLACED_AT]->(synset:Synset)
  RETURN place, synset ORDER BY place.weight DESC, synset.id LIMIT 1
}
MATCH (word:Word)-[:HAS_SENSE]->(sense)
WHERE place.weight >= $min_weight AND NOT (place.relation = 'synonym' AND (word)-[:REVIEWED]->(synset))
WITH sense, word, place, synset ORDER BY place.weight DESC, word.id, sense.id
RETURN collect(sense.id) AS ids, collect(word.id) AS words, collect(synset.id) AS synsets
