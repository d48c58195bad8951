-- Machines and approvers hold no privilege on any table that they could change. They act through
-- the functions below, which run as the schema's owner and check who is calling.

CREATE TABLE holdshort.team (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    public_key text NOT NULL
);

CREATE TABLE holdshort.machines (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE CHECK (length(name) BETWEEN 1 AND 200),
    login name NOT NULL DEFAULT session_user,
    token_hash bytea NOT NULL UNIQUE,
    group_name text NOT NULL DEFAULT 'default',
    last_seen timestamptz NOT NULL DEFAULT now(),
    last_seq bigint NOT NULL DEFAULT 0,
    last_hash text NOT NULL DEFAULT ''
);

CREATE TABLE holdshort.records (
    machine integer NOT NULL,
    seq bigint NOT NULL,
    time timestamptz NOT NULL,
    dollars double precision NOT NULL,
    verdict smallint,  -- 0 allow, 1 ask, 2 block; null unless it is a decision
    enforced smallint,
    id text COLLATE "C" NOT NULL,
    agent text COLLATE "C",
    rule text COLLATE "C",
    environment text COLLATE "C",
    tier text COLLATE "C",
    decision text COLLATE "C",  -- an outcome's
    line text NOT NULL,  -- byte for byte as the machine wrote it
    PRIMARY KEY (machine, seq, id)
);
CREATE INDEX ON holdshort.records USING brin (time);
CREATE INDEX ON holdshort.records (time) WHERE verdict > 0;
CREATE INDEX ON holdshort.records (machine, decision) WHERE decision IS NOT NULL;

-- Where what a machine shipped did not continue from what it had shipped before.
CREATE TABLE holdshort.breaks (
    machine integer NOT NULL REFERENCES holdshort.machines,
    noticed timestamptz NOT NULL DEFAULT now(),
    after_seq bigint NOT NULL
);

-- By quarter of an hour, on which every time zone's midnight falls.
CREATE TABLE holdshort.spending (
    quarter timestamptz PRIMARY KEY,
    dollars double precision NOT NULL
);

CREATE TABLE holdshort.policies (
    version integer PRIMARY KEY,
    group_name text NOT NULL,
    body text NOT NULL,
    signature text NOT NULL,
    published_by name NOT NULL DEFAULT session_user,
    published timestamptz NOT NULL DEFAULT now()
);

-- An approver with no row here may approve for every environment.
CREATE TABLE holdshort.approver_environments (
    login name NOT NULL,
    environment text NOT NULL,
    PRIMARY KEY (login, environment)
);

CREATE TABLE holdshort.requests (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    machine integer NOT NULL REFERENCES holdshort.machines,
    binding text NOT NULL,
    environment text,
    fields text NOT NULL,
    asked timestamptz NOT NULL DEFAULT now(),
    announced boolean NOT NULL DEFAULT false,
    approved_by name,
    approved timestamptz,
    collected boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX ON holdshort.requests (machine, binding) WHERE NOT collected;

CREATE FUNCTION holdshort.has_role(suffix text) RETURNS boolean LANGUAGE sql STABLE
RETURN pg_has_role(session_user, (current_database() || '_' || suffix)::name, 'MEMBER');

CREATE FUNCTION holdshort.caller(token text) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE found_id integer;
BEGIN
    SELECT id INTO found_id FROM holdshort.machines
    WHERE token_hash = sha256(convert_to(token, 'UTF8')) AND login = session_user;
    IF found_id IS NULL THEN
        RAISE 'this machine is not enrolled under the login %', session_user;
    END IF;
    RETURN found_id;
END $$;

CREATE FUNCTION holdshort.enrol(machine_name text, token text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF holdshort.has_role('approver') OR holdshort.has_role('admin') THEN
        RAISE '% can approve or administer, so an agent must not hold it; join with a machine''s login',
            session_user;
    END IF;
    INSERT INTO holdshort.machines (name, token_hash)
    VALUES (machine_name, sha256(convert_to(token, 'UTF8')))
    ON CONFLICT (token_hash) DO UPDATE SET name = excluded.name WHERE machines.login = session_user;
EXCEPTION WHEN unique_violation THEN
    RAISE 'a machine named % is enrolled already; choose another name with --name', machine_name;
END $$;

CREATE FUNCTION holdshort.check_in(token text, OUT last_seq bigint, OUT last_hash text,
    OUT group_name text) LANGUAGE sql AS $$
    UPDATE holdshort.machines SET last_seen = now() WHERE id = (SELECT holdshort.caller(token))
    RETURNING last_seq, last_hash, group_name
$$;

-- One transaction stores a batch and moves the machine's mark, so a retry can neither skip nor
-- repeat a line. `after_hash` is the mark that the machine believes in.
CREATE FUNCTION holdshort.ship(token text, after_hash text, seqs bigint[], times bigint[],
    costs double precision[], verdicts smallint[], enforcements smallint[], ids text[],
    agents text[], rules text[], environments text[], tiers text[], decisions text[],
    lines text[]) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    me holdshort.machines;
    total integer := cardinality(lines);
    stored bigint;
BEGIN
    SELECT * INTO me FROM holdshort.machines WHERE id = (SELECT holdshort.caller(token)) FOR UPDATE;
    IF me.last_hash <> after_hash THEN
        RAISE 'another sync of this machine got there first';
    END IF;
    IF me.last_hash <> '' AND
       substring(lines[1] FROM '"prev":"([0-9a-f]{64})"') IS DISTINCT FROM me.last_hash THEN
        INSERT INTO holdshort.breaks (machine, after_seq) VALUES (me.id, me.last_seq);
    END IF;
    WITH added AS (
        INSERT INTO holdshort.records
        SELECT me.id, seq, to_timestamp(ms / 1000.0), least(greatest(cost, 0), 1e6), verdict,
               enforced, id, agent, rule, environment, tier, decision, line
        FROM unnest(seqs, times, costs, verdicts, enforcements, ids, agents, rules, environments,
                    tiers, decisions, lines)
            AS batch(seq, ms, cost, verdict, enforced, id, agent, rule, environment, tier,
                     decision, line)
        ON CONFLICT DO NOTHING RETURNING time, dollars
    ), spent AS (
        INSERT INTO holdshort.spending
        SELECT to_timestamp(floor(extract(epoch FROM time) / 900) * 900), sum(dollars)
        FROM added WHERE dollars > 0 GROUP BY 1 ORDER BY 1
        ON CONFLICT (quarter) DO UPDATE SET dollars = spending.dollars + excluded.dollars
    )
    SELECT count(*) INTO stored FROM added;
    UPDATE holdshort.machines SET last_seq = coalesce(seqs[total], 0),
        last_hash = coalesce(encode(sha256(convert_to(lines[total], 'UTF8')), 'hex'), '')
    WHERE id = me.id;
    RETURN stored;
END $$;

CREATE FUNCTION holdshort.shipped(token text, first_seq bigint, last_seq bigint)
RETURNS TABLE (seq bigint, hash text) LANGUAGE sql STABLE AS $$
    SELECT seq, encode(sha256(convert_to(line, 'UTF8')), 'hex') FROM holdshort.records
    WHERE machine = (SELECT holdshort.caller(token)) AND seq BETWEEN first_seq AND shipped.last_seq
    ORDER BY seq
$$;

CREATE FUNCTION holdshort.shipped_range(token text, OUT first_seq bigint, OUT last_seq bigint)
LANGUAGE sql STABLE AS $$
    SELECT min(seq), max(seq) FROM holdshort.records WHERE machine = (SELECT holdshort.caller(token))
$$;

-- Files a request, or finds it again. An approval is handed over once.
CREATE FUNCTION holdshort.request(token text, call_binding text, call_environment text,
    call_fields text, OUT must_announce boolean, OUT approver name, OUT age double precision)
LANGUAGE plpgsql AS $$
DECLARE
    me integer := holdshort.caller(token);
    waiting holdshort.requests;
BEGIN
    UPDATE holdshort.requests SET collected = true
    WHERE machine = me AND NOT collected
      AND coalesce(approved + interval '15 minutes', asked + interval '1 hour') < now();
    INSERT INTO holdshort.requests (machine, binding, environment, fields)
    VALUES (me, call_binding, call_environment, call_fields) ON CONFLICT DO NOTHING;
    SELECT * INTO waiting FROM holdshort.requests
    WHERE machine = me AND binding = call_binding AND NOT collected FOR UPDATE;
    IF waiting.approved IS NOT NULL THEN
        UPDATE holdshort.requests SET collected = true WHERE number = waiting.number;
    END IF;
    must_announce := NOT waiting.announced AND waiting.approved IS NULL;
    approver := waiting.approved_by;
    age := extract(epoch FROM now() - waiting.approved);
END $$;

CREATE FUNCTION holdshort.announced(token text, call_binding text) RETURNS void LANGUAGE sql AS $$
    UPDATE holdshort.requests SET announced = true
    WHERE machine = (SELECT holdshort.caller(token)) AND binding = call_binding AND NOT collected
$$;

CREATE FUNCTION holdshort.waiting()
RETURNS TABLE (number bigint, binding text, machine text, fields text) LANGUAGE sql STABLE AS $$
    SELECT r.number, r.binding, m.name, r.fields
    FROM holdshort.requests r JOIN holdshort.machines m ON m.id = r.machine
    WHERE NOT r.collected AND r.approved IS NULL AND r.asked > now() - interval '1 hour'
      AND m.login <> session_user
      AND (SELECT coalesce(bool_or(e.environment IS NOT DISTINCT FROM r.environment), true)
           FROM holdshort.approver_environments e WHERE e.login = session_user)
    ORDER BY r.number
$$;

CREATE FUNCTION holdshort.approve(request_number bigint) RETURNS name LANGUAGE plpgsql AS $$
BEGIN
    UPDATE holdshort.requests SET approved_by = session_user, approved = now()
    WHERE number = request_number AND approved IS NULL
      AND number IN (SELECT w.number FROM holdshort.waiting() w);
    IF NOT FOUND THEN
        RAISE 'that request does not wait for %', session_user;
    END IF;
    RETURN session_user;
END $$;

DO $$
DECLARE
    machine name := current_database() || '_machine';
    approver name := current_database() || '_approver';
    admin name := current_database() || '_admin';
    each_role name;
    each_function regprocedure;
BEGIN
    IF octet_length(current_database()) > 54 THEN
        RAISE 'the database''s name is too long to name three roles after it';
    END IF;
    FOREACH each_role IN ARRAY ARRAY[machine, approver, admin] LOOP
        IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = each_role) THEN
            EXECUTE format('CREATE ROLE %I NOLOGIN', each_role);
        END IF;
        EXECUTE format('GRANT USAGE ON SCHEMA holdshort TO %I', each_role);
        EXECUTE format('GRANT SELECT ON holdshort.migrations, holdshort.team TO %I', each_role);
    END LOOP;
    FOR each_function IN SELECT oid FROM pg_proc WHERE pronamespace = 'holdshort'::regnamespace LOOP
        EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', each_function);
        EXECUTE format('ALTER FUNCTION %s SECURITY DEFINER SET search_path = pg_catalog, pg_temp',
                       each_function);
    END LOOP;
    EXECUTE format('GRANT SELECT ON holdshort.policies, holdshort.spending TO %I', machine);
    EXECUTE format('GRANT EXECUTE ON FUNCTION holdshort.enrol, holdshort.check_in, holdshort.ship,
        holdshort.shipped, holdshort.shipped_range, holdshort.request, holdshort.announced TO %I',
        machine);
    EXECUTE format('GRANT EXECUTE ON FUNCTION holdshort.waiting, holdshort.approve TO %I', approver);
    EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA holdshort TO %I', admin);
    EXECUTE format('GRANT INSERT (version, group_name, body, signature) ON holdshort.policies TO %I',
                   admin);
    EXECUTE format('GRANT UPDATE (group_name) ON holdshort.machines TO %I', admin);
    EXECUTE format('GRANT INSERT, DELETE ON holdshort.approver_environments TO %I', admin);
    EXECUTE format('GRANT %I TO %I', admin, session_user);
END $$;
