// The edge to the place that stands for a new sense, or null. This is an expression, which
// `library.text` splices in for `standing_place`. It is the latest verdict, if that accepts. If
// that rejects the sense, there is none. Else it is the best computed place that it leaves.
head(COLLECT {
  WITH latest_review($sense, _anywhere) AS _last
  MATCH ($sense)-[_place:REVIEWED|PLACED_AT]->(_synset)
  WHERE CASE WHEN _last.verdict = 'accept' THEN _place = _last
        ELSE _place:PLACED_AT AND $sense.loads <> []
             AND (_last IS NULL OR (_last.relation IS NOT NULL AND endNode(_last) <> _synset)) END
  RETURN _place ORDER BY _place.weight DESC, _synset.id
})
