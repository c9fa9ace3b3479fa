-- Times are Unix seconds. A roster, battle or campaign of 0 means "none".

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- in old messages' buttons, so never reused
    server INTEGER NOT NULL,
    system TEXT NOT NULL,
    -- These three repeat the campaign document, to be searched.
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    active INTEGER NOT NULL
) STRICT;
CREATE INDEX campaigns_by_place ON campaigns (server, channel, active);
CREATE UNIQUE INDEX one_campaign_a_channel ON campaigns (server, channel) WHERE active;

CREATE TABLE documents (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    -- Whose requests load it at once: 0 for everyone's, a user for their active roster.
    owner INTEGER,
    format INTEGER NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign, key)
) STRICT;
CREATE INDEX documents_by_owner ON documents (campaign, owner) WHERE owner IS NOT NULL;
CREATE UNIQUE INDEX one_roster_a_player ON documents (campaign, owner) WHERE owner > 0;

-- Repeats the battle documents, so that a roster's record does not need them.
CREATE TABLE seats (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    roster INTEGER NOT NULL,
    battle INTEGER NOT NULL,
    result TEXT,
    waiting INTEGER NOT NULL,
    PRIMARY KEY (campaign, battle, roster)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_roster ON seats (campaign, roster, result);
CREATE INDEX seats_waiting ON seats (campaign, waiting, roster) WHERE waiting;

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    user INTEGER NOT NULL,
    byline TEXT NOT NULL,
    action TEXT NOT NULL,
    title TEXT NOT NULL,
    notes TEXT NOT NULL,
    roster INTEGER NOT NULL,
    battle INTEGER NOT NULL,
    slot TEXT NOT NULL,
    occurrence INTEGER NOT NULL,
    answers TEXT NOT NULL,  -- a report's, for Amend
    undoable INTEGER NOT NULL,
    minor INTEGER NOT NULL,
    undoes INTEGER,
    awards TEXT NOT NULL,
    UNIQUE (campaign, number)
) STRICT;
CREATE INDEX journal_by_slot ON journal (campaign, slot, number);
CREATE INDEX journal_by_user ON journal (campaign, user, number) WHERE undoable;
CREATE UNIQUE INDEX journal_undoes ON journal (campaign, undoes) WHERE undoes IS NOT NULL;

-- Each document that an entry wrote, as it was before. NULL if the entry created it.
CREATE TABLE journal_documents (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    key TEXT NOT NULL,
    format INTEGER,
    body TEXT,
    UNIQUE (campaign, entry, key)
) STRICT;
CREATE INDEX journal_documents_by_key ON journal_documents (campaign, key, entry);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- in old messages' buttons, so never reused
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    slot TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign, user, slot)
) STRICT;

CREATE TABLE seeds (
    server INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    seed BLOB NOT NULL,
    PRIMARY KEY (server, campaign)
) STRICT, WITHOUT ROWID;

CREATE TABLE rolls (
    server INTEGER NOT NULL,
    number INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    user INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    seed BLOB NOT NULL,
    throws TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    slot TEXT NOT NULL,
    answers TEXT NOT NULL,  -- as they stood when the dice were seen
    UNIQUE (server, number)
) STRICT;
CREATE INDEX rolls_by_slot ON rolls (campaign, slot);
CREATE INDEX rolls_by_user ON rolls (server, user);

-- Outside drafts, so that Back, Cancel and undo bring the same faces back.
CREATE TABLE faces (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    slot TEXT NOT NULL,
    key TEXT NOT NULL,
    throw TEXT NOT NULL,
    PRIMARY KEY (campaign, slot, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE secrets (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    battle INTEGER NOT NULL,
    roster INTEGER NOT NULL,
    name TEXT NOT NULL,
    label TEXT NOT NULL,
    value TEXT NOT NULL,
    seal TEXT NOT NULL,
    key TEXT NOT NULL,  -- the seed of a roll or the salt of a choice, in hex
    roll INTEGER,
    revealed INTEGER NOT NULL,
    PRIMARY KEY (campaign, battle, roster, name)
) STRICT, WITHOUT ROWID;

-- The first message that showed each seal.
CREATE TABLE seals (
    server INTEGER NOT NULL,
    seal TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (server, seal)
) STRICT, WITHOUT ROWID;

-- What Discord is still owed: a message, or a redraw of one battle's cards.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    body TEXT NOT NULL,
    due REAL NOT NULL,
    parts_sent INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX posts_by_channel ON posts (channel);

CREATE TABLE cards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    battle INTEGER NOT NULL,
    name TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (campaign, battle, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE reminders (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    due REAL NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, due)
) STRICT, WITHOUT ROWID;
CREATE INDEX reminders_unsent ON reminders (due) WHERE NOT sent;

-- Interactions already applied, in case Discord delivers one again.
CREATE TABLE interactions (id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
