// Take senses out of all versions but the one to keep. One that is left in none goes, unless it
// has a verdict, and so does a word that only it had brought.
UNWIND $rows AS id
MATCH (word:Word)-[:HAS_SENSE]->(sense:NewSense {id: id})
SET sense.loads = [load IN sense.loads WHERE load = $keep]
WITH word, sense WHERE sense.loads = [] AND NOT (sense)-[:REVIEWED]->()
DETACH DELETE sense
WITH DISTINCT word WHERE NOT (word)--()
DELETE word
