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
