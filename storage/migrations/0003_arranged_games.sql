-- Format 3 adds fields to documents, and the document `arranged`. An earlier Warclerk must refuse
-- the file, since it would take those documents for damaged.

-- What each person was last called. All else refers to them by id: `old_names.py` converts it.
CREATE TABLE people (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;

-- An erased player's roster is retired, even if its campaign had ended or an undo brought it back.
UPDATE documents SET owner = NULL, body = json_set(body, '$.retired', json('true'))
WHERE owner < 0 AND json_valid(body);
UPDATE documents SET body = json_set(body, '$.rosters', json((
    SELECT json_group_object(listed.key, json(iif(
        json_extract(listed.value, '$.player') < 0,
        json_set(listed.value, '$.retired', json('true')),
        listed.value
    ))) FROM json_each(documents.body, '$.rosters') AS listed
))) WHERE key = 'directory' AND json_valid(body) AND instr(body, '"player":-');

-- The servers that have removed the bot, and when it first noticed.
CREATE TABLE departures (server INTEGER PRIMARY KEY, at REAL NOT NULL) STRICT;

-- A result that no report has confirmed yet takes its turn now, ahead of every later one.
UPDATE documents SET body = json_set(body, '$.order', (
    SELECT json_extract(almanac.body, '$.positions') FROM documents AS almanac
    WHERE almanac.campaign = documents.campaign AND almanac.key = 'almanac'
))
WHERE key LIKE 'stakes/%'
    AND CASE WHEN json_valid(body) THEN
        json_extract(body, '$.phase') > 0 AND json_extract(body, '$.position') = 0
    END
    AND campaign IN (SELECT campaign FROM documents WHERE key = 'almanac' AND json_valid(body));

-- A pack's `first` now counts by player. What it has paid by roster stays paid.
UPDATE documents SET body = json_set(documents.body, '$.by_roster_until', numbered.positions)
FROM (
    SELECT campaign, iif(json_valid(body), json_extract(body, '$.positions'), 0) AS positions
    FROM documents WHERE key = 'almanac'
) AS numbered
WHERE documents.campaign = numbered.campaign AND numbered.positions > 0
    AND key = 'directory' AND json_valid(documents.body);

-- What a requisition took from a pack's counter is a price, which a correction can leave owing.
UPDATE documents SET body = json_set(body, '$.deed.price', json('true'))
WHERE key LIKE 'deed/%'
    AND CASE WHEN json_valid(body) THEN json_extract(body, '$.deed.kind') = 'change' END
    AND EXISTS (
        SELECT 1 FROM journal_documents AS copy
        JOIN journal ON journal.campaign = copy.campaign AND journal.number = copy.entry
        WHERE copy.campaign = documents.campaign AND copy.key = documents.key
            AND journal.action = 'requisition'
    );

-- A player may have several armies in play.
DROP INDEX one_roster_a_player;
