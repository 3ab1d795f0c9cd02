// A model's proposals for the synsets of $targets (or for all, if that is null), best first.
CALL () {
  UNWIND coalesce($targets, []) AS id
  MATCH (:Word {id: id})-[:IN_SYNSET]->()<-[a:ATTACHED_TO {model: $model}]-()
  WHERE id IN a.via AND a.weight >= $min_weight
  RETURN a
  UNION
  MATCH ()-[a:ATTACHED_TO {model: $model}]->()
  WHERE $targets IS NULL AND a.weight >= $min_weight
  RETURN a
}
WITH a, startNode(a) AS word, endNode(a) AS synset
WHERE coalesce(latest_verdict(word, synset), 'accept') = 'accept'
WITH word.name AS word, synset, a.weight AS weight, NOT word.in_wordnet AS new,
     coalesce(a.via, []) AS via
WHERE word IS NOT NULL AND weight IS NOT NULL  // else another command has just deleted it
RETURN word, synset.name AS synset, weight, new, via, synset.id AS synset_id,
       synset.lemmas AS members, synset.definition AS definition
ORDER BY weight DESC, word, synset
LIMIT $top
