// Recognizers with their versions, and what they made of texts.
CREATE CONSTRAINT recognizer_id IF NOT EXISTS FOR (n:Recognizer) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT recognizer_version_id IF NOT EXISTS FOR (n:RecognizerVersion) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT recognition_id IF NOT EXISTS FOR (n:Recognition) REQUIRE (n.workspace, n.id) IS UNIQUE;
