// A picture of the taxonomy above the senses of a word, commonest first, up to a number of steps.
// Whatever the number of senses, those that the word was accepted for are drawn, and its new ones.
// :param word => "bug"
// :param senses => 100
// :param steps => 30
MATCH (word:Word {name: $word})-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)
WHERE sense:IN_SYNSET OR (sense.verdict = 'accept' AND sense = latest_review(word, synset))
WITH sense ORDER BY sense:IN_SYNSET DESC, sense.count DESC, sense.rank, word.id, synset.id
WITH collect(sense) AS ranked
UNWIND ranked[..$senses] + [sense IN ranked[$senses..] WHERE sense:REVIEWED] AS sense
MATCH path = ()-[sense]->(:Synset)-[:HYPERNYM*0..30]->(top:Synset)
WHERE length(path) = $steps + 1 OR (length(path) <= $steps AND NOT (top)-[:HYPERNYM]->())
RETURN path
UNION ALL
MATCH (word:Word {name: $word})-[has:HAS_SENSE]->(new:NewSense)
WITH has, standing_place(new) AS place
MATCH path = ()-[has]->()-[place]->(:Synset)-[:HYPERNYM*0..30]->(top:Synset)
WHERE length(path) = $steps + 2 OR (length(path) <= $steps + 1 AND NOT (top)-[:HYPERNYM]->())
RETURN path
