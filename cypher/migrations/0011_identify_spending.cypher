// What a workspace spent on models, one node for each day.
CREATE CONSTRAINT spending_id IF NOT EXISTS FOR (n:Spending) REQUIRE (n.workspace, n.id) IS UNIQUE;
