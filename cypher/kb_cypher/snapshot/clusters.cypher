// The clusters of some words, with members and aligned synsets, each as [id, weight].
// One that is being deleted has nulls, and is left out.
UNWIND $ids AS target
MATCH (:Word {id: target})-[:HAS_CLUSTER]->(cluster:Cluster)
WITH target, [(word:Word)-[edge:IN_CLUSTER]->(cluster) | [word.id, edge.weight]] AS words,
     [(synset:Synset)-[edge:IN_CLUSTER]->(cluster) | [synset.id, edge.weight]] AS synsets,
     [(cluster)-[edge:ALIGNED_WITH]->(synset:Synset) | [synset.id, edge.weight]] AS aligned,
     cluster.inventory AS inventory, cluster.name AS name
WHERE inventory IS NOT NULL AND name IS NOT NULL
  AND none(pair IN words + synsets + aligned WHERE pair[0] IS NULL OR pair[1] IS NULL)
WITH * ORDER BY target, inventory <> 'default', inventory, size(words) DESC, name
RETURN collect([target, inventory, name, words, synsets, aligned]) AS clusters
