// A picture of a word: its commonest senses, their first members, its best proposals and clusters.
// Each lemma's first sense is drawn before the others. `members` is for each sense.
// Whatever the numbers, every accepted word is drawn, with its sense.
// A new sense is drawn at its place, and always if that was accepted.
// A cluster of one word is left out. A word with no sense is drawn with its strongest paraphrases.
// A word that is no member is drawn with a sense in which it is offensive, if it has one.
// :param word => "bug"
// :param min_weight => 0.3
// :param senses => 4
// :param members => 2
// :param proposals => 4
// :param clusters => 1
// :param new_senses => 2
WITH COLLECT { MATCH (word:Word {name: $word}) RETURN word } AS words
WITH words, COLLECT {
  UNWIND words AS word
  MATCH path = (word)-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)
  WHERE sense:IN_SYNSET OR (sense.verdict = 'accept' AND sense = latest_review(word, synset))
  RETURN path
  ORDER BY sense:REVIEWED, sense.rank <> 1, sense.count DESC, sense.rank, word.id, synset.id
} AS ranked
WITH words, ranked, COLLECT {
  UNWIND [path IN ranked | nodes(path)[1]] AS synset
  MATCH path = (member:Word)-[review:REVIEWED]->(synset)
  WHERE review.verdict = 'accept' AND review = latest_review(member, synset)
  RETURN DISTINCT path
} AS to_accepted
WITH words, ranked, to_accepted, [path IN to_accepted | nodes(path)[1]] AS grown
WITH words, to_accepted, ranked[..$senses] + [path IN ranked[$senses..] WHERE nodes(path)[1] IN grown] AS to_senses,
     [path IN ranked[..$senses] | nodes(path)[1]] AS synsets
WITH *, COLLECT {
  UNWIND words AS word
  MATCH path = (word)-[:HAS_SENSE]->(new:NewSense)-[place:PLACED_AT|REVIEWED]->(:Synset)
  WHERE place = standing_place(new)
  RETURN path ORDER BY place.weight DESC, new.id
} AS to_new
WITH to_senses, to_accepted,
     to_new[..$new_senses] + [path IN to_new[$new_senses..] WHERE last(relationships(path)):REVIEWED] AS to_places,
     COLLECT {
  UNWIND synsets AS synset
  UNWIND COLLECT {
    MATCH path = (member:Word)-[sense:IN_SYNSET]->(synset) WHERE NOT member IN words
    RETURN path ORDER BY sense.count DESC, sense.rank, member.name
  }[..$members] AS path
  RETURN path
} AS to_members, COLLECT {
  UNWIND words + synsets AS near
  MATCH path = (near)-[proposal:ATTACHED_TO]-(far)
  WHERE proposal.weight >= $min_weight AND NOT (near)-[:REVIEWED]-(far)
  WITH near, far, path, proposal.weight AS weight ORDER BY weight DESC
  WITH near, far, head(collect(path)) AS path, max(weight) AS weight
  RETURN path ORDER BY weight DESC, far.name
} AS to_proposals, COLLECT {
  UNWIND words AS word
  MATCH path = (word)-[:HAS_CLUSTER]->(cluster:Cluster) WHERE cluster.inventory = 'default'
  WITH path, cluster, COUNT { (cluster)<-[:IN_CLUSTER]-(:Word) } AS size WHERE size > 1
  RETURN path ORDER BY size DESC, cluster.name
} AS to_clusters, COLLECT {
  UNWIND CASE to_senses + to_new WHEN [] THEN words END AS word
  MATCH path = (word)-[edge:PARAPHRASE]-(other:Word)
  RETURN path ORDER BY edge.weight DESC, other.in_wordnet DESC, other.name
}[..5] AS to_paraphrases
UNWIND to_senses + to_accepted + to_members + to_proposals[..$proposals] + to_clusters[..$clusters]
       + to_places + to_paraphrases AS drawn
UNWIND [drawn] + COLLECT {
  UNWIND [edge IN relationships(drawn) WHERE edge:ATTACHED_TO|REVIEWED | startNode(edge)] AS added
  MATCH path = (added)-[sense:IN_SYNSET {offensive: true}]->()
  RETURN path ORDER BY sense.rank LIMIT 1
} AS path
RETURN DISTINCT path
