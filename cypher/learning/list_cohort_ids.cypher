// Every cohort.
MATCH (c:Cohort {workspace: $workspace}) WHERE c.id IS NOT NULL
RETURN collect(c.id)
