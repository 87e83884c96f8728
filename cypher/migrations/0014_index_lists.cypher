// Lists that can grow without bound are read in the order of an index, a page at a time.
CREATE INDEX chat_start IF NOT EXISTS FOR (n:Chat) ON (n.workspace, n.startedAt);
CREATE INDEX reasoning_graph_creation IF NOT EXISTS FOR (n:ReasoningGraph) ON (n.workspace, n.createdAt);
CREATE INDEX merge_creation IF NOT EXISTS FOR (n:Merge) ON (n.workspace, n.createdAt);
CREATE INDEX situation_creation IF NOT EXISTS FOR (n:Situation) ON (n.workspace, n.createdAt);
CREATE INDEX backs_order IF NOT EXISTS FOR ()-[r:BACKS]-() ON (r.workspace, r.backed, r.millis);
