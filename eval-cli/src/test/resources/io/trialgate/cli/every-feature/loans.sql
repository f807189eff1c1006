CREATE TABLE loans (book TEXT, weeks INTEGER);
INSERT INTO loans VALUES ('An Atlas', 3);
