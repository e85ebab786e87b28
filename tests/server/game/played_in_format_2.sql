-- Written by the release of format 2. Never edit this: every later release must open it as it is.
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
	state TEXT DEFAULT '' NOT NULL, 
	container BIGINT, 
	fixture TEXT, 
	PRIMARY KEY (id), 
	CONSTRAINT in_one_place CHECK ((owner IS NULL) <> (room IS NULL))
);
INSERT INTO "belongings" VALUES(2,'base/belt-knife','Ann','weapon',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(3,'base/padded-coat','Ann','body',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(4,'base/felt-cap','Ann','head',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(5,'base/canvas-sleeves','Ann','arms',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(6,'base/work-gloves','Ann','hands',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(7,'base/wool-breeches','Ann','legs',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(8,'base/walking-boots','Ann','feet',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(9,'base/plank-buckler','Ann','shield',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(11,'base/worn-sword','Bob','weapon',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(12,'base/padded-coat','Bob','body',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(13,'base/felt-cap','Bob','head',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(14,'base/canvas-sleeves','Bob','arms',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(15,'base/work-gloves','Bob','hands',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(16,'base/wool-breeches','Bob','legs',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(17,'base/walking-boots','Bob','feet',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(18,'base/plank-buckler','Bob','shield',NULL,NULL,'',NULL,NULL);
INSERT INTO "belongings" VALUES(25,'cellar/cleaver','Ann',NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE events (
	id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	other TEXT NOT NULL, 
	address TEXT NOT NULL, 
	room TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES(1799063338207903,1800000000,'login','Ann','','127.0.0.1','','Ann logged in as a new character: any Ann above was another');
INSERT INTO "events" VALUES(1799063338207904,1800000000,'login','Bob','','127.0.0.1','','Bob logged in as a new character: any Bob above was another');
CREATE TABLE losttrail_format (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT losttrail_format_pkc PRIMARY KEY (version_num)
);
INSERT INTO "losttrail_format" VALUES('2');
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
	calling TEXT DEFAULT '' NOT NULL, 
	progress TEXT DEFAULT '{}' NOT NULL, 
	zones TEXT DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "profiles" VALUES('Ann','$argon2id$v=19$m=8,t=1,p=1$OltM3MxvUijRfU71/7KnkQ$Sz8cQ63NUM80ZhO++ja4JpUHUuDKzHyPH0+TurJ73SM','player',1800000000,'human','{"constitution":62,"strength":54,"coordination":64,"piety":40,"intelligence":76,"intuition":60,"essence":74}','{"targeting":1,"ambient":3,"parry":4,"dodge":3,"attack":1}','["cast frost above 70% essence","cast spark","quaff tonic below 5% essence"]','[]','{"prompt":"%h hp %e/%E ess >","aliases":{},"ignored":[],"ignored_since":{},"brief":false,"detail":null,"rolls":null,"colour":null,"width":null,"screen_reader":null,"chat":true,"ambient":true,"tutorial":true}','mage','{}','[]');
INSERT INTO "profiles" VALUES('Bob','$argon2id$v=19$m=8,t=1,p=1$u1kubLAJR1z92YM2oSdUsA$6G2v8rJOLeziRrUpCfcpKysTrZ9Lqrc9xF4dHXVuV5w','player',1800000000,'human','{"constitution":72,"strength":72,"coordination":74,"piety":44,"intelligence":44,"intuition":66,"essence":60}','{"targeting":1,"attack":3,"feint":3,"parry":3,"dodge":3,"long-blades":4}','[]','[]','{"prompt":"HP: %h/%H Essence: %e/%E Aggr: %a%%%F >","aliases":{},"ignored":[],"ignored_since":{},"brief":false,"detail":null,"rolls":null,"colour":null,"width":null,"screen_reader":null,"chat":true,"ambient":true,"tutorial":true}','warrior','{}','[]');
CREATE TABLE reports (
	id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	reporter TEXT NOT NULL, 
	room TEXT NOT NULL, 
	text TEXT NOT NULL, 
	seen TEXT NOT NULL, 
	closed_by TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	closed_at BIGINT, 
	PRIMARY KEY (id)
);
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
	timers TEXT DEFAULT '{}' NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "vitals" VALUES('Ann','cellar/stairs',56,22,1,10,20,50,'','sitting','','{}');
INSERT INTO "vitals" VALUES('Bob','cellar/stairs',62,20,1,0,20,50,'','standing','','{}');
CREATE TABLE world_values (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "world_values" VALUES('world','{"name":"Test World","folder":"","zones":["cellar"]}');
INSERT INTO "world_values" VALUES('skill_prices','{"attack":[2,0],"feint":[2,0],"parry":[2,0],"dodge":[2,0],"targeting":[8,1],"divine":[4,0],"ambient":[4,0],"short-blades":[1,0],"long-blades":[1,0],"small-blunt":[1,0],"large-blunt":[1,0],"axes":[1,0],"polearms":[1,0],"bows":[1,0],"brawling":[1,0]}');
INSERT INTO "world_values" VALUES('flags','{}');
INSERT INTO "world_values" VALUES('board','[{},{}]');
INSERT INTO "world_values" VALUES('allowances','{}');
INSERT INTO "world_values" VALUES('clock','1799996409');
INSERT INTO "world_values" VALUES('last_id','28');
INSERT INTO "world_values" VALUES('commit','1799063338207906');
CREATE INDEX ix_profiles_role ON profiles (role);
CREATE INDEX ix_belongings_owner ON belongings (owner);
CREATE INDEX ix_events_name ON events (name);
CREATE INDEX ix_events_address ON events (address);
CREATE INDEX ix_events_at ON events (at);
CREATE INDEX ix_events_other ON events (other);
COMMIT;
