-- A side's dice in a battle, or an action's outside one. Later rolls join the newest of a thread.
CREATE TABLE dice_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- in old messages' buttons, so never reused
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    thread TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX dice_messages_by_thread ON dice_messages (campaign, thread);

-- The name that each person last acted under, since a mention that pings nobody may show no name.
CREATE TEMP TABLE names AS
SELECT campaign, user, byline AS name, max(number) FROM journal
WHERE byline NOT LIKE '% for %' GROUP BY campaign, user;
CREATE INDEX names_by_user ON names (campaign, user);

ALTER TABLE rolls ADD COLUMN name TEXT NOT NULL DEFAULT '';
UPDATE rolls SET name = coalesce(
    (SELECT name FROM names WHERE campaign = rolls.campaign AND user = rolls.user), ''
);

UPDATE documents SET body = json_set(body, '$.organiser_names', json((
    SELECT json_group_object(CAST(user AS TEXT), name)
    FROM documents c, json_each(c.body, '$.organisers') organiser
    JOIN names ON names.campaign = c.campaign AND user = organiser.value
    WHERE c.campaign = documents.campaign AND c.key = 'campaign'
))) WHERE key = 'almanac' AND json_valid(body) AND json_valid(
    (SELECT body FROM documents c WHERE c.campaign = documents.campaign AND c.key = 'campaign')
);

DROP TABLE names;

INSERT INTO documents (campaign, key, format, body)
SELECT campaign, 'directory', 1, json_object('rosters', json_group_object(
    substr(key, length('roster/') + 1),
    json_object(
        'name', json_extract(body, '$.name'),
        'player', json_extract(body, '$.player'),
        'player_name', json_extract(body, '$.player_name'),
        'retired', json(iif(json_extract(body, '$.retired'), 'true', 'false')),
        'id', json_extract(body, '$.id')
    )
)) FROM documents WHERE key LIKE 'roster/%' AND json_valid(body) GROUP BY campaign;

CREATE INDEX journal_by_battle ON journal (campaign, battle, number);

-- With `answers`, what an entry needs to be run again. Empty where that is not known.
ALTER TABLE journal ADD COLUMN inputs TEXT NOT NULL DEFAULT '';
-- The undo or correction that took it out.
ALTER TABLE journal ADD COLUMN undone_by INTEGER;
UPDATE journal SET undone_by = (
    SELECT number FROM journal u WHERE u.campaign = journal.campaign AND u.undoes = journal.number
);

-- In place of `body`, deflated.
ALTER TABLE journal_documents ADD COLUMN packed BLOB;

-- The documents that an entry read and did not write, so that what depends on one can be found.
CREATE TABLE journal_reads (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (campaign, key, entry)
) STRICT, WITHOUT ROWID;
CREATE INDEX journal_reads_by_entry ON journal_reads (campaign, entry);

-- What an entry said before a correction ran it again.
CREATE TABLE journal_versions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    corrected_by INTEGER NOT NULL,
    title TEXT NOT NULL,
    notes TEXT NOT NULL,
    awards TEXT NOT NULL,
    answers TEXT NOT NULL,
    inputs TEXT NOT NULL,
    undone_by INTEGER,
    UNIQUE (campaign, entry, corrected_by)
) STRICT;

ALTER TABLE secrets ADD COLUMN sealed_at REAL NOT NULL DEFAULT 0;

-- Each roster as it was last saved, deflated or not, to put back if its document is damaged.
CREATE TABLE spares (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    format INTEGER NOT NULL,
    body ANY NOT NULL,
    UNIQUE (campaign, key)
) STRICT;
INSERT INTO spares SELECT campaign, key, format, body FROM documents WHERE key LIKE 'roster/%';

-- Lore is of a battle, of a roster or one of its units, or with none of those of the campaign.
CREATE TABLE stories (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    roster INTEGER NOT NULL,
    unit TEXT NOT NULL,
    battle INTEGER NOT NULL,
    user INTEGER NOT NULL,  -- who last wrote it
    story TEXT NOT NULL,
    UNIQUE (campaign, roster, unit, battle)
) STRICT;

CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- in posts that are still owed, so never reused
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    roster INTEGER NOT NULL,
    unit TEXT NOT NULL,
    battle INTEGER NOT NULL,
    user INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (campaign, roster, unit, battle)
) STRICT;

INSERT INTO stories (campaign, roster, unit, battle, user, story)
SELECT campaign, 0, '', battle, coalesce((
    SELECT user FROM journal j
    WHERE j.campaign = told.campaign AND j.battle = told.battle AND action = 'story'
    ORDER BY number DESC
), 0), story FROM (
    SELECT campaign, CAST(substr(key, length('battle/') + 1) AS INTEGER) AS battle,
        iif(json_valid(body), json_extract(body, '$.story'), '') AS story
    FROM documents WHERE key LIKE 'battle/%'
) told WHERE story != '';

UPDATE documents SET body = json_replace(body, '$.story', '')
WHERE key LIKE 'battle/%' AND json_valid(body);
UPDATE journal_documents SET body = json_replace(body, '$.story', '')
WHERE key LIKE 'battle/%' AND json_valid(body);
