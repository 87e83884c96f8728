// Relationships that leave the workspace, and nodes without an id or a name.
MATCH (n {workspace: $workspace})
WITH n, labels(n)[0] + ' ' + coalesce(n.id, '(no id)') AS called
UNWIND [(n)-[r]-(other) WHERE other.workspace IS NULL OR other.workspace <> $workspace |
    called + ' has a ' + type(r) + ' relationship with something outside the workspace.']
  + CASE WHEN n.id IS NULL OR n.name IS NULL THEN [called + ' lacks an id or a name.'] ELSE [] END
  AS fault
RETURN fault
