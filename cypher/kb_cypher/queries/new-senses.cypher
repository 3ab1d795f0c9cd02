// The senses that WordNet lacks, each at the place that stands for it: the accepted, then the best.
// `source` names a glossary, or is empty for all. The text of `modern` is model-written.
// :param source => ""
// :param min_weight => 0.5
// :param limit => 50
MATCH (sense:NewSense) WHERE sense.source STARTS WITH $source
WITH sense WHERE $source IN ['', sense.source]
MATCH (word:Word)-[:HAS_SENSE]->(sense)
WITH word, sense, standing_place(sense) AS place
WHERE place:REVIEWED OR place.weight >= $min_weight
RETURN word.id AS word, place.relation AS relation, endNode(place).name AS synset,
       place.weight AS weight, place.verdict AS verdict, sense.source AS source,
       coalesce(place.definition, sense.definition) AS definition,
       sense.offensive IS NOT NULL AS offensive
ORDER BY weight DESC, word, definition
LIMIT $limit
