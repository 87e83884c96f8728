// Creates nodes as an export has them, and returns their element ids in order.
UNWIND $nodes AS row
CREATE (n:$(row.labels))
SET n = row.properties
FOREACH (time IN row.times | SET n[time[0]] = datetime(time[1]))
RETURN collect(elementId(n))
