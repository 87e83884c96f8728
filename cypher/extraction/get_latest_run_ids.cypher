// Each chat's latest run. Run ids sort by creation.
UNWIND $ids AS id
MATCH (:Chat {workspace: $workspace, id: id})-[:HAS_RUN]->(run)
WITH id, max(run.id) AS latest
RETURN collect([id, latest])
