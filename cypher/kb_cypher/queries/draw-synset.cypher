// A picture of a synset: its parents, its first members, its best proposals and its neighbours.
// Whatever the numbers, every accepted word and new sense is drawn. The neighbours are what it
// entails or is similar to, and then its children, those with most edges first.
// A word that is no member is drawn with a sense in which it is offensive, if it has one.
// :param synset => "rule.n.01"
// :param min_weight => 0.3
// :param members => 5
// :param proposals => 3
// :param neighbours => 3
// :param new_senses => 2
MATCH (synset:Synset {name: $synset})
WITH COLLECT {
  MATCH path = (synset)-[:HYPERNYM]->(parent:Synset)
  RETURN path ORDER BY parent.name
} AS to_parents, COLLECT {
  MATCH path = (synset)<-[review:REVIEWED]-(word:Word)
  WHERE review.verdict = 'accept' AND review = latest_review(word, synset)
  RETURN path ORDER BY word.name
} AS to_accepted, COLLECT {
  MATCH path = (synset)<-[sense:IN_SYNSET]-(word:Word)
  RETURN path ORDER BY sense.count DESC, sense.rank, word.name
} AS to_members, COLLECT {
  MATCH path = (synset)<-[proposal:ATTACHED_TO]-(word:Word)
  WHERE proposal.weight >= $min_weight AND NOT (word)-[:REVIEWED]->(synset)
  WITH word, path, proposal.weight AS weight ORDER BY weight DESC
  WITH word, head(collect(path)) AS path, max(weight) AS weight
  RETURN path ORDER BY weight DESC, word.name
} AS to_proposals, COLLECT {
  MATCH path = (synset)-[edge:HYPERNYM|ENTAILS|SIMILAR_TO]-(near:Synset)
  WHERE edge:ENTAILS OR (edge:SIMILAR_TO AND endNode(edge) = near) OR (edge:HYPERNYM AND startNode(edge) = near)
  RETURN path ORDER BY edge:HYPERNYM, COUNT { (near)--() } DESC, near.name
} AS to_neighbours, COLLECT {
  MATCH path = (synset)<-[place:PLACED_AT|REVIEWED]-(new:NewSense)<-[:HAS_SENSE]-(:Word)
  WHERE (place:REVIEWED OR place.weight >= $min_weight) AND place = standing_place(new)
  RETURN path ORDER BY place.weight DESC, new.id
} AS to_new
UNWIND to_parents + to_accepted + to_members[..$members] + to_proposals[..$proposals]
       + to_neighbours[..$neighbours] + to_new[..$new_senses]
       + [path IN to_new[$new_senses..] WHERE head(relationships(path)):REVIEWED] AS drawn
UNWIND [drawn] + COLLECT {
  UNWIND [edge IN relationships(drawn) WHERE edge:ATTACHED_TO|REVIEWED | startNode(edge)] AS added
  MATCH path = (added)-[sense:IN_SYNSET {offensive: true}]->()
  RETURN path ORDER BY sense.rank LIMIT 1
} AS path
RETURN DISTINCT path
