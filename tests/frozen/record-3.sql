BEGIN TRANSACTION;
CREATE TABLE game_reviews (
    game_id TEXT PRIMARY KEY,
    path BLOB NOT NULL,
    changed_at REAL NOT NULL,
    level TEXT NOT NULL,
    decisions INTEGER NOT NULL,
    lost REAL NOT NULL
);
INSERT INTO "game_reviews" VALUES('g1',X'67616D65732F612E72756D6D79',1700000000.0,'hard',40,0.2);
CREATE TABLE practice_puzzles (
    key TEXT PRIMARY KEY,
    game_id TEXT NOT NULL,
    path BLOB NOT NULL,
    changed_at REAL NOT NULL,
    round_index INTEGER NOT NULL,
    move_index INTEGER NOT NULL,
    lesson TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    due INTEGER NOT NULL
);
INSERT INTO "practice_puzzles" VALUES('k1','g1',X'67616D65732F612E72756D6D79',1700000000.0,0,5,'laid too early',0.07,2,739000);
CREATE TABLE rating_terms (
    game_id TEXT PRIMARY KEY,
    opponent INTEGER,
    length REAL NOT NULL
);
INSERT INTO "rating_terms" VALUES('game3',1513,5.0);
INSERT INTO "rating_terms" VALUES('game4',NULL,1.0);
CREATE TABLE results (
    game_id TEXT PRIMARY KEY,
    finished_at REAL NOT NULL,
    level TEXT NOT NULL,
    won INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    assisted INTEGER NOT NULL
);
INSERT INTO "results" VALUES('game0',1.79819441658287382124e+09,'hard',1,1,0);
INSERT INTO "results" VALUES('game1',1.79819441658556771279e+09,'expert',1,2,1);
INSERT INTO "results" VALUES('game2',1.79819441658663773534e+09,'hard',0,0,0);
INSERT INTO "results" VALUES('game3',1798200000.0,'rival',1,2,0);
INSERT INTO "results" VALUES('game4',1798200100.0,'hard',0,0,0);
CREATE TABLE saves (path BLOB PRIMARY KEY, finished INTEGER NOT NULL);
INSERT INTO "saves" VALUES(X'2F67616D65732F612E72756D6D79',1);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('rules','club target=250');
INSERT INTO "settings" VALUES('welcomed','yes');
INSERT INTO "settings" VALUES('plain','yes');
INSERT INTO "settings" VALUES('opponents','rival');
COMMIT;
PRAGMA user_version = 3;
