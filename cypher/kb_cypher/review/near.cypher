// Of some pairs of synsets, those in which the first is a near kind or a satellite of the second.
UNWIND $pairs AS pair
MATCH (own:Synset {id: pair[0]}), (synset:Synset {id: pair[1]})
WHERE EXISTS { (own)-[:HYPERNYM*1..2]->(synset) } OR EXISTS { (own)-[:SIMILAR_TO]->(synset) }
RETURN collect(pair) AS pairs
