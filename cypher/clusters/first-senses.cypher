// The definition of each word's first sense, which stands in for a missing vector.
UNWIND $ids AS id
MATCH (:Word {id: id})-[:IN_SYNSET {rank: 1}]->(synset)
RETURN id, synset.definition AS definition
