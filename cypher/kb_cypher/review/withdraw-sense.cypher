// Take back one reviewer's verdict on a new sense, and with it a sense and a word that only it kept.
MATCH (word:Word)-[:HAS_SENSE]->(sense:NewSense {id: $sense})-[review:REVIEWED {by: $by}]->()
DELETE review
WITH word, sense WHERE sense.loads = [] AND NOT (sense)-[:REVIEWED]->()
DETACH DELETE sense
WITH word WHERE NOT (word)--()
DELETE word
