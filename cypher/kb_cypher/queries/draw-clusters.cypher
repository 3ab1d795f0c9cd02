// A picture of a word's largest clusters, each with its central words and the synset that it matches.
// A cluster of one word is left out. A word is drawn with a sense in which it is offensive, if it has one.
// :param word => "bug"
// :param inventory => "default"
// :param clusters => 3
// :param members => 3
MATCH (word:Word {name: $word})-[has:HAS_CLUSTER]->(cluster:Cluster)
WHERE cluster.inventory = $inventory
WITH has, cluster, COUNT { (cluster)<-[:IN_CLUSTER]-(:Word) } AS size WHERE size > 1
WITH has, cluster ORDER BY size DESC, cluster.name
WITH collect(has) AS largest
UNWIND largest[..$clusters] AS has
MATCH to_cluster = ()-[has]->(cluster)
UNWIND [to_cluster] + COLLECT {
  MATCH path = (member:Word)-[edge:IN_CLUSTER]->(cluster)
  RETURN path ORDER BY edge.weight DESC, member.name
}[..$members] + COLLECT {
  MATCH path = (cluster)-[edge:ALIGNED_WITH]->(synset:Synset)
  RETURN path ORDER BY edge.weight DESC, synset.name LIMIT 1
} AS drawn
UNWIND [drawn] + COLLECT {
  UNWIND [edge IN relationships(drawn) WHERE edge:IN_CLUSTER | startNode(edge)] AS added
  MATCH path = (added)-[sense:IN_SYNSET {offensive: true}]->()
  RETURN path ORDER BY sense.rank LIMIT 1
} AS path
RETURN DISTINCT path
