"""Format 2's tables for the player's words, and putting back the notes that format 1 misplaced."""

_AHEAD = 2**61
_ERASED = "after AND after NOT IN (SELECT id FROM journal)"

# Format 1 left a note behind when the line that it followed was erased. Its date still says where it belongs:
# after the turn that took that line's place, or else after its day, or else ahead of the story.
_PUT_BACK = f"""
UPDATE notes SET after = iif(
    day > (SELECT max(day) FROM journal), {_AHEAD},
    coalesce(
        (SELECT max(id) FROM journal WHERE {_ERASED} AND day = notes.day
            AND turn = (SELECT turn FROM journal WHERE day = notes.day AND id > after ORDER BY id LIMIT 1)),
        (SELECT id FROM journal WHERE day <= notes.day ORDER BY day DESC, id DESC LIMIT 1),
        0))
WHERE {_ERASED}
    OR day < (SELECT day FROM journal WHERE id = after)
    OR day > (SELECT day FROM journal WHERE id > after ORDER BY id LIMIT 1)
"""

NOTES_SQL = [
    "ALTER TABLE notes ADD rank INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE notes ADD awaits TEXT",
    "ALTER TABLE notes ADD deleted INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX notes_by_rank ON notes (rank)",
    "CREATE INDEX notes_awaiting ON notes (day) WHERE awaits NOT NULL",
    "CREATE TABLE set_aside ("
    "id INTEGER PRIMARY KEY AUTOINCREMENT, why TEXT NOT NULL, label TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE TABLE drafts ("
    "id TEXT PRIMARY KEY, field TEXT NOT NULL, label TEXT NOT NULL, text TEXT, at INTEGER NOT NULL)",
    "CREATE TABLE names (turn INTEGER NOT NULL, key TEXT NOT NULL, handle TEXT NOT NULL, form TEXT NOT NULL,"
    " name TEXT NOT NULL, since INTEGER)",
    "CREATE INDEX names_by_key ON names (key)",
    "CREATE INDEX names_by_handle ON names (handle)",
    "CREATE INDEX names_by_turn ON names (turn)",
    "CREATE INDEX journal_by_day ON journal (day)",
    _PUT_BACK,
    f"UPDATE notes SET awaits = '{{}}' WHERE after = {_AHEAD}",
    "DROP INDEX journal_by_day",
]
