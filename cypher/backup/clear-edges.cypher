// Edges go before their nodes, so that a hub needs no large transaction.
MATCH (node)-[edge]->()
WHERE $labels IS NULL OR any(label IN labels(node) WHERE label IN $labels)
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 20000 ROWS
