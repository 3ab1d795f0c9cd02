// The new senses whose place is a synset or lies below it, nearest first.
// :param synset => "device.n.01"
// :param min_weight => 0.3
// :param limit => 50
MATCH path = (:Synset {name: $synset})<-[:HYPERNYM*0..30]-(synset:Synset)
WITH synset, min(length(path)) AS distance
MATCH (synset)<-[place:PLACED_AT|REVIEWED]-(sense:NewSense)<-[:HAS_SENSE]-(word:Word)
WHERE (place:REVIEWED OR place.weight >= $min_weight) AND place = standing_place(sense)
RETURN distance, word.name AS word, place.relation AS relation, synset.name AS synset,
       place.weight AS weight, place.verdict AS verdict, sense.source AS source,
       coalesce(place.definition, sense.definition) AS definition,
       sense.offensive IS NOT NULL AS offensive
ORDER BY distance, weight DESC, word, definition
LIMIT $limit
