// The names of what is not there until a later command has run. Neo4j warns of a query that uses
// a name that it has never seen, and Browser shows that as a warning tab.
CALL () {
  UNWIND ['PARAPHRASE', 'HAS_CLUSTER', 'IN_CLUSTER', 'ALIGNED_WITH', 'HAS_SENSE', 'PLACED_AT'] AS name
  CALL db.createRelationshipType(name)
}
CALL () {
  UNWIND ['at', 'by', 'note', 'model', 'via', 'form', 'inflections', 'results', 'junk', 'offensive',
          'relation', 'synonyms', 'hypernym', 'parent', 'loads', 'run', 'weight', 'command',
          'parameters', 'inputs', 'started', 'shards', 'targets'] AS name
  CALL db.createProperty(name)
}
CALL () {
  CALL db.createLabel('BlockedPair')
  UNWIND ['word', 'other', 'one_way'] AS name
  CALL db.createProperty(name)
}
