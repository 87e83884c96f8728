// Creates relationships between nodes that this restore has made, and counts them.
UNWIND $relationships AS row
MATCH (a) WHERE elementId(a) = row.source
MATCH (b) WHERE elementId(b) = row.target
CREATE (a)-[r:$(row.type)]->(b)
SET r = row.properties
FOREACH (time IN row.times | SET r[time[0]] = datetime(time[1]))
RETURN count(r)
