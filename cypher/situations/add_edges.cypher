// Links nodes of a situation with native relationships.
UNWIND $edges AS row
MATCH (a:SituationNode {workspace: $workspace, id: row.source})
MATCH (b:SituationNode {workspace: $workspace, id: row.target})
CREATE (a)-[r:$(row.edge.relationship) {workspace: $workspace}]->(b)
SET r += row.edge
