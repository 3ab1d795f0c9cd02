// The review that stands on a pair, or null. This is an expression, and no query: `library.text`
// splices it in for `latest_review` and `latest_verdict`. Keep the name `_review` for it alone.
// The latest decides. Of those at the same time, the most cautious, and then the first by name.
// With a bare `IS NOT NULL`, the planner may go through the index of all verdicts for each pair.
head(COLLECT {
  MATCH ($word)-[_review:REVIEWED]->($synset) WHERE toStringOrNull(_review.verdict) IS NOT NULL
  RETURN _review
  ORDER BY _review.at DESC, _review.verdict <> 'reject', _review.verdict <> 'related', _review.by
})
