// The undecided proposals, a synset at a time, the synset with the best proposal first,
// and how many there are before the limit.
// A filter that is null keeps all. Spellings that differ in hyphens and spaces stand together.
CALL () {
  WITH 1 AS everywhere WHERE $synsets IS NULL
  MATCH (word:Word)-[proposal:ATTACHED_TO]->(synset:Synset) WHERE proposal.weight >= $min_weight
  RETURN word, proposal, synset
  UNION ALL
  UNWIND $synsets AS id
  MATCH (word:Word)-[proposal:ATTACHED_TO]->(synset:Synset {id: id})
  WHERE proposal.weight >= $min_weight
  RETURN word, proposal, synset
}
WITH word, proposal, synset, replace(replace(word.name, '-', ''), ' ', '') AS closed
WHERE coalesce(proposal.model = $model, true) AND NOT (word)-[:REVIEWED]->(synset)
  AND NOT ($new_only AND word.in_wordnet)
  AND ($pos IS NULL OR synset.pos = $pos)
  AND ($lexnames IS NULL OR synset.lexname IN $lexnames)
  AND ($words IS NULL OR closed + '.' + word.pos IN $words)
  AND ($in_neighbour IS NULL OR $in_neighbour = EXISTS {
    (synset)-[:HYPERNYM|HYPONYM|SIMILAR_TO|ENTAILS|ANTONYM]->()<-[:IN_SYNSET]-(word)
  })
WITH word, proposal, synset, closed ORDER BY proposal.weight DESC, proposal.model
WITH word, synset, closed, head(collect(proposal)) AS best
WITH synset, closed, max(best.weight) AS weight, min(word.name) AS name,
     collect({word: word, best: best}) AS spellings
UNWIND spellings AS spelling
WITH synset, weight, name, spelling.word AS word, spelling.best AS best
ORDER BY weight DESC, name, synset.id, best.weight DESC, word.name
WITH collect({synset: synset, word: word, best: best {.weight, .model, .via}}) AS pending
RETURN size(pending) AS total, COLLECT {
  UNWIND pending AS one
  WITH one.synset AS synset, one.word AS word, one.best AS best LIMIT $limit
  WHERE best.weight IS NOT NULL  // else another command has just deleted it
  WITH synset, max(best.weight) AS top, collect({
    word: word.name, weight: best.weight, model: best.model, via: coalesce(best.via, []),
    in_wordnet: word.in_wordnet,
    neighbours: COLLECT {
      MATCH (synset)-[pointer:HYPERNYM|HYPONYM|SIMILAR_TO|ENTAILS|ANTONYM]->(near)<-[:IN_SYNSET]-(word)
      RETURN DISTINCT toLower(type(pointer)) + ' ' + near.name AS neighbour ORDER BY neighbour
    }
  }) AS proposals
  RETURN {
    synset: synset.id, name: synset.name, definition: synset.definition,
    examples: coalesce(synset.examples, []), proposals: proposals,
    members: synset.lemmas + COLLECT {
      MATCH (member:Word)-[:REVIEWED]->(synset)
      WHERE latest_verdict(member, synset) = 'accept'
      RETURN DISTINCT coalesce(latest_review(member, synset).form, member.name) AS form
      ORDER BY toLower(form)
    }
  } AS group
  ORDER BY top DESC, synset.id
} AS groups
