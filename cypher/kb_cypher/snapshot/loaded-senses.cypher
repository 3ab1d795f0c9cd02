// The new senses of one version of a glossary, with their places.
MATCH (word:Word)-[:HAS_SENSE]->(sense:NewSense {source: $name})
WHERE $load IN sense.loads
RETURN word.id AS word, properties(sense) AS sense,
       [(sense)-[place:PLACED_AT]->(synset) | [synset.id, place.relation, place.weight]] AS places,
       null AS review
