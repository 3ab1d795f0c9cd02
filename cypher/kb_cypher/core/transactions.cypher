// The open transactions, this one included: those that hold or await the writer's lock, and others.
SHOW TRANSACTIONS YIELD metaData
RETURN count(metaData.kb) AS locks, count(*) - count(metaData.kb) AS others
