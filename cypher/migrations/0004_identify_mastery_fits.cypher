// Fitted mastery weights, and the questions that they know.
CREATE CONSTRAINT mastery_fit_id IF NOT EXISTS FOR (n:MasteryFit) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT mastery_question_id IF NOT EXISTS FOR (n:MasteryQuestion) REQUIRE (n.workspace, n.id) IS UNIQUE;
