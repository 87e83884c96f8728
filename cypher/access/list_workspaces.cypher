// Every workspace, for operators.
MATCH (w:Workspace) RETURN w.id ORDER BY w.id
