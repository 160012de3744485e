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
    """
    -- Times in which nobody could play: in any game or, with `game`, in that one. With no `until`, it goes on.
    CREATE TABLE outages (game TEXT REFERENCES games ON DELETE CASCADE, since REAL NOT NULL, until REAL);
    CREATE INDEX outages_by_game ON outages (game, until);
    -- What the database that a backup replaced knew of who had seen what.
    CREATE TABLE later_lives (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, body BLOB NOT NULL);
    CREATE TABLE results (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        guild TEXT NOT NULL,
        ending TEXT NOT NULL,
        winner TEXT NOT NULL,
        level TEXT NOT NULL,
        points REAL,
        finished REAL NOT NULL,
        -- It was played between people, none of whom had seen both sides, and was not abandoned.
        counts INTEGER NOT NULL
    );
    CREATE INDEX results_by_guild ON results (guild, finished);
    CREATE TABLE result_seats (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        side TEXT NOT NULL,
        command TEXT NOT NULL,
        holder TEXT NOT NULL,
        since REAL NOT NULL,
        until REAL
    );
    CREATE INDEX result_seats_by_game ON result_seats (game);
    CREATE INDEX result_seats_by_holder ON result_seats (holder);

    INSERT INTO result_seats
        SELECT game, side, command, holder, 0, NULL FROM seats JOIN games ON id = game WHERE winner IS NOT NULL;
    -- Those who left before the end are known by the secrets that they were shown.
    INSERT INTO result_seats
        SELECT games.id, seen.value, 'chief', seen.key, 0, 0
        FROM games, json_each(iif(json_valid(CAST(affairs AS TEXT)), CAST(affairs AS TEXT), '{}'), '$.seen') AS seen
        WHERE winner IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND side = seen.value AND holder = seen.key);
    INSERT INTO results
        SELECT id, guild,
            CASE
                WHEN level = 'Abandoned' THEN 'abandoned'
                WHEN level = 'Draw by agreement' THEN 'agreed'
                WHEN level LIKE '% victory by resignation' THEN 'resigned'
                WHEN level LIKE '% victory by forfeit' THEN 'forfeited'
                ELSE 'played'
            END,
            winner, level,
            json_extract(
                iif(json_valid(CAST(snapshot AS TEXT)), CAST(snapshot AS TEXT), '{}'), '$.published.result.points'
            ),
            updated,
            level != 'Abandoned'
                AND (SELECT count(DISTINCT side) FROM result_seats WHERE game = id AND holder != 'computer') = 2
                AND NOT EXISTS (
                    SELECT 1 FROM result_seats WHERE game = id AND holder NOT IN ('computer', '0')
                    GROUP BY holder HAVING count(DISTINCT side) = 2
                )
        FROM games WHERE winner IS NOT NULL;
    """,
    """
    -- Links to a game's board, and sessions at it, by the SHA-256 of each token.
    CREATE TABLE passes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        digest TEXT NOT NULL,
        kind TEXT NOT NULL,
        holder TEXT NOT NULL,
        expires REAL NOT NULL,
        PRIMARY KEY (game, digest)
    );
    CREATE INDEX passes_by_expiry ON passes (expires);
    """,
    """
    ALTER TABLE results ADD COLUMN scenario TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN is_rated INTEGER NOT NULL DEFAULT 0;
    -- If the computer alone held a side: its level, or 'script'.
    ALTER TABLE results ADD COLUMN computer TEXT NOT NULL DEFAULT '';
    CREATE TEMP TABLE played AS
        SELECT digest, json_extract(body, '$.title') AS title,
            coalesce(json_array_length(body, '$.changes'), 0) AS changes, json_extract(body, '$.solitaire') AS solitaire
        FROM setups WHERE json_valid(body);
    UPDATE results SET
        scenario = played.title,
        is_rated = counts AND NOT played.changes,
        computer = CASE
            WHEN NOT EXISTS (
                SELECT 1 FROM result_seats WHERE game = results.game GROUP BY side HAVING min(holder = 'computer')
            ) THEN ''
            WHEN played.solitaire IS NOT NULL THEN 'script'
            ELSE coalesce(
                json_extract(iif(json_valid(CAST(affairs AS TEXT)), CAST(affairs AS TEXT), '{}'), '$.level'), 'staff'
            )
        END
        FROM games JOIN played ON played.digest = games.setup WHERE games.id = results.game;
    DROP TABLE played;

    -- What a game was made for: a rematch, or its place in an event.
    CREATE TABLE game_keys (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        key TEXT NOT NULL UNIQUE,
        event TEXT NOT NULL
    );
    CREATE INDEX game_keys_by_event ON game_keys (event);
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        guild TEXT NOT NULL,
        is_match INTEGER NOT NULL,
        is_over INTEGER NOT NULL DEFAULT 0,
        -- When it next needs attention.
        due REAL DEFAULT 0,
        -- Its message shows it as it was at version `shown`.
        version INTEGER NOT NULL DEFAULT 1,
        shown INTEGER NOT NULL DEFAULT 0,
        shown_in TEXT NOT NULL DEFAULT '',
        message TEXT NOT NULL DEFAULT '',
        sent_after TEXT NOT NULL DEFAULT '',
        body BLOB NOT NULL,
        setup TEXT NOT NULL
    );
    CREATE INDEX tournaments_by_guild ON tournaments (guild, is_over);
    CREATE INDEX tournaments_by_due ON tournaments (due);
    CREATE TABLE clubs (guild TEXT PRIMARY KEY, channel TEXT NOT NULL);
    CREATE TABLE bulletins (
        number INTEGER PRIMARY KEY,
        guild TEXT NOT NULL,
        channel TEXT NOT NULL,
        sent_after TEXT NOT NULL DEFAULT '',
        digest TEXT NOT NULL DEFAULT '',
        body BLOB NOT NULL
    );
    CREATE INDEX bulletins_by_channel ON bulletins (channel);
    CREATE TABLE ratings (guild TEXT PRIMARY KEY, body BLOB NOT NULL);
    -- Predictions that have been settled. One that was wrong has no points.
    CREATE TABLE forecasts (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        guild TEXT NOT NULL,
        holder TEXT NOT NULL,
        subject TEXT NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (game, holder, subject)
    );
    CREATE INDEX forecasts_by_guild ON forecasts (guild);
    """,
)
