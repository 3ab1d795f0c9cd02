// Each verb frame, with the verbs that have it in any sense.
MATCH (word:Word {pos: 'v'})-[sense:IN_SYNSET]->()
UNWIND sense.frames AS frame
WITH frame, collect(DISTINCT word.id) AS verbs
RETURN collect([frame, verbs]) AS frames
