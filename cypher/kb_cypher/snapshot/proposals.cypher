// The proposals for some synsets. One that is being deleted reads as null, and is left out.
UNWIND $ids AS id
MATCH (word:Word)-[proposal:ATTACHED_TO]->(:Synset {id: id})
WITH proposal.model AS model, word.id AS word, id, proposal.weight AS weight
WHERE model IS NOT NULL AND word IS NOT NULL AND weight IS NOT NULL
RETURN model, collect(word) AS words, collect(id) AS synsets, collect(weight) AS weights
