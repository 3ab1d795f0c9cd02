// New senses with their places. One that is there already keeps its verdicts, and its first
// definition. It then belongs to both versions of its source.
UNWIND $rows AS row
MERGE (word:Word {id: row.word})
  ON CREATE SET word.name = left(row.word, size(row.word) - 2), word.pos = right(row.word, 1),
                word.in_wordnet = false
MERGE (sense:NewSense {id: row.id})
  ON CREATE SET sense.definition = row.definition, sense.source = $source, sense.loads = []
SET sense += row {.examples, .synonyms, .hypernym, .parent, .form, .offensive, .rank},
    sense.loads = [other IN sense.loads WHERE other <> $load] + $load
MERGE (word)-[:HAS_SENSE]->(sense)
WITH sense, row
CALL (sense) { MATCH (sense)-[earlier:PLACED_AT]->() DELETE earlier }
UNWIND row.places AS place
MATCH (synset:Synset {id: place[0]})
CREATE (sense)-[:PLACED_AT {relation: place[1], weight: place[2], model: row.model,
                            run: $load}]->(synset)
