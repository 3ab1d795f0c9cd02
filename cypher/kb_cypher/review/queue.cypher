// What a reviewer is shown of some pairs, in their order: the best proposal, and the synset.
// A pair whose proposal another command has just deleted is left out.
UNWIND range(0, size($pairs) - 1) AS position
WITH position, $pairs[position] AS pair
MATCH (word:Word {id: pair.word})-[proposal:ATTACHED_TO]->(synset:Synset {id: pair.synset})
WHERE coalesce(proposal.model = $model, true)
WITH position, pair, word, synset, proposal {.weight, .model, .via} AS proposal
WHERE proposal.weight IS NOT NULL
WITH * ORDER BY proposal.weight DESC, proposal.model
WITH position, pair, word, synset, head(collect(proposal)) AS best
ORDER BY position
RETURN collect({
  word: word.name, weight: best.weight, model: best.model, via: coalesce(best.via, []),
  in_wordnet: word.in_wordnet, adds: pair.adds,
  neighbours: COLLECT {
    MATCH (synset)-[pointer:HYPERNYM|HYPONYM|SIMILAR_TO|ENTAILS|ANTONYM]->(near)<-[:IN_SYNSET]-(word)
    RETURN DISTINCT toLower(type(pointer)) + ' ' + near.name AS neighbour ORDER BY neighbour
  },
  synset: synset.id, name: synset.name, definition: synset.definition,
  examples: coalesce(synset.examples, []),
  members: synset.lemmas + COLLECT {
    MATCH (member:Word)-[:REVIEWED]->(synset)
    WHERE latest_verdict(member, synset) = 'accept'
    RETURN DISTINCT coalesce(latest_review(member, synset).form, member.name) AS form
    ORDER BY toLower(form)
  }
}) AS proposals
