// Tagged sentences and further glosses, with the senses that each attests.
WITH COLLECT { MATCH (source:Source) RETURN source.load } AS loads,
     COLLECT { MATCH (source:Source {licence: 'SemCor 3.0'}) RETURN source.load } AS semcor
MATCH (sentence:Sentence)
WHERE sentence.load IS NULL OR sentence.load IN loads
RETURN sentence.source AS source, sentence.id AS id, coalesce(sentence.tokens, []) AS tokens,
       coalesce(sentence.kind = 'gloss', false) AS gloss,
       coalesce(sentence.load IN semcor, false) AS semcor,
       [(sentence)-[a:ATTESTS]->(s:Synset) |
        [s.id, a.word + '.' + s.pos, coalesce(a.start, -1), coalesce(a.end, -1)]] AS attests
