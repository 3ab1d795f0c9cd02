// Every place of a word's new senses: each verdict, then those that were computed, best first.
// :param word => "bug"
MATCH (word:Word {name: $word})-[:HAS_SENSE]->(sense:NewSense)-[place:PLACED_AT|REVIEWED]->(synset:Synset)
RETURN sense.id AS sense, sense.source AS source, place.relation AS relation, synset.name AS synset,
       place.weight AS weight, place.verdict AS verdict, place.by AS by,
       coalesce(place = standing_place(sense), false) AS stands,
       coalesce(place.definition, sense.definition) AS definition
ORDER BY sense, weight DESC, place.at DESC, synset
