SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.notifications_function() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    payload text := NEW.destination_uuid || '::' || NEW.topic;
BEGIN
    PERFORM pg_notify('dbos_notifications_channel', payload);
    RETURN NEW;
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.aliases (
    space text NOT NULL,
    name text NOT NULL,
    alias text NOT NULL,
    model_id text NOT NULL
);
CREATE TABLE public.changes (
    id integer NOT NULL,
    revision bigint NOT NULL,
    recent text NOT NULL
);
CREATE TABLE public.keys (
    id text NOT NULL,
    digest text NOT NULL,
    space text NOT NULL,
    scopes text NOT NULL,
    created_at double precision NOT NULL,
    revoked_at double precision
);
CREATE TABLE public.models (
    id text NOT NULL,
    space text NOT NULL,
    name text,
    version integer,
    created_at double precision NOT NULL,
    ended_at double precision,
    state text NOT NULL,
    status text,
    idempotency_key text,
    request_digest text,
    size bigint NOT NULL,
    arithmetic text NOT NULL,
    rule_version integer,
    row_unit double precision,
    data text,
    inputs text NOT NULL,
    options text NOT NULL,
    figures text NOT NULL,
    weights bytea,
    exact_weights bytea
);
CREATE TABLE public.names (
    space text NOT NULL,
    name text NOT NULL,
    last_version integer NOT NULL
);
CREATE TABLE public.probes (
    id integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.runs (
    model_id text NOT NULL,
    space text NOT NULL,
    turn integer NOT NULL,
    ticket integer NOT NULL,
    active boolean NOT NULL,
    deaths integer NOT NULL,
    seconds double precision NOT NULL,
    checkpoint bytea NOT NULL
);
CREATE TABLE public.segments (
    model_id text NOT NULL,
    after_epoch integer NOT NULL,
    mistakes bytea NOT NULL,
    snapshot_epochs bytea NOT NULL,
    snapshots bytea NOT NULL,
    fingerprints bytea
);
CREATE TABLE public.training_rows (
    model_id text NOT NULL,
    part integer NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY public.training_rows ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE TABLE public.workers (
    id text NOT NULL,
    beats bigint NOT NULL
);
INSERT INTO dbos.application_versions VALUES ('01a2f56a-fc83-74ad-8a10-4deee5a95558', '1', 1799413759106, 1799413759106, 'perceptron');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('e2d7e5da-64a3-4d32-873b-629a82e43040', 'training', NULL, 1, NULL, NULL, true, false, 0.05, 1799413744512, 1799413763100, 'perceptron', NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d.1', '{"namedArgs":{},"positionalArgs":["06648eaa3d4ef4be3a2c6db6bf12d60d",1]}', 1799413764602);
INSERT INTO dbos.workflow_input VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad.1', '{"namedArgs":{},"positionalArgs":["06648eaa3ec1cd6b68a99853aa81e5ad",1]}', 1799413764654);
INSERT INTO dbos.workflow_status VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d.1', 'ENQUEUED', 'train', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1799413764593, 1799413764593, '1', NULL, NULL, NULL, 0, 'training', NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'perceptron', '01a2f56b-11e7-7256-821b-8af906e29fbd', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad.1', 'ENQUEUED', 'train', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1799413764654, 1799413764654, '1', NULL, NULL, NULL, 0, 'training', NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'perceptron', '01a2f56b-122d-7406-9f13-6fd60391c7a6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.aliases VALUES ('default', 'and', 'live', '06648ea9ec806a5586f174acad8f548b');
INSERT INTO public.changes VALUES (1, 1, '[1118652636]');
INSERT INTO public.models VALUES ('06648ea9ec806a5586f174acad8f548b', 'default', 'and', 1, 1799413759.2464426, 1799413759.2469525, 'finished', 'converged', 'and', 'd5eca8229e4230cd8f73ae171f7d1e7e04371cebceda7c6f6af27a8bf8666cdf', 6, 'exact', 1, 1, NULL, '{"columns":2,"classes":[0,1],"feature_names":["left","right"],"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":0.1,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":["left","right"],"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 11 updates: epoch 6 made no mistake.","epochs":6,"updates":11,"training_errors":0,"train_seconds":0.0018492,"cycle":null,"separable":true}', '\x9a9999999999c93f9a9999999999b93f333333333333d3bf', '\x0000000000000040000000000000f03f00000000000008c00000000000000000000000000000000000000000000000000000000000002440');
INSERT INTO public.models VALUES ('06648ea9ecfc78be4397694a8d03598a', 'default', 'and-in-floats', 1, 1799413759.2782004, 1799413759.2783396, 'finished', 'converged', 'and-in-floats', 'a7c5b62f4169e28a80bc333d6d2f43b971aca9ee2cb3ebb6ba445f306504ae78', 6, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[0,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":0.1,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"float64","feature_names":null,"order":null,"seed":0,"update":"error","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 8 updates: epoch 4 made no mistake.","epochs":4,"updates":8,"training_errors":0,"train_seconds":0.0031744,"cycle":null,"separable":true}', '\x9a9999999999c93f9a9999999999b93f9b9999999999c9bf', NULL);
INSERT INTO public.models VALUES ('06648ea9ed3fb6a8e5b941c212a186e1', 'default', 'cycle', 1, 1799413759.2954144, 1799413759.2958097, 'finished', 'oscillating', 'cycle', 'c6862f75e9c2114164c446365c2f8afeeca95be37abe2de2c30a81c8ce3e9393', 6, 'exact', 1, 1, NULL, '{"columns":2,"classes":[0,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"average","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"No line separates these rows: from epoch 2 on, every epoch ends on the same weights. No cap will do. Try `degree=2` for a curved boundary.","epochs":1000000,"updates":3999998,"training_errors":1,"train_seconds":0.0010503,"cycle":{"start_epoch":2,"period":1},"separable":false}', '\xf58590f3feffe7bf000000000000e03f8dedb5a0f7c6a0be', '\x000000005fe346c10000000080843e4100000000000000c00000000000000000000000000000000000000000000000000000000080844e41000000000000f03f');
INSERT INTO public.models VALUES ('06648ea9ed7fc64cd9e0b2b306eeccc1', 'default', 'curved', 1, 1799413759.3118145, 1799413759.3119905, 'finished', 'converged', 'curved', '1bc37cce8f91e96767484db18742ff1f1fc15b1e344d3842b622271e69ea31af', 12, 'exact', 1, NULL, NULL, '{"columns":2,"classes":[false,true],"feature_names":null,"degree":2,"tie":"mistake"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"mistake","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[false,true],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":2,"standardize":false,"initial_model":null}', '{"message":"Converged after 29 updates: epoch 10 made no mistake.","epochs":10,"updates":29,"training_errors":0,"train_seconds":0.0005389,"cycle":null,"separable":true}', '\x000000000000f03f000000000000f03f000000000000f03f00000000000018c0000000000000f03f000000000000f0bf', '\x000000000000f03f000000000000f03f000000000000f03f00000000000018c0000000000000f03f000000000000f0bf000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000f03f');
INSERT INTO public.models VALUES ('06648ea9edf76610b6c10c9ee2eada82', 'default', 'standardized', 1, 1799413759.3424385, 1799413759.3426688, 'finished', 'converged', 'standardized', 'adf4b3992ac4d241399aad118b7a7eb18c4a008e09433e601ce2143d8e7098ad', 6, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[-1,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[-1,1],"arithmetic":"auto","feature_names":null,"order":"shuffle","seed":7,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":true,"initial_model":null}', '{"message":"Converged after 3 updates: epoch 3 made no mistake.","epochs":3,"updates":3,"training_errors":0,"train_seconds":0.002963,"cycle":null,"separable":true}', '\x91d6223dd4d5074097c0029f3b61f93f50e7bffde50ff4bf', NULL);
INSERT INTO public.models VALUES ('06648ea9ee2dd9dcf8d191640ee7fdda', 'default', 'standardized-cubic', 1, 1799413759.3563774, 1799413759.356593, 'finished', 'converged', 'standardized-cubic', '237cffe5d61889a914055827d4f27cfbd57c05887efd5dee39a85cc6450237b3', 60, 'float64', 1, NULL, NULL, '{"columns":2,"classes":["a","b","ç"],"feature_names":null,"degree":3,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":["a","b","ç"],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"average","multiclass":"one_vs_rest","degree":3,"standardize":true,"initial_model":null}', '{"message":"Converged after 11 updates: epoch 3 made no mistake.","epochs":3,"updates":11,"training_errors":0,"train_seconds":0.0006618,"cycle":null,"separable":true}', '\x25ee883be28ee8bf010000000000f8bfd410a6ea4011d0bfe89c73ce39e7ccbf4ac2780ae5acd8bf45063cea1cf5b9bf13bd0834aa2fb0bfe8a17cc80f88b0bf18f173905311babfb4f2cfe3bb680d401575455d5157e43f99142f9049f1fa3f69ba87a0afadb03f22ddc97c4877c23fcc9316b06bdad53fe753b4698081883f00d9b602f5518e3fe1e397466f1d9e3f26cdab3d6516b33f4bc54eca7f0b15c02fe80bfa82be0040bf4026c50b64d23feb4be050e3b6e03ff785c2b47da1c0bfff94a6ebfdc3b7bfb31c34d79000c23fec01d9b602f5b1bfd7a00360e6f9b4bfc58b958887c6a9bf9a1f976b1de815c0', NULL);
INSERT INTO public.models VALUES ('06648ea9ee5b18c91d509c4d474da299', 'default', 'fixed-bias', 1, 1799413759.3679607, 1799413759.3681188, 'finished', 'converged', 'fixed-bias', 'a70a37ee1d6fdb7a200fefa5a4e72890bee7d2b187f365cfd7bb18542c7a8d68', 6, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[-1,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":false,"initial_weights":[1.0,-1.0],"initial_bias":-0.5,"classes":[-1,1],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 1 update: epoch 2 made no mistake.","epochs":2,"updates":1,"training_errors":0,"train_seconds":0.0004088,"cycle":null,"separable":true}', '\x555555555555f53f000000000000f03f000000000000e0bf', NULL);
INSERT INTO public.models VALUES ('06648ea9ee8612be95bcdf2012ac72fd', 'default', 'one-vs-rest', 1, 1799413759.3789628, 1799413759.3791475, 'finished', 'converged', 'one-vs-rest', '66bcc832cbd1ec610811a45e5dabbea88e65a7adf1ce0f63ec353433b82e8804', 33, 'exact', 1, 10, NULL, '{"columns":2,"classes":["a","b","ç"],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":9,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":["a","b","ç"],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"best","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 24 updates: epoch 8 made no mistake.","epochs":8,"updates":24,"training_errors":0,"train_seconds":0.0005406,"cycle":null,"separable":true,"updates_per_row":[[0,3,3,0,7],[1,1,2,1,1],[2,0,2,1,0]]}', '\x000000000000e0bf000000000000e0bf000000000000f03f00000000000000c0000000000000084000000000000000c0000000000000f83f00000000000000c0000000000000f0bf', '\x00000000000014c000000000000014c0000000000000244000000000000034c00000000000003e4000000000000034c00000000000002e4000000000000034c000000000000024c00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002440');
INSERT INTO public.models VALUES ('06648ea9eec94303374951713d299dd4', 'default', 'argmax', 1, 1799413759.3961632, 1799413759.3963008, 'finished', 'converged', 'argmax', 'a5126a59d58abd5e92cec69ff9ac8ede18283fc9b456a15170087333f34c740a', 24, 'exact', 1, 10, NULL, '{"columns":2,"classes":["a","b","ç"],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":["a","b","ç"],"arithmetic":"auto","feature_names":null,"order":[4,3,2,1,0,0],"seed":0,"update":"sign","keep":"last","multiclass":"argmax","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 7 updates: epoch 4 made no mistake.","epochs":4,"updates":7,"training_errors":0,"train_seconds":0.0004877,"cycle":null,"separable":true}', '\x000000000000e0bf000000000000f0bf0000000000000040000000000000f0bf000000000000084000000000000000c0000000000000f83f00000000000000c00000000000000000', '\x00000000000014c000000000000024c0000000000000344000000000000024c00000000000003e4000000000000034c00000000000002e4000000000000034c000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002440');
INSERT INTO public.models VALUES ('06648ea9ef046834f3d29b4c8791267d', 'default', 'continued', 1, 1799413759.4113047, 1799413759.4114332, 'finished', 'converged', 'continued', 'ae78c6561f7a4d17ce762eaa788fd939d725fb7f784f2ee0f92ffb751bc0caef', 6, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[0,1],"feature_names":["left","right"],"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":0.1,"tie":"positive","fit_bias":true,"initial_weights":[0.2,0.1],"initial_bias":-0.3,"classes":[0,1],"arithmetic":"auto","feature_names":["left","right"],"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":"06648ea9ec806a5586f174acad8f548b"}', '{"message":"Converged after 1 update: epoch 2 made no mistake.","epochs":2,"updates":1,"training_errors":0,"train_seconds":0.0004357,"cycle":null,"separable":true}', '\xdeddddddddddcd3f343333333333d33f999999999999c9bf', NULL);
INSERT INTO public.models VALUES ('06648ea9ef53fdd0b5c35137d1abbccd', 'default', 'continued-standardized', 1, 1799413759.4316776, 1799413759.431799, 'finished', 'converged', 'continued-standardized', '69478c676446c187d47cb0cbbcf0ade9f37658c68807672ea89fe7ce91f6b623', 6, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[-1,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":[2.9794087196594963,1.5862384997708767],"initial_bias":-1.253881446084467,"classes":[-1,1],"arithmetic":"auto","feature_names":null,"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":"06648ea9edf76610b6c10c9ee2eada82"}', '{"message":"Converged after 4 updates: epoch 3 made no mistake.","epochs":3,"updates":4,"training_errors":0,"train_seconds":0.0003937,"cycle":null,"separable":true}', '\x4dcabd9dd3f1e2bfbe7c4841ba77064050e7bffde50ff4bf', NULL);
INSERT INTO public.models VALUES ('06648ea9ef9040e1036b5c9b36009ea7', 'default', 'objects', 1, 1799413759.447104, 1799413759.4472618, 'finished', 'converged', 'objects', '3617f13533dac020b1d317a6a537c8067b217a144c78d039bbe50863d9026b92', 6, 'exact', 1, 1, NULL, '{"columns":2,"classes":[0,1],"feature_names":["b","a"],"degree":1,"tie":"positive"}', '{"max_epochs":1000,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":["b","a"],"order":null,"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"Converged after 2 updates: epoch 2 made no mistake.","epochs":2,"updates":2,"training_errors":0,"train_seconds":0.0004177,"cycle":null,"separable":true}', '\x000000000000f03f000000000000f0bf0000000000000000', '\x000000000000f03f000000000000f0bf0000000000000000000000000000000000000000000000000000000000000000000000000000f03f');
INSERT INTO public.models VALUES ('06648ea9f24d6d5de344f77d6388531d', 'default', 'imported', 1, 1799413759.6266053, 1799413759.6266453, 'finished', NULL, 'imported', '9abfe13bbd936983f2d5fa565390c0ab368b0e16722465164e90d9cb83c86ff4', 3, 'exact', NULL, NULL, NULL, '{"columns":2,"classes":["no","yes"],"feature_names":null,"degree":1,"tie":"positive"}', '{"tie":"positive","degree":1}', '{}', '\x9a9999999999b93f666666666666e6bf000000000000d03f', '\x000000000000244000000000008051c000000000000039400000000000000000000000000000000000000000000000000000000000005940');
INSERT INTO public.models VALUES ('06648ea9efdf3f4272e6e2ca6915ad2c', 'default', 'job', 1, 1799413759.4673276, 1799413759.5903916, 'finished', 'oscillating', 'job', 'd35965bb5aeaceffd3eed88dcfe54d39c7f2d5e315db0dc472c131a9412e82cb', 1606, 'exact', 1, 1000, NULL, '{"columns":2,"classes":[0,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1500,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":null,"order":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49],"seed":0,"update":"sign","keep":"last","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"message":"No line separates these rows: from epoch 31 on, the weights repeat every 149 epochs. No cap will do. Try `degree=2` for a curved boundary, or `keep=\"best\"` for the weights with the fewest errors.","epochs":1500,"updates":1444593,"training_errors":23,"train_seconds":0.0156272,"cycle":{"start_epoch":31,"period":149},"separable":false}', '\x1f85eb51b81ed5bff4fdd478e926f5bf000000000000f03f', '\x0000000000a074c00000000000a894c00000000000408f400000000000000000000000000000000000000000000000000000000000408f40');
INSERT INTO public.models VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d', 'default', NULL, NULL, 1799413764.5421963, NULL, 'queued', NULL, NULL, NULL, 1606, 'exact', 1, 1000, NULL, '{"columns":2,"classes":[0,1],"feature_names":null,"degree":1,"tie":"positive"}', '{"max_epochs":1500,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":null,"order":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49],"seed":0,"update":"sign","keep":"average","multiclass":"one_vs_rest","degree":1,"standardize":false,"initial_model":null}', '{"progress":{"epoch":64,"max_epochs":1500,"updates":45114,"mistakes":709}}', NULL, NULL);
INSERT INTO public.models VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad', 'default', NULL, NULL, 1799413764.6371338, NULL, 'queued', NULL, NULL, NULL, 1612, 'float64', 1, NULL, NULL, '{"columns":2,"classes":[0,1],"feature_names":null,"degree":2,"tie":"positive"}', '{"max_epochs":1500,"learning_rate":1.0,"tie":"positive","fit_bias":true,"initial_weights":null,"initial_bias":0.0,"classes":[0,1],"arithmetic":"auto","feature_names":null,"order":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49],"seed":0,"update":"sign","keep":"best","multiclass":"one_vs_rest","degree":2,"standardize":true,"initial_model":null}', '{"progress":{"epoch":256,"max_epochs":1500,"updates":252131,"mistakes":980}}', NULL, NULL);
INSERT INTO public.names VALUES ('default', 'and', 1);
INSERT INTO public.names VALUES ('default', 'and-in-floats', 1);
INSERT INTO public.names VALUES ('default', 'cycle', 1);
INSERT INTO public.names VALUES ('default', 'curved', 1);
INSERT INTO public.names VALUES ('default', 'standardized', 1);
INSERT INTO public.names VALUES ('default', 'standardized-cubic', 1);
INSERT INTO public.names VALUES ('default', 'fixed-bias', 1);
INSERT INTO public.names VALUES ('default', 'one-vs-rest', 1);
INSERT INTO public.names VALUES ('default', 'argmax', 1);
INSERT INTO public.names VALUES ('default', 'continued', 1);
INSERT INTO public.names VALUES ('default', 'continued-standardized', 1);
INSERT INTO public.names VALUES ('default', 'objects', 1);
INSERT INTO public.names VALUES ('default', 'job', 1);
INSERT INTO public.names VALUES ('default', 'imported', 1);
INSERT INTO public.probes VALUES (1, '\x');
INSERT INTO public.runs VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d', 'default', 1, 1, false, 0, 0.022766483999930642, '\x504b03042d00000000000000210032ce7f43ffffffffffffffff0b001400776569676874732e6e70790100100000010000000000000001000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c203136292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a0000000000f077400000000000c49f4000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000504b03042d000000000000002100a68b4eb2ffffffffffffffff08001400626573742e6e70790100100080000000000000008000000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028302c2030292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a504b03042d00000000000000210030db62e4ffffffffffffffff110014006665776573745f6572726f72732e6e70790100100088000000000000008800000000000000934e554d5059010076007b276465736372273a20273c6938272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a0000000000000040504b03042d0000000000000021008b61fb8affffffffffffffff0c00140073756d5f686967682e6e70790100100000010000000000000001000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c203136292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a00000000e03065c100000020371b8d410000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000c0082e8341504b03042d000000000000002100c0e99596ffffffffffffffff0b00140073756d5f6c6f772e6e70790100100000010000000000000001000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c203136292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000504b03042d00000000000000210050567209ffffffffffffffff0f001400726f775f757064617465732e6e70790100100080000000000000008000000000000000934e554d5059010076007b276465736372273a20273c6938272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028302c2030292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a504b01022d032d00000000000000210032ce7f4300010000000100000b0000000000000000000000800100000000776569676874732e6e7079504b01022d032d000000000000002100a68b4eb2800000008000000008000000000000000000000080013d010000626573742e6e7079504b01022d032d00000000000000210030db62e488000000880000001100000000000000000000008001f70100006665776573745f6572726f72732e6e7079504b01022d032d0000000000000021008b61fb8a00010000000100000c00000000000000000000008001c202000073756d5f686967682e6e7079504b01022d032d000000000000002100c0e9959600010000000100000b000000000000000000000080010004000073756d5f6c6f772e6e7079504b01022d032d0000000000000021005056720980000000800000000f000000000000000000000080013d050000726f775f757064617465732e6e7079504b050600000000060006005e010000fe0500000000');
INSERT INTO public.runs VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad', 'default', 1, 2, false, 0, 0.006964376000269112, '\x504b03042d0000000000000021003ab7a36dffffffffffffffff0b001400776569676874732e6e70790100100000010000000000000001000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c203136292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a6c3fb08eeac400c0a175199f690af13f453a86b741fbe63fab17f778b9ee11c00b38e8d6ce9800c00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000f03f504b03042d0000000000000021007af88daeffffffffffffffff08001400626573742e6e70790100100000010000000000000001000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c203136292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a9ce268032064f2bf78ec5aa3e841d0bf08cf4d9a71ade13f765bf4d077a30bc0f282c9e1e8f4ddbf0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000f03f504b03042d0000000000000021008bab05eeffffffffffffffff110014006665776573745f6572726f72732e6e70790100100088000000000000008800000000000000934e554d5059010076007b276465736372273a20273c6938272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028312c292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a1000000000000000504b03042d000000000000002100a68b4eb2ffffffffffffffff0c00140073756d5f686967682e6e70790100100080000000000000008000000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028302c2030292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a504b03042d000000000000002100a68b4eb2ffffffffffffffff0b00140073756d5f6c6f772e6e70790100100080000000000000008000000000000000934e554d5059010076007b276465736372273a20273c6638272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028302c2030292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a504b03042d00000000000000210050567209ffffffffffffffff0f001400726f775f757064617465732e6e70790100100080000000000000008000000000000000934e554d5059010076007b276465736372273a20273c6938272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028302c2030292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a504b01022d032d0000000000000021003ab7a36d00010000000100000b0000000000000000000000800100000000776569676874732e6e7079504b01022d032d0000000000000021007af88dae000100000001000008000000000000000000000080013d010000626573742e6e7079504b01022d032d0000000000000021008bab05ee88000000880000001100000000000000000000008001770200006665776573745f6572726f72732e6e7079504b01022d032d000000000000002100a68b4eb280000000800000000c000000000000000000000080014203000073756d5f686967682e6e7079504b01022d032d000000000000002100a68b4eb280000000800000000b000000000000000000000080010004000073756d5f6c6f772e6e7079504b01022d032d0000000000000021005056720980000000800000000f00000000000000000000008001bd040000726f775f757064617465732e6e7079504b050600000000060006005e0100007e0500000000');
INSERT INTO public.segments VALUES ('06648ea9ec806a5586f174acad8f548b', 0, '\x78016362800066349a09ca6784d2300a0001a8000c', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ecfc78be4397694a8d03598a', 0, '\x78016362800066341aca65000000d80009', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ed3fb6a8e5b941c212a186e1', 0, '\x7801636680006628cd32c268004108007f', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ed7fc64cd9e0b2b306eeccc1', 0, '\x78016361800016226966a83a46341aca6500000678001e', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9edf76610b6c10c9ee2eada82', 0, '\x78016364800026280da30000500004', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ee2dd9dcf8d191640ee7fdda', 0, '\x7801e364800026280da3000110000c', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ee5b18c91d509c4d474da299', 0, '\x7801636440050000200002', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ee8612be95bcdf2012ac72fd', 0, '\x7801e36280001628cd44240d55c6000004e00019', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9eec94303374951713d299dd4', 0, '\x7801636680006628cd08a561140000d80008', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ef046834f3d29b4c8791267d', 0, '\x7801636440050000200002', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ef53fdd0b5c35137d1abbccd', 0, '\x78016362800026280da30000680005', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9ef9040e1036b5c9b36009ea7', 0, '\x7801636240050000300003', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9efdf3f4272e6e2ca6915ad2c', 0, '\x7801edd5c94a5c51148561c1f7c769060e822422261a3bc42e42348d1da262df61f22442fcbfc979066bf2b3ef5975d6eeead6f1e4c4ffcf87b815a7e3a7381397e2f77814ffc651bfd1f38f716dd0bd14cfc5d9c8c7f7fef47c3f3ec5a9c8979ffc173b5f8feee5cb6fb5f35ff131fe8ceabf2cfe3de8be162f47f9de143f447ef21cefd94da79eebe283781fd585e6407f9b8e9fb9ca4b7ddb83eea2989f3ef1417efa31faed74cf5e748f3ce475d6f9f1a0fb56cccf1cd4af4e73f991de7e3c176fc6cf517d27c5f2e287fceed29d4773718efc56d2d907f58d7ef3e9ece36131bfd3627de2635fecff423abee6a24ef5f1539f3dd0cfd18f0fda17f3e0e7fcaa3cbc07f8d1db277ee2d9bea73f7e7f7e2ffac34f1fccffdfd0277a7dd04ff7f23317fb697ef2e6a73efb3dfad1f1a393e7e8e7b9f97d19e637fa999f7bdedf536fff5717f5cd1ee9937d4373797f4fbdf5cd9edbdb5703fbc450', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648ea9efdf3f4272e6e2ca6915ad2c', 256, '\x78015dd04d0a83301445e182fbdf460652abb886fa8b88080ada0ad59508e59c499c7ce4e5918bf7993cfedf8403fe30c5023bdc70c4806facf1c00c4bec71c6382f67dee08e719e39fa65ef85e679bf303fd1ff73bf656e9ee7c0dc7e2ace1fb41ff3ec61e5fe42df71df1eecd377ddbb0161c3283f', '\x', '\x', NULL);
INSERT INTO public.segments VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d', 0, '\x780185d04b0a84500c44d1c6fdaf4704fbf96d457725489d4926ede4526552495eeb3eefd7c2239cc33d9cc22dfc15cd1fe3afe5ff1d2d6f88bec23a7f898fe6f7f1cf4275681ffadf3deae49af7cd1c7bcaf14efa509f3bede13eef86fad4a11cbad6c9e3cbd3673eed2ef7d8ff017cef30bb', '\x', '\x', '\xf908dd2689bca76f908186a21431607a5198da52bb599a2877969ca35bfec4736eabf141b4d9786f420fa940faadc4535f02862ba07d23a3e3eebd2b4b6cc1a8b36443ca59360703f8fe95b9f4345dab2689ae1355705d1feb8f389b2c1052abcc3dc487d6a6faeb4a18085929003aa2a9f2943a639a2f8fae9e3f767afe2829a872b01449963b45e8f329e3f8af5dc236e51ba0075b9b52a691e4e4f1022928d899349d0f273fccd865860dfd46e377eb576c0a4b754e13ba713e1a3a9d6eb70b7c7b5b0c61717c2fe6fad21e97b8a8b4daa41205c3d5cc643e642a35868d4099c28922b0f91d23c5997d4b63e8488d5ca98658bf5f25da501e3fc89d70c6801cd6760316eb88ad3c5255c1ead895125c6644d16d7e5337d969b1b2a0e8fea05b2c73e8fc1a345ded42d4a200230822cae58c0b00ec8d293ac4330a7a8d8b8517fb0ecfc8cd7c17b99216e414c3ec1b128f0339f40c24fc636c630506a8fe3b82de54ab58981ecee6ec46467c53dff7123a92770fd6197cc196029ad93c4a1344000ff67c5deaa5ea162cae9315ebebade0e267c364f902a5ee3ffbb9141b4fbc167ba64b7600e033e4053b492d2813331908f8f46a208cfb92f4a51d0350a266a681484df6c5a43fe611bfc6d816d93189407b9f0704a8631481fde5d71e0237ac057aace9308fd966156356a6007d9889df6ba0a276904358f749a15751b4');
INSERT INTO public.segments VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad', 0, '\x780175d45b4b964114c571c1beff67e92ad00829f1549ae5eb39b5a3794c452414bc10f2ffbb19e8b959ec3d337bafbd9e3533999efaf71d866fc2d5702b3c0e0fc2fdf047f87d88df17ff09cfc2c910bf2efe1b2e87dfc2ddf028747eaf7871403cbe945f0b97c29d703334d776b1793e169bd7bafdce9fb74f7df3fe2ebf1e5e86b3438ca77de6da689f3ed7c574f75fe825fedcbe91efa7f2e35ce295d6e94347f3d3fd61d887dfcff2f8cd15df87cef3c5d7f2631ffad281ae7452072ffdf8e0b4bae6e523e7f4539fffdefee71c3f5cb43e1fe28987baeed1aff6e143e7aba10ffefea37afe3fa4279dfd27fcac8bdd5fbcf88b9ef2f6e32d3f134febeee187f278f3bffbcd87eaa9632ebcf9944efa2e545f1ff3de94a7a3fa78c8f3d549fbf5e50f7e309775fec2c37be35ebc1beadd167b5ff8c1393ef11ff4c1f7aef3de0573eb4f6fef22ddcc451ff33e566feac5f37beefebb07fcce4ff274e34ba8bffdfa9b8f5ee6a7e7ab785877dfe96e7ef5cded9e3807bda3cef18b7efcf1b2be62f341e7bd5774a6a73e7cc5c7cecb7b07f4379ffbc7d7f8d3fd267e7ce4ffe0cb4ff4c60f0f73ab87b798bfdc73fee313ffcd3e3a3c01cec0dae5', '\x', '\x', '\x6e3df5d81931e6e39fb747ec3f6af16ecc8c2e3423b8cc90f2a591661ad82715a7421575b6266763e0167429e1f188590c54c122832b9aca5d5b9a584c13b61190678524b88c2af254746a410875ea7fd64e2451d29965933e136e86bb320fdf0c98d86db4918566adaa725e208245997f4456a5625c5bcad677cf90c87235d6a7cf7d273bb00f7914b45d622f9c2e68cf55de07b0db600cba219e8e6485a8127cb6b13505089b8b6d0703d69fb712b0a4a6fefc83558b107039ef34f4b25e9af447759d7574efd0d7adb327689554bdd9cecf097e9aca30ab214e57458d732171f99641be61697dec877c1f8a29a5771810ae0a40a82df14dc5f78c46969b0a4c441dd16857939db4c641a1b6387507cb987291c9c51901313dea018c8d591137ad5486e4a29e863745566b791434e3602846379f8e76879e1a830dce5fbb27f6dbfdaba53ca3aabb4df00938ef8bffdc0e376ad4f78390e18e42a7eab61081f98837fac77380ac7d0fca0ba5efc38234397e8e760fa828c8b54b78cd90db9b0460720a48add195aef336d3edbe587cf5a2390ced06972e52bbbbc668da233b4b86dc495d97f86e34eb42005d2874f8e4ea76cde4327365d0e4ab323488935f587560fc65bbb44d4318f3219d3ed6246def2fb69177ebea7a67b9e267f183c9201372b4c8cfc53cac652fd27c458709ae09403646b15b61dea54812cad8e9487198a112b43e53670bcc2154909971eb8dd67d62d322833ef2b9eec5bdc0efb969df18e08277eb591248479a068d9f84610dda9f5b2b5558111597820042565dba6b3b887cfc15a1890a083f7dc20a4260ef7ac297dea3d900be0652f3f7c791bd7e256bd92d944da2bbfc8bb6c3b240e4209fcb1cdcc9dd0308a792d0443064975844a9c20869177f70b2da6eb86613694c4cef15121bfb73bf14dfedf54fb4ddf41e7b0fe78f865215ca15f129416c87a3d788a4f79115a6aeb2d26499b6e637109ce734702b7dd69d8e7f2264c597f10fd649f68e1a4a89fd158febb2d22704b7a1cca996960e5fcb9628194c644c7e06db05c97e6571adce86b3da3141c19ae904ba5837027d86360ead66f8cc891d818925f93bfe96b9fa8504e1e72cc7849fbc6e7eb9e7b1ad2f79819399aa1a4e2a51155e55cee09a8c7ac910aaa8ee506a707375fd03acc60631b246af0293b8f8ff45c2645b11e6e9356fd6a440ebbf41df8ed1c03092484277e6df534c0cf40f8e444d472ae7debbfc52dcd6f941bfd7a6f88d28aa52aee4ac3dbeb7566bf381568b27356b0ea1bec73ad3eb457cab1f037af2ae8ab28c94e3628116cd1f498a2164494fb9e332ee7c3e4457f22f6b88b3ebadf11d65ed5b0310b82d9732478c9bc21a92fcff1a40390eb7f48c47f6a548ed467f8af6740a34356cf0a2b572406e2fb12b08c931170900227bad18fcbe374048f88a0119c7d5567f792ea00876167ca1443c0d5fc0a3e9073153c573d3da34a23f5b659959428592a1da0b8cee724a50e7b07d462198c6356c3b278c0278bbc61add8d88675e80722df0e3bbdc47e62fdab8bc54f2b4b68c2de8531f14a4dde9416f7d6b296291559ed2316d0168d02060e6ff928b004c33c191218ff7088e88ba9d6f175f7f416157b1c2d170d3a2852af1ef5a6c83a1700d6ae1b7a460a548ce4675d5907d973443ba48446d3e0f5a761b9cfa14b63f9a902ffc93c276cc0c18b7ac3d47f3d7bfededff2116a161a27a3c77af6f26b387f269438fa5ccd69e700de815727296612e4f64e656f9e64dcad8558a663c14fc8dc4f9d9719091c6ed2d9bd6cfb278ac7c0bc91c91528660719841b73e1f9f2ec6762faf23433ac68ac6b3945ac40145996ec5b648f09bcffbb1df9b1284d2d56986caa43723b2536fc9beb6f47b14733706437f7aec66431acfaf43ebbd72e014b5501cb276567b33759bfc50f7fcb57ee0396f0eedab5897b88405aae96bf2b8862d89d584ece4f13e870d6f6156f65b2ad93a2bbe1dca73d7b35b738ea12bacff214288a118726a4d2af8a4b4af9ab50ec54fb039286dcd5a3f029f3330e54ada4a142cd4c617c645d1b2295adeb203f5d6944602850379c483793db0001cdd093ee4572f0c7435c5b50c6a6fad2b495cc3f58d6734ba0dcc83c03df0491581d1c4c63800b765f34a8d270a10c0a064242c0bef547d5153ddd092315bf1c62d9d6f2998502fc158ebf7fdccac5cc5cd029efe70bb4568cf872b752e20d1903173b802c63fae6f6925df291f4773861689e08c26e97def7e60455837ad85d3b2029a68a3375e2810f1bb3fa7c16d053345e5fabb94b2dfd0773989d6ab7de5157351b8a4d5e9e146f8027c4d797cc13b10b8edb0c1fc5cd4f7bdcfae2d26ce5a74be578170171cf597a280e78da21fe51d86ed50419eb86044395d1a04029e6c33572f1a5fbaea74565372da079ebbb67d7dbf4d62fc0bade5a489fe2785bcd119ca4e8e43883f31f9ead3a4672cc25bf3eb4b87b35f28c0fe6d8d28efdea495f335105c3972e6f71d7a994a1a98e4eea4949a3d490a750ce3c2d24aafd455b2db3d1963e6d47b79f23c8fe701d06fda2740ff6d2ac2eae1b774427e7b74679e1187165ea91baa53a1cce5b26ecd4f1f717afc4a4fafe83b4b32849497f2c83997823bd6c83864c2fa2fb885447160d4638af387c872167425acba0646115d74608ac1e26552f90ec5d9005cad3d24a5453f8476a89c2cc1646cdf448516bdbd47c1ff2aa3ea5139966c7efbea9ce1162ef3e9d9df6cac8641e69a06461f86d68032f68e29d969027f8516179950106088167261e38176fcc5d05572b94ee2a0bf2c11b3d75890abe2e99b9df97a7fc93bef454adc2e6bb2be99fa7494af368f33b6');
INSERT INTO public.training_rows VALUES ('06648ea9ec806a5586f174acad8f548b', 0, '\x00000000000000000000000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9ec806a5586f174acad8f548b', 1, '\x0000000000000000000000000100000001000000000000000100000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9ecfc78be4397694a8d03598a', 0, '\x00000000000000000000000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9ecfc78be4397694a8d03598a', 1, '\x000000000000000000000000000000000000000000000000000000000000f03f000000000000f03f0000000000000000000000000000f03f000000000000f03f');
INSERT INTO public.training_rows VALUES ('06648ea9ed3fb6a8e5b941c212a186e1', 0, '\x00000000010000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ed3fb6a8e5b941c212a186e1', 1, '\x0000000000000000000000000100000001000000000000000100000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9ed7fc64cd9e0b2b306eeccc1', 0, '\x00000000010000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ed7fc64cd9e0b2b306eeccc1', 1, '\x000000000000000000000000000000000000000000000000000000000000f03f000000000000f03f0000000000000000000000000000f03f000000000000f03f');
INSERT INTO public.training_rows VALUES ('06648ea9edf76610b6c10c9ee2eada82', 0, '\x01000000000000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9edf76610b6c10c9ee2eada82', 1, '\x555555555555d53f0000000000000040922449922449d2bf000000000000e03f000000000000f83f1cc7711cc771bcbf9a9999999999b93f9a9999999999c93f');
INSERT INTO public.training_rows VALUES ('06648ea9ee2dd9dcf8d191640ee7fdda', 0, '\x0000000001000000020000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ee2dd9dcf8d191640ee7fdda', 1, '\x00000000000000000000000000000000000000000000e03f00000000000000400000000000000040000000000000e03f00000000000004400000000000000840000000000000f03f000000000000f03f');
INSERT INTO public.training_rows VALUES ('06648ea9ee5b18c91d509c4d474da299', 0, '\x01000000000000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ee5b18c91d509c4d474da299', 1, '\x555555555555d53f0000000000000040922449922449d2bf000000000000e03f000000000000f83f1cc7711cc771bcbf9a9999999999b93f9a9999999999c93f');
INSERT INTO public.training_rows VALUES ('06648ea9ee8612be95bcdf2012ac72fd', 0, '\x0000000001000000020000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ee8612be95bcdf2012ac72fd', 1, '\x000000000000000005000000140000001400000005000000190000001e0000000a0000000a000000');
INSERT INTO public.training_rows VALUES ('06648ea9eec94303374951713d299dd4', 0, '\x0000000001000000020000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9eec94303374951713d299dd4', 1, '\x000000000000000005000000140000001400000005000000190000001e0000000a0000000a000000');
INSERT INTO public.training_rows VALUES ('06648ea9ef046834f3d29b4c8791267d', 0, '\x01000000000000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ef046834f3d29b4c8791267d', 1, '\x555555555555d53f0000000000000040922449922449d2bf000000000000e03f000000000000f83f1cc7711cc771bcbf9a9999999999b93f9a9999999999c93f');
INSERT INTO public.training_rows VALUES ('06648ea9ef53fdd0b5c35137d1abbccd', 0, '\x01000000010000000000000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9ef53fdd0b5c35137d1abbccd', 1, '\x555555555555d53f0000000000000040922449922449d2bf000000000000e03f000000000000f83f1cc7711cc771bcbf9a9999999999b93f9a9999999999c93f');
INSERT INTO public.training_rows VALUES ('06648ea9ef9040e1036b5c9b36009ea7', 0, '\x0000000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9ef9040e1036b5c9b36009ea7', 1, '\x00000000010000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648ea9efdf3f4272e6e2ca6915ad2c', 0, '\x0000000001000000010000000000000001000000000000000100000001000000000000000100000001000000000000000100000000000000010000000000000000000000000000000100000001000000000000000100000001000000010000000100000000000000000000000000000001000000010000000000000000000000000000000000000000000000010000000100000001000000000000000100000000000000000000000100000000000000010000000000000000000000010000000000000001000000');
INSERT INTO public.training_rows VALUES ('06648ea9efdf3f4272e6e2ca6915ad2c', 1, '\x5a010000360300004a010000e9faffff89030000be010000e7fdffff450200006d010000260100001c0000002302000020fdffff5dffffff1efeffff5702000028000000dcfefffff2fcfffffffeffff08000000ecfeffff0e050000ef03000069f5ffff9ff8ffff51ffffff5afeffffd6000000d900000046080000a8fbffff86fefffffb0700008702000097020000fefdffff90f9ffffa70000006d00000035fbffff55fdffffb8ffffff4ffcffff9effffff5f0000002400000006feffff520200007b03000041010000cefcffffdc0200000bfeffff6f030000d0fbffff92030000ecffffff1ffbffffc6feffff36000000110100002afcffffadfbffffc80000002dfeffffec000000f80200008ff9fffffe000000c9040000d6feffffd5fcfffff0020000fd00000080030000a7feffff36faffff92ffffff42feffff07030000c2000000a1f9ffff55fbffff74030000a802000080fdffffffffffffbe010000d40100006c03000000010000a1fffffffdfeffff2004000035f7ffff75ffffff210000006ffaffff4d010000');
INSERT INTO public.training_rows VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d', 0, '\x0000000000000000010000000000000000000000010000000000000001000000010000000100000001000000010000000100000001000000010000000100000000000000010000000000000001000000000000000000000001000000000000000100000000000000000000000100000001000000000000000000000000000000000000000000000001000000000000000100000001000000010000000100000000000000000000000000000001000000000000000100000000000000010000000000000000000000');
INSERT INTO public.training_rows VALUES ('06648eaa3d4ef4be3a2c6db6bf12d60d', 1, '\xbd000000f5fdffff63feffff77f6ffff0807000078040000bbfeffff0603000019010000d6fdffffd2030000c9feffffb7feffffe8fcffffc70100009dffffff21020000a1fdffff7f00000084fcffff49030000bc0000004b0100009b0100000dfcffff0f030000090800009af9ffff3ff9ffff1ffaffff490300008100000036040000d2020000d30000001c01000056ffffff6403000096fbffff5afefffff30000000907000004fdffffc9fbffffcdfdffffc903000015ffffff2c050000aff8ffff690400000b04000075faffff9a000000c004000058000000e80300004709000012010000e8fefffffdfcffff880200003bffffff4dffffff97ffffff8a020000d6fbffff06faffff7ef6ffffaf0400004a000000e6050000f7ffffff1afdffffde010000b3ffffff1afbffff8bfcffffe706000062010000a0010000ebfeffff4efdffff7c03000097ffffff09fdffff7affffff76fcffffbe00000069040000bcfcffff9505000064fdffff99000000bcfcffff22ffffff2f0000004dfeffff41fdffff5afdffffcbfcffff');
INSERT INTO public.training_rows VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad', 0, '\x0000000001000000010000000000000000000000000000000000000001000000000000000100000000000000010000000000000001000000010000000000000000000000000000000100000000000000000000000000000001000000010000000100000001000000000000000100000001000000010000000000000001000000000000000100000001000000010000000000000001000000000000000000000000000000000000000100000001000000010000000100000000000000000000000100000000000000');
INSERT INTO public.training_rows VALUES ('06648eaa3ec1cd6b68a99853aa81e5ad', 1, '\x8716d9cef7530040a69bc420b07204c08d976e1283c0da3f931804560e2de2bfcba145b6f3fddcbfd9cef753e3a5cbbf295c8fc2f52800c01904560e2db2cdbfae47e17a14aeebbf2fdd240681950a4021b0726891edcc3f643bdf4f8d97d6bf96438b6ce7fbd1bfc74b37894160e5bfe17a14ae47e1f0bfa01a2fdd2406d9bf0c022b8716d9de3f643bdf4f8d97cebf0e2db29defa7ee3f9a9999999999c9bffa7e6abc7493983f23dbf97e6abcf83f713d0ad7a370e13f295c8fc2f528e0bf068195438b6cc7bf1d5a643bdf4fe13ff6285c8fc2f5fe3f48e17a14ae47d1bf08ac1c5a643bcfbfd578e9263108f03f273108ac1c5aecbfe3a59bc420b0d2bfa8c64b378941ec3f8fc2f5285c8fe23f5a643bdf4f8db73f713d0ad7a370e53f39b4c876be9f06c0bc7493180456f03fb81e85eb51b8eebf4e62105839b4fabf448b6ce7fba9d13f3bdf4f8d976ee63f7b14ae47e17adcbf9eefa7c64b37f1bf39b4c876be9f9a3f894160e5d022abbfe5d022dbf97ef63f8195438b6ce7e73fa245b6f3fdd4c83f986e1283c0caf13f91ed7c3f355ecabf6f1283c0caa1edbfe3a59bc420b0e23f0e2db29defa7e23f85eb51b81e85cbbf75931804560ee9bf1d5a643bdf4fcd3fc1caa145b6f303c014ae47e17a14e63f068195438b6cdf3fd34d62105839fabf08ac1c5a643baf3f0c022b8716d9eebfd34d62105839e83f1283c0caa14500c0736891ed7c3fedbfb81e85eb51b8e63fe5d022dbf97ef23fdd240681954301c0ac1c5a643bdfdfbfcba145b6f3fdd43fb0726891ed7ce3bfdbf97e6abc74f93f75931804560ef3bfb81e85eb51b8d63ff853e3a59bc4f0bfe5d022dbf97ef63fba490c022b8796bf022b8716d9ced7bfb0726891ed7cfbbfb6f3fdd478e9fa3f7f6abc749318e83f54e3a59bc420e83f6891ed7c3f35f23fbc7493180456d63fa69bc420b072e4bf9a9999999999e9bf9a9999999999e9bfec51b81e85ebf53f5c8fc2f5285cf7bfdf4f8d976e12e3bf25068195438bd4bfcdcccccccccccc3f666666666666e23f96438b6ce7fbf3bfae47e17a14aefbbffca9f1d24d6270bf068195438b6cf33fd34d62105839e83fd9cef753e3a5cb3f');
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (space, name, alias);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.models
    ADD CONSTRAINT models_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (space, name);
ALTER TABLE ONLY public.probes
    ADD CONSTRAINT probes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (model_id);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT segments_pkey PRIMARY KEY (model_id, after_epoch);
ALTER TABLE ONLY public.training_rows
    ADD CONSTRAINT training_rows_pkey PRIMARY KEY (model_id, part);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX ix_aliases_model_id ON public.aliases USING btree (model_id);
CREATE INDEX ix_runs_space ON public.runs USING btree (space);
CREATE UNIQUE INDEX models_by_idempotency_key ON public.models USING btree (space, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE UNIQUE INDEX models_by_name ON public.models USING btree (space, name, version) WHERE (name IS NOT NULL);
CREATE INDEX models_by_outcome ON public.models USING btree (space, state, status, id);
CREATE INDEX models_by_space ON public.models USING btree (space, id);
CREATE UNIQUE INDEX named_models_by_age ON public.models USING btree (space, name, id) WHERE (name IS NOT NULL);
CREATE TRIGGER dbos_notifications_trigger AFTER INSERT ON dbos.notifications FOR EACH ROW EXECUTE FUNCTION dbos.notifications_function();
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_model_id_fkey FOREIGN KEY (model_id) REFERENCES public.models(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_model_id_fkey FOREIGN KEY (model_id) REFERENCES public.models(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT segments_model_id_fkey FOREIGN KEY (model_id) REFERENCES public.models(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.training_rows
    ADD CONSTRAINT training_rows_model_id_fkey FOREIGN KEY (model_id) REFERENCES public.models(id) ON DELETE CASCADE;
