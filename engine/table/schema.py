"""The database's tables. Script N takes a file from version N to N + 1, and is never edited once released."""

APPLICATION_ID = 0x48455855

MIGRATIONS = (
    """
    CREATE TABLE setups (digest TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        guild TEXT NOT NULL,
        thread TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        board TEXT NOT NULL,
        setup TEXT NOT NULL REFERENCES setups,
        -- Copied from the snapshot, so that games can be listed and resumed without opening each.
        heading TEXT NOT NULL,
        acting TEXT,
        winner TEXT,
        level TEXT,
        has_work INTEGER NOT NULL,
        updated REAL NOT NULL,
        identity BLOB NOT NULL,
        affairs BLOB NOT NULL,
        snapshot BLOB NOT NULL
    );
    CREATE INDEX games_by_guild ON games (guild, updated);
    CREATE INDEX games_with_work ON games (id) WHERE has_work;
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT NOT NULL,
        command TEXT NOT NULL,
        holder TEXT NOT NULL,
        PRIMARY KEY (game, side, command, holder)
    );
    CREATE INDEX seats_by_holder ON seats (holder);
    CREATE TABLE chapters (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE receipts (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        request TEXT NOT NULL,
        PRIMARY KEY (game, request)
    ) WITHOUT ROWID;
    CREATE TABLE outbox (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        tried INTEGER NOT NULL DEFAULT 0,
        body BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE timers (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, due REAL NOT NULL);
    CREATE INDEX timers_by_due ON timers (due);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    CREATE TABLE uploads (
        guild TEXT NOT NULL,
        is_correction INTEGER NOT NULL,
        name TEXT NOT NULL,
        title TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (guild, is_correction, name)
    );
    -- The last post that is known to have arrived.
    ALTER TABLE games ADD COLUMN last_message TEXT NOT NULL DEFAULT '';
    CREATE TABLE declarations (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        draw INTEGER NOT NULL,
        message TEXT NOT NULL,
        PRIMARY KEY (game, draw)
    ) WITHOUT ROWID;
    -- In a backup, the games that must be told so when it is opened.
    CREATE TABLE restorations (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
    """,
)
