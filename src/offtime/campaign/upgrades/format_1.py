"""The tables of format 1, from which every later format's are derived."""

TABLES = """
CREATE TABLE campaign (name TEXT NOT NULL, seed TEXT NOT NULL, settings TEXT NOT NULL, head INTEGER NOT NULL);
CREATE TABLE turns (id INTEGER PRIMARY KEY AUTOINCREMENT, progress BLOB NOT NULL, act TEXT NOT NULL);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, key TEXT NOT NULL, shelf TEXT, json BLOB);
CREATE UNIQUE INDEX versions_by_key ON versions (key, turn);
CREATE TABLE latest (
    key TEXT PRIMARY KEY, kind TEXT NOT NULL, shelf TEXT NOT NULL, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX latest_by_shelf ON latest (kind, shelf);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, details TEXT NOT NULL);
CREATE TABLE mentions (turn INTEGER NOT NULL, key TEXT NOT NULL, entry INTEGER NOT NULL);
CREATE INDEX mentions_by_key ON mentions (key, entry);
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, day INTEGER NOT NULL, account TEXT NOT NULL,
    amount INTEGER NOT NULL, kind TEXT NOT NULL, memo TEXT NOT NULL);
CREATE TABLE weeks (id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, week TEXT NOT NULL);
CREATE TABLE appearances (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    person TEXT NOT NULL, what TEXT NOT NULL);
CREATE INDEX appearances_by_person ON appearances (person);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, after INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    text TEXT NOT NULL);
CREATE INDEX notes_by_place ON notes (after);
CREATE INDEX versions_by_turn ON versions (turn);
CREATE INDEX journal_by_turn ON journal (turn);
CREATE INDEX mentions_by_turn ON mentions (turn);
CREATE INDEX ledger_by_turn ON ledger (turn);
CREATE INDEX weeks_by_turn ON weeks (turn);
CREATE INDEX appearances_by_turn ON appearances (turn);
"""
