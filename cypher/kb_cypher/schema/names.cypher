// The names of what is not there until a later command has run. Neo4j warns of a query that uses
// a name that it has never seen, and Browser shows that as a warning tab.
CALL () {
  UNWIND ['PARAPHRASE', 'HAS_CLUSTER', 'IN_CLUSTER', 'ALIGNED_WITH'] AS name
  CALL db.createRelationshipType(name)
}
CALL () {
  UNWIND ['at', 'by', 'note', 'model', 'via', 'form', 'inflections', 'results', 'junk', 'offensive'] AS name
  CALL db.createProperty(name)
}
CALL () {
  CALL db.createLabel('BlockedPair')
  UNWIND ['word', 'other', 'one_way'] AS name
  CALL db.createProperty(name)
}
