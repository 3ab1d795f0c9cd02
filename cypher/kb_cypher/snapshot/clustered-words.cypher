// The words that have clusters.
MATCH (word:Word) WHERE EXISTS { (word)-[:HAS_CLUSTER]->() }
RETURN collect(word.id) AS ids
