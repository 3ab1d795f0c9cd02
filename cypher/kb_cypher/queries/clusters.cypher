// The induced senses of a word, each with its words and the synset that it matches best.
// :param word => "bug"
// :param inventory => "default"
MATCH (word:Word {name: $word})-[:HAS_CLUSTER]->(cluster:Cluster)
WHERE cluster.inventory = $inventory
RETURN word.id AS word, cluster.name AS cluster,
       COLLECT {
         MATCH (member:Word)-[edge:IN_CLUSTER]->(cluster)
         RETURN member.name ORDER BY edge.weight DESC, member.name
       } AS words,
       head(COLLECT {
         MATCH (cluster)-[edge:ALIGNED_WITH]->(synset:Synset)
         RETURN synset.name ORDER BY edge.weight DESC, synset.name
       }) AS synset,
       COLLECT {
         MATCH (member:Word)-[:IN_CLUSTER]->(cluster) WHERE (member)-[:IN_SYNSET {offensive: true}]->()
         RETURN member.name ORDER BY member.name
       } AS offensive
ORDER BY word, size(words) DESC, cluster
