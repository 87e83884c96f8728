// Cohorts, and the amendments that teachers make to events.
CREATE CONSTRAINT cohort_id IF NOT EXISTS FOR (n:Cohort) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT amendment_id IF NOT EXISTS FOR (n:Amendment) REQUIRE (n.workspace, n.id) IS UNIQUE;
