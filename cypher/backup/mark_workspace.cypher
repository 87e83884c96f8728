// Sets the workspace's own properties, among them the token of a restore under way.
MATCH (w:Workspace {workspace: $workspace, id: $workspace})
SET w += $properties
FOREACH (time IN $times | SET w[time[0]] = datetime(time[1]))
