-- Each project's files are read through a login of their own, which must reach no other database.
REVOKE ALL ON DATABASE leadline, postgres FROM PUBLIC;
