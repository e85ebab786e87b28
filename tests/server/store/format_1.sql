-- A database of format 1, in SQL that both SQLite and PostgreSQL read.
-- Every later release must open it, so this file never changes.
BEGIN;
CREATE TABLE losttrail_format (
    version_num VARCHAR(32) NOT NULL, CONSTRAINT losttrail_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO losttrail_format VALUES ('1');

CREATE TABLE profiles (
    name TEXT NOT NULL, password_hash TEXT NOT NULL, role TEXT NOT NULL, created_at BIGINT NOT NULL,
    race TEXT NOT NULL, statistics TEXT NOT NULL, skills TEXT NOT NULL, tactics TEXT NOT NULL,
    lessons TEXT NOT NULL, preferences TEXT NOT NULL, PRIMARY KEY (name)
);
CREATE INDEX ix_profiles_role ON profiles (role);
INSERT INTO profiles VALUES
    ('Ann', 'hash', 'admin', 1800000000, 'human', '{"strength":61}', '{"axes":2}', '["feint"]',
     '["aiming"]', '{"colour":true,"prompt":"é ☃ >"}'),
    ('Bob', 'hash', 'player', 1800000000, 'human', '{"strength":61}', '{"axes":2}', '["feint"]',
     '["aiming"]', '{"colour":true,"prompt":"é ☃ >"}');

CREATE TABLE vitals (
    name TEXT NOT NULL, room TEXT NOT NULL, health BIGINT NOT NULL, essence BIGINT NOT NULL,
    level BIGINT NOT NULL, experience BIGINT NOT NULL, coins BIGINT NOT NULL,
    aggression BIGINT NOT NULL, aim TEXT NOT NULL, posture TEXT NOT NULL, effects TEXT NOT NULL,
    PRIMARY KEY (name)
);
INSERT INTO vitals VALUES
    ('Ann', 'cellar/stairs', 41, 20, 3, 1200, 55, 60, 'head', 'standing', ''),
    ('Bob', 'cellar/stairs', -2, 20, 3, 1200, 55, 60, 'head', 'standing', 'ward:40');

CREATE TABLE belongings (
    id BIGINT NOT NULL, kind TEXT NOT NULL, owner TEXT, slot TEXT, room TEXT, decays_at BIGINT,
    PRIMARY KEY (id), CONSTRAINT in_one_place CHECK ((owner IS NULL) <> (room IS NULL))
);
CREATE INDEX ix_belongings_owner ON belongings (owner);
INSERT INTO belongings VALUES
    (2, 'cellar/cleaver', 'Ann', NULL, NULL, NULL),
    (1, 'cellar/cleaver', 'Ann', 'wielded', NULL, NULL),
    (7, 'cellar/apron', NULL, NULL, 'cellar/store', 4000000000);

CREATE TABLE sanctions (
    kind TEXT NOT NULL, subject TEXT NOT NULL, reason TEXT NOT NULL, imposed_by TEXT NOT NULL,
    until BIGINT, PRIMARY KEY (kind, subject)
);
INSERT INTO sanctions VALUES ('ban', '192.0.2.0/24', 'spam', 'Ann', NULL);

CREATE TABLE notices (name TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (name));
INSERT INTO notices VALUES ('motd', 'Mind the rats.');

CREATE TABLE audit (
    id BIGINT NOT NULL, at BIGINT NOT NULL, staff TEXT NOT NULL, action TEXT NOT NULL,
    PRIMARY KEY (id)
);
INSERT INTO audit VALUES (1800000100000000, 1800000100, 'Ann', 'ban 192.0.2.0/24 spam');
COMMIT;
