// The synsets of some words.
UNWIND $words AS id
MATCH (:Word {id: id})-[:IN_SYNSET]->(synset:Synset)
RETURN collect(DISTINCT synset.id) AS synsets
