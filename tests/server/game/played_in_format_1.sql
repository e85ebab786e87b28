-- Written by release 0.1.0. Never edit this: every later release must open it as it is.
BEGIN TRANSACTION;
CREATE TABLE audit (
	id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	staff TEXT NOT NULL, 
	action TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE belongings (
	id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	owner TEXT, 
	slot TEXT, 
	room TEXT, 
	decays_at BIGINT, 
	PRIMARY KEY (id), 
	CONSTRAINT in_one_place CHECK ((owner IS NULL) <> (room IS NULL))
);
INSERT INTO "belongings" VALUES(2,'base/ash-cudgel','Ann','weapon',NULL,NULL);
INSERT INTO "belongings" VALUES(3,'base/padded-coat','Ann','body',NULL,NULL);
INSERT INTO "belongings" VALUES(4,'base/felt-cap','Ann',NULL,NULL,NULL);
INSERT INTO "belongings" VALUES(5,'base/canvas-sleeves','Ann','arms',NULL,NULL);
INSERT INTO "belongings" VALUES(6,'base/work-gloves','Ann','hands',NULL,NULL);
INSERT INTO "belongings" VALUES(7,'base/wool-breeches','Ann','legs',NULL,NULL);
INSERT INTO "belongings" VALUES(8,'base/walking-boots','Ann','feet',NULL,NULL);
INSERT INTO "belongings" VALUES(9,'base/plank-buckler','Ann','shield',NULL,NULL);
INSERT INTO "belongings" VALUES(12,'cellar/tonic','Ann',NULL,NULL,NULL);
INSERT INTO "belongings" VALUES(19,'cellar/cleaver',NULL,NULL,'cellar/store',1800003600);
CREATE TABLE losttrail_format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT losttrail_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "losttrail_format" VALUES('1');
CREATE TABLE notices (
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE profiles (
	name TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	role TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	race TEXT NOT NULL, 
	statistics TEXT NOT NULL, 
	skills TEXT NOT NULL, 
	tactics TEXT NOT NULL, 
	lessons TEXT NOT NULL, 
	preferences TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "profiles" VALUES('Ann','$argon2id$v=19$m=8,t=1,p=1$nrnZWOShDXGS49WVhxDivA$m8GOwnEg4e3ikM4v+yS+J9YD0Iqx6Q726+sf9VgG/pY','builder',1800000000,'human','{"constitution":68,"strength":60,"coordination":60,"piety":74,"intelligence":40,"intuition":60,"essence":72}','{"targeting":1,"divine":3,"parry":4,"dodge":4,"attack":1}','["cast mend below 40% health","cast smite","flee below 15% health"]','["first-fight"]','{"prompt":"%h hp >","aliases":{"kr":"kill rat"},"ignored":["Bob"],"brief":true,"detail":"brief","rolls":false,"colour":false,"width":100,"screen_reader":false,"chat":false,"tutorial":true}');
CREATE TABLE sanctions (
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	imposed_by TEXT NOT NULL, 
	until BIGINT, 
	PRIMARY KEY (kind, subject)
);
CREATE TABLE vitals (
	name TEXT NOT NULL, 
	room TEXT NOT NULL, 
	health BIGINT NOT NULL, 
	essence BIGINT NOT NULL, 
	level BIGINT NOT NULL, 
	experience BIGINT NOT NULL, 
	coins BIGINT NOT NULL, 
	aggression BIGINT NOT NULL, 
	aim TEXT NOT NULL, 
	posture TEXT NOT NULL, 
	effects TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "vitals" VALUES('Ann','cellar/store',40,23,1,0,15,35,'right eye','sitting','blessed:900');
CREATE INDEX ix_profiles_role ON profiles (role);
CREATE INDEX ix_belongings_owner ON belongings (owner);
COMMIT;
