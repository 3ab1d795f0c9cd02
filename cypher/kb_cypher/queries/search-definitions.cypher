// The synsets whose definitions hold all of some words, best match first.
// Each word is quoted, so that none is read as Lucene's syntax. The index lacks stop words such as
// "not", so the definition itself is searched for those. With no other word, `*:*` finds them all.
// :param text => "small insect"
// :param limit => 20
CALL db.index.fulltext.listAvailableAnalyzers() YIELD analyzer, stopwords WHERE analyzer = 'english'
WITH stopwords, split(replace(replace($text, '\\', ' '), '"', ' '), ' ') AS terms
WITH terms, [stop IN stopwords WHERE any(term IN terms WHERE term =~ '(?iU)\\W*' + stop + '\\W*')] AS stops
WITH stops, CASE stops WHEN [] THEN '""' ELSE '*:*^0' END
            + reduce(search = '', term IN terms | search + ' +"' + term + '"') AS search
CALL db.index.fulltext.queryNodes('synset_definition', search) YIELD node, score
WHERE all(stop IN stops WHERE toLower(node.definition) CONTAINS stop AND node.definition =~ '(?isU).*\\b' + stop + '\\b.*')
RETURN node.name AS synset, round(score, 2) AS score, node.definition AS definition
ORDER BY score DESC, size(definition), synset
LIMIT $limit
