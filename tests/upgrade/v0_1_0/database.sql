SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public._pgtrigger_should_ignore(trigger_name name) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
                DECLARE
                    _pgtrigger_ignore TEXT[];
                    _result BOOLEAN;
                BEGIN
                    BEGIN
                        SELECT INTO _pgtrigger_ignore
                            CURRENT_SETTING('pgtrigger.ignore');
                        EXCEPTION WHEN OTHERS THEN
                    END;
                    IF _pgtrigger_ignore IS NOT NULL THEN
                        SELECT trigger_name = ANY(_pgtrigger_ignore)
                        INTO _result;
                        RETURN _result;
                    ELSE
                        RETURN FALSE;
                    END IF;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_20845() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_35a4e() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM old_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_639fe() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM old_rows WHERE published) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_a33af() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_bd3d8() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_delete_f42af() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM old_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_147db() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_2ae35() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_68e91() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_71648() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_b6b06() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_insert_c6f90() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_0613d() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM events_tag) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_4fdcf() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM events_event WHERE published) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_57ddc() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM events_occurrence) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_654a8() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM events_organiser) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_698de() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM events_event_tags) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_81f97() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    DELETE FROM events_changelog; RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_truncate_f953d() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM events_venue) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_11461() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT event_id FROM old_rows UNION SELECT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_5aa72() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
    
        INSERT INTO events_change (kind, ids)
        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM old_rows WHERE published EXCEPT SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_984dc() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'organiser', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_c5238() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'tag', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_c7524() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'event', array_agg(id) FROM (SELECT event_id FROM old_rows UNION SELECT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_log_update_d23e3() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
        INSERT INTO events_change (kind, ids)
        SELECT 'venue', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;
        IF FOUND THEN NOTIFY events_changed; END IF;
     RETURN NULL;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_2b554() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_35a60() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_47fd4() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_7de0b() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_9bc5b() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_b0c13() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
CREATE FUNCTION public.pgtrigger_renew_revision_e66d2() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    
            INSERT INTO chat_revision (id, token) VALUES (1, gen_random_uuid())
            ON CONFLICT (id) DO UPDATE SET token = excluded.token;
            RETURN NULL;
        
                END;
            $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);
ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);
ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_user (
    id integer NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    is_superuser boolean NOT NULL,
    username character varying(150) NOT NULL,
    first_name character varying(150) NOT NULL,
    last_name character varying(150) NOT NULL,
    email character varying(254) NOT NULL,
    is_staff boolean NOT NULL,
    is_active boolean NOT NULL,
    date_joined timestamp with time zone NOT NULL
);
CREATE TABLE public.auth_user_groups (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    group_id integer NOT NULL
);
ALTER TABLE public.auth_user_groups ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.auth_user ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_user_user_permissions (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_user_user_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_user_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_apidocument (
    api_id bigint NOT NULL,
    json bytea NOT NULL
);
CREATE TABLE public.chat_bookmark (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL,
    turns integer NOT NULL,
    state jsonb NOT NULL,
    used boolean NOT NULL,
    conversation_id uuid NOT NULL,
    CONSTRAINT chat_bookmark_turns_check CHECK ((turns >= 0))
);
ALTER TABLE public.chat_bookmark ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_bookmark_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_connection (
    id bigint NOT NULL,
    name character varying(64) NOT NULL,
    base_url character varying(2000) NOT NULL,
    api_key character varying(8000) NOT NULL,
    model character varying(200) NOT NULL,
    is_default boolean NOT NULL
);
ALTER TABLE public.chat_connection ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_connection_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_conversation (
    id uuid NOT NULL,
    token_hash character varying(64) NOT NULL,
    agent character varying(64) NOT NULL,
    state jsonb NOT NULL,
    started_at timestamp with time zone NOT NULL,
    active_at timestamp with time zone NOT NULL
);
CREATE TABLE public.chat_credential (
    id bigint NOT NULL,
    kind character varying(10) NOT NULL,
    name character varying(200) NOT NULL,
    secret character varying(8000) NOT NULL,
    api_id bigint NOT NULL
);
ALTER TABLE public.chat_credential ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_credential_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_dailyusage (
    day date NOT NULL,
    tokens bigint NOT NULL
);
CREATE TABLE public.chat_flow (
    id bigint NOT NULL,
    name character varying(64) NOT NULL,
    title character varying(100) NOT NULL,
    public boolean NOT NULL,
    outline jsonb NOT NULL,
    version character varying(64) NOT NULL,
    key_id bigint
);
ALTER TABLE public.chat_flow ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_flow_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_parameter (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    place character varying(10) NOT NULL,
    type character varying(10) NOT NULL,
    required boolean NOT NULL,
    description text NOT NULL,
    fixed character varying(2000) NOT NULL,
    style character varying(10) NOT NULL,
    rules jsonb,
    tool_id bigint NOT NULL
);
ALTER TABLE public.chat_parameter ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_parameter_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_restapi (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    base_url character varying(2000) NOT NULL,
    more_methods character varying(10)[] NOT NULL,
    document_url character varying(2000) NOT NULL
);
ALTER TABLE public.chat_restapi ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_restapi_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_resttool (
    id bigint NOT NULL,
    name character varying(64) NOT NULL,
    description text NOT NULL,
    method character varying(10) NOT NULL,
    path character varying(2000) NOT NULL,
    rows character varying(1000) NOT NULL,
    total character varying(1000) NOT NULL,
    fields character varying(1000) NOT NULL,
    max_rows smallint NOT NULL,
    enrich_parameter character varying(200) NOT NULL,
    row_id character varying(1000) NOT NULL,
    enrich_id character varying(1000) NOT NULL,
    card_title character varying(1000) NOT NULL,
    card_subtitle character varying(1000) NOT NULL,
    card_text character varying(1000) NOT NULL,
    card_url character varying(1000) NOT NULL,
    card_image character varying(1000) NOT NULL,
    card_start character varying(1000) NOT NULL,
    api_id bigint NOT NULL,
    enrich_with_id bigint,
    CONSTRAINT chat_resttool_max_rows_check CHECK ((max_rows >= 0))
);
ALTER TABLE public.chat_resttool ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_resttool_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_revision (
    id bigint NOT NULL,
    token uuid NOT NULL
);
ALTER TABLE public.chat_revision ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_revision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_storedagent (
    id bigint NOT NULL,
    name character varying(64) NOT NULL,
    title character varying(100) NOT NULL,
    description character varying(300) NOT NULL,
    public boolean NOT NULL,
    prompt text NOT NULL,
    temperature double precision,
    top_p double precision,
    max_tokens integer,
    python_tools character varying(64)[] NOT NULL,
    connection_id bigint,
    CONSTRAINT chat_storedagent_max_tokens_check CHECK ((max_tokens >= 0))
);
ALTER TABLE public.chat_storedagent ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_storedagent_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_storedagent_rest_tools (
    id bigint NOT NULL,
    storedagent_id bigint NOT NULL,
    resttool_id bigint NOT NULL
);
ALTER TABLE public.chat_storedagent_rest_tools ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_storedagent_rest_tools_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_turn (
    id bigint NOT NULL,
    number integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    question text NOT NULL,
    reply text NOT NULL,
    messages jsonb NOT NULL,
    frames jsonb NOT NULL,
    reason character varying(10) NOT NULL,
    feedback smallint,
    allow_feedback boolean NOT NULL,
    stop_wanted boolean NOT NULL,
    search jsonb,
    found integer,
    model character varying(200) NOT NULL,
    failure text NOT NULL,
    prompt_tokens integer NOT NULL,
    completion_tokens integer NOT NULL,
    first_word_ms integer,
    duration_ms integer,
    conversation_id uuid NOT NULL,
    CONSTRAINT chat_turn_completion_tokens_check CHECK ((completion_tokens >= 0)),
    CONSTRAINT chat_turn_duration_ms_check CHECK ((duration_ms >= 0)),
    CONSTRAINT chat_turn_first_word_ms_check CHECK ((first_word_ms >= 0)),
    CONSTRAINT chat_turn_found_check CHECK ((found >= 0)),
    CONSTRAINT chat_turn_number_check CHECK ((number >= 0)),
    CONSTRAINT chat_turn_prompt_tokens_check CHECK ((prompt_tokens >= 0))
);
ALTER TABLE public.chat_turn ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.chat_turn_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.chat_worker (
    id uuid NOT NULL,
    process character varying(63) NOT NULL,
    version character varying(64) NOT NULL,
    address character varying(100) NOT NULL,
    connected_at timestamp with time zone NOT NULL,
    flow_id bigint NOT NULL,
    key_id bigint NOT NULL
);
CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id integer NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);
ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);
ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);
CREATE TABLE public.events_change (
    id bigint NOT NULL,
    transaction xid8 DEFAULT pg_current_xact_id() NOT NULL,
    kind character varying(10) NOT NULL,
    ids bigint[] NOT NULL,
    made_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);
ALTER TABLE public.events_change ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_changelog (
    id bigint NOT NULL,
    identity uuid DEFAULT gen_random_uuid() NOT NULL,
    pruned_through xid8
);
ALTER TABLE public.events_changelog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_changelog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_event (
    id bigint NOT NULL,
    source character varying(300) DEFAULT ''::character varying NOT NULL,
    source_id character varying(500) DEFAULT ''::character varying NOT NULL,
    extra jsonb,
    city character varying(200) DEFAULT ''::character varying NOT NULL,
    region character varying(200) DEFAULT ''::character varying NOT NULL,
    country character varying(2) DEFAULT ''::character varying NOT NULL,
    uid uuid DEFAULT gen_random_uuid() NOT NULL,
    title character varying(500) NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    published boolean DEFAULT false NOT NULL,
    status character varying(10) DEFAULT 'scheduled'::character varying NOT NULL,
    time_zone character varying(64) NOT NULL,
    url character varying(2000) DEFAULT ''::character varying NOT NULL,
    place_note character varying(500) DEFAULT ''::character varying NOT NULL,
    attendance character varying(10) DEFAULT 'in_person'::character varying NOT NULL,
    price character varying(10) DEFAULT 'unknown'::character varying NOT NULL,
    price_min numeric(12,2),
    price_max numeric(12,2),
    currency character varying(3) DEFAULT ''::character varying NOT NULL,
    price_note character varying(500) DEFAULT ''::character varying NOT NULL,
    booking_url character varying(2000) DEFAULT ''::character varying NOT NULL,
    sold_out boolean DEFAULT false NOT NULL,
    languages character varying(3)[] DEFAULT '{}'::character varying(3)[] NOT NULL,
    age_min smallint,
    age_max smallint,
    is_demo boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    updated_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    organiser_id bigint,
    venue_id bigint,
    CONSTRAINT event_ages_are_in_order CHECK ((age_max >= age_min)),
    CONSTRAINT event_amounts_need_a_paid_price CHECK ((((price)::text = 'paid'::text) OR ((price_max IS NULL) AND (price_min IS NULL)))),
    CONSTRAINT event_attendance_is_known CHECK (((attendance)::text = ANY ((ARRAY['in_person'::character varying, 'online'::character varying, 'both'::character varying])::text[]))),
    CONSTRAINT event_country_is_a_code CHECK ((((country)::text = ''::text) OR ((country)::text ~ '^[A-Z]{2}$'::text))),
    CONSTRAINT event_currency_is_a_code CHECK ((((currency)::text = ''::text) OR ((currency)::text ~ '^[A-Z]{3}$'::text))),
    CONSTRAINT event_has_a_time_zone CHECK ((NOT ((time_zone)::text = ''::text))),
    CONSTRAINT event_has_a_title CHECK (((title)::text ~ '\S'::text)),
    CONSTRAINT event_links_are_web_links CHECK (((((url)::text = ''::text) OR (upper((url)::text) ~~ upper('https://%'::text)) OR (upper((url)::text) ~~ upper('http://%'::text))) AND (((booking_url)::text = ''::text) OR (upper((booking_url)::text) ~~ upper('https://%'::text)) OR (upper((booking_url)::text) ~~ upper('http://%'::text))))),
    CONSTRAINT event_price_is_known CHECK (((price)::text = ANY ((ARRAY['unknown'::character varying, 'free'::character varying, 'paid'::character varying])::text[]))),
    CONSTRAINT event_prices_are_in_order CHECK (((price_min >= (0)::numeric) AND (price_max >= (0)::numeric) AND (price_max >= price_min))),
    CONSTRAINT event_status_is_known CHECK (((status)::text = ANY ((ARRAY['scheduled'::character varying, 'postponed'::character varying, 'cancelled'::character varying])::text[]))),
    CONSTRAINT events_event_age_max_check CHECK ((age_max >= 0)),
    CONSTRAINT events_event_age_min_check CHECK ((age_min >= 0))
);
ALTER TABLE public.events_event ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_event_tags (
    id bigint NOT NULL,
    event_id bigint NOT NULL,
    tag_id bigint NOT NULL
);
ALTER TABLE public.events_event_tags ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_event_tags_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_importjob (
    id bigint NOT NULL,
    name character varying(300) NOT NULL,
    uploaded_at timestamp with time zone NOT NULL,
    state character varying(10) NOT NULL,
    answers jsonb NOT NULL,
    rows_read integer NOT NULL,
    attempts smallint NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    report jsonb,
    user_id integer NOT NULL,
    organiser_id bigint,
    CONSTRAINT events_importjob_attempts_check CHECK ((attempts >= 0)),
    CONSTRAINT events_importjob_rows_read_check CHECK ((rows_read >= 0))
);
ALTER TABLE public.events_importjob ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_importjob_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_occurrence (
    id bigint NOT NULL,
    start_date date NOT NULL,
    start_time time without time zone,
    end_date date,
    end_time time without time zone,
    start_fold boolean DEFAULT false NOT NULL,
    end_fold boolean DEFAULT false NOT NULL,
    original_date date NOT NULL,
    original_time time without time zone DEFAULT '00:00:00'::time without time zone NOT NULL,
    from_rule boolean DEFAULT false NOT NULL,
    moved boolean DEFAULT false NOT NULL,
    skipped boolean DEFAULT false NOT NULL,
    status character varying(10) DEFAULT 'scheduled'::character varying NOT NULL,
    title character varying(500) DEFAULT ''::character varying NOT NULL,
    note character varying(1000) DEFAULT ''::character varying NOT NULL,
    event_id bigint NOT NULL,
    venue_id bigint,
    CONSTRAINT occurrence_end_time_is_anchored CHECK (((end_time IS NULL) OR ((end_date IS NOT NULL) AND (start_time IS NOT NULL)))),
    CONSTRAINT occurrence_ends_after_it_starts CHECK (((end_date > start_date) OR ((end_date = start_date) AND ((end_time >= start_time) OR end_fold)))),
    CONSTRAINT occurrence_status_is_known CHECK (((status)::text = ANY ((ARRAY['scheduled'::character varying, 'postponed'::character varying, 'cancelled'::character varying])::text[]))),
    CONSTRAINT occurrence_times_are_before_24 CHECK (((start_time <= '23:59:59.999999'::time without time zone) AND (end_time <= '23:59:59.999999'::time without time zone))),
    CONSTRAINT occurrence_year_is_plausible CHECK ((((start_date >= '1000-01-01'::date) AND (start_date <= '2999-12-31'::date)) AND (end_date <= '2999-12-31'::date)))
);
ALTER TABLE public.events_occurrence ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_occurrence_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_organiser (
    id bigint NOT NULL,
    name character varying(300) NOT NULL,
    email character varying(254) DEFAULT ''::character varying NOT NULL,
    phone character varying(100) DEFAULT ''::character varying NOT NULL,
    url character varying(2000) DEFAULT ''::character varying NOT NULL,
    time_zone character varying(64) DEFAULT ''::character varying NOT NULL,
    is_demo boolean DEFAULT false NOT NULL,
    CONSTRAINT organiser_has_a_name CHECK (((name)::text ~ '\S'::text)),
    CONSTRAINT organiser_url_is_a_web_link CHECK ((((url)::text = ''::text) OR (upper((url)::text) ~~ upper('https://%'::text)) OR (upper((url)::text) ~~ upper('http://%'::text))))
);
CREATE TABLE public.events_organiser_coordinators (
    id bigint NOT NULL,
    organiser_id bigint NOT NULL,
    user_id integer NOT NULL
);
ALTER TABLE public.events_organiser_coordinators ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_organiser_coordinators_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.events_organiser ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_organiser_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_origin (
    id bigint NOT NULL,
    key bigint,
    fingerprint bigint NOT NULL,
    digest bigint NOT NULL,
    content text NOT NULL,
    withdrawn boolean DEFAULT false NOT NULL,
    event_id bigint NOT NULL,
    source_id bigint NOT NULL
);
ALTER TABLE public.events_origin ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_origin_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_picture (
    id bigint NOT NULL,
    file character varying(100) DEFAULT ''::character varying NOT NULL,
    thumbnail character varying(100) DEFAULT ''::character varying NOT NULL,
    remote_url character varying(2000) DEFAULT ''::character varying NOT NULL,
    alt character varying(300) DEFAULT ''::character varying NOT NULL,
    "position" smallint DEFAULT 0 NOT NULL,
    event_id bigint NOT NULL,
    CONSTRAINT events_picture_position_check CHECK (("position" >= 0)),
    CONSTRAINT picture_has_one_source CHECK (((((file)::text = ''::text) OR ((remote_url)::text = ''::text)) AND (1 = (
CASE
    WHEN ((file)::text = ''::text) THEN 1
    ELSE 0
END +
CASE
    WHEN ((remote_url)::text = ''::text) THEN 1
    ELSE 0
END)))),
    CONSTRAINT picture_url_is_a_web_link CHECK ((((remote_url)::text = ''::text) OR (upper((remote_url)::text) ~~ upper('https://%'::text)) OR (upper((remote_url)::text) ~~ upper('http://%'::text))))
);
ALTER TABLE public.events_picture ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_picture_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_recurrence (
    id bigint NOT NULL,
    start_date date NOT NULL,
    start_time time without time zone,
    end_date date,
    end_time time without time zone,
    start_fold boolean DEFAULT false NOT NULL,
    end_fold boolean DEFAULT false NOT NULL,
    rule character varying(1000) NOT NULL,
    expanded_until date,
    event_id bigint NOT NULL,
    CONSTRAINT recurrence_end_time_is_anchored CHECK (((end_time IS NULL) OR ((end_date IS NOT NULL) AND (start_time IS NOT NULL)))),
    CONSTRAINT recurrence_ends_after_it_starts CHECK (((end_date > start_date) OR ((end_date = start_date) AND ((end_time >= start_time) OR end_fold)))),
    CONSTRAINT recurrence_times_are_before_24 CHECK (((start_time <= '23:59:59.999999'::time without time zone) AND (end_time <= '23:59:59.999999'::time without time zone))),
    CONSTRAINT recurrence_year_is_plausible CHECK ((((start_date >= '1000-01-01'::date) AND (start_date <= '2999-12-31'::date)) AND (end_date <= '2999-12-31'::date)))
);
ALTER TABLE public.events_recurrence ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_recurrence_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_source (
    id bigint NOT NULL,
    name character varying(300) NOT NULL,
    kind character varying(10) NOT NULL
);
ALTER TABLE public.events_source ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_source_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_subscription (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    url character varying(2000) NOT NULL,
    minutes integer NOT NULL,
    active boolean NOT NULL,
    is_confined boolean NOT NULL,
    due_at timestamp with time zone NOT NULL,
    fetched_at timestamp with time zone,
    succeeded boolean,
    result text DEFAULT ''::text NOT NULL,
    report jsonb,
    organiser_id bigint,
    source_id bigint,
    CONSTRAINT events_subscription_minutes_check CHECK ((minutes >= 0))
);
ALTER TABLE public.events_subscription ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_subscription_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_tag (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    aliases character varying(100)[] DEFAULT '{}'::character varying(100)[] NOT NULL,
    is_demo boolean DEFAULT false NOT NULL,
    CONSTRAINT tag_has_a_name CHECK (((name)::text ~ '\S'::text)),
    CONSTRAINT tag_has_no_comma CHECK ((NOT ((name)::text ~~ '%,%'::text)))
);
ALTER TABLE public.events_tag ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_tag_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_uploadpart (
    id bigint NOT NULL,
    data bytea NOT NULL,
    job_id bigint NOT NULL
);
ALTER TABLE public.events_uploadpart ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_uploadpart_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events_venue (
    id bigint NOT NULL,
    city character varying(200) DEFAULT ''::character varying NOT NULL,
    region character varying(200) DEFAULT ''::character varying NOT NULL,
    country character varying(2) DEFAULT ''::character varying NOT NULL,
    name character varying(300) NOT NULL,
    street character varying(300) DEFAULT ''::character varying NOT NULL,
    postcode character varying(40) DEFAULT ''::character varying NOT NULL,
    latitude double precision,
    longitude double precision,
    access_notes text DEFAULT ''::text NOT NULL,
    aliases jsonb DEFAULT '[]'::jsonb NOT NULL,
    is_demo boolean DEFAULT false NOT NULL,
    CONSTRAINT venue_country_is_a_code CHECK ((((country)::text = ''::text) OR ((country)::text ~ '^[A-Z]{2}$'::text))),
    CONSTRAINT venue_has_a_name CHECK (((name)::text ~ '\S'::text)),
    CONSTRAINT venue_is_on_earth CHECK ((((latitude IS NULL) AND (longitude IS NULL)) OR ((latitude IS NOT NULL) AND (longitude IS NOT NULL) AND ((latitude >= ('-90.0'::numeric)::double precision) AND (latitude <= (90.0)::double precision)) AND ((longitude >= ('-180.0'::numeric)::double precision) AND (longitude <= (180.0)::double precision)))))
);
ALTER TABLE public.events_venue ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_venue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.eventsite_apikey (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    hash character varying(64) NOT NULL,
    ending character varying(4) NOT NULL,
    agents character varying(100)[] NOT NULL,
    can_rpc boolean NOT NULL,
    requests_per_minute integer NOT NULL,
    revoked boolean NOT NULL,
    created timestamp with time zone NOT NULL,
    CONSTRAINT eventsite_apikey_requests_per_minute_check CHECK ((requests_per_minute >= 0))
);
ALTER TABLE public.eventsite_apikey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.eventsite_apikey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.eventsite_sitesettings (
    id smallint NOT NULL,
    name character varying(80) NOT NULL,
    logo character varying(100) NOT NULL,
    colour character varying(7) NOT NULL,
    greeting character varying(300) NOT NULL,
    event_url_template character varying(500) NOT NULL,
    embedding_sites text NOT NULL,
    CONSTRAINT site_settings_one_row CHECK ((id = 1))
);
INSERT INTO public.auth_group VALUES (1, 'Coordinators');
INSERT INTO public.auth_group_permissions VALUES (1, 1, 9);
INSERT INTO public.auth_group_permissions VALUES (2, 1, 10);
INSERT INTO public.auth_group_permissions VALUES (3, 1, 11);
INSERT INTO public.auth_group_permissions VALUES (4, 1, 12);
INSERT INTO public.auth_group_permissions VALUES (5, 1, 13);
INSERT INTO public.auth_group_permissions VALUES (6, 1, 14);
INSERT INTO public.auth_group_permissions VALUES (7, 1, 15);
INSERT INTO public.auth_group_permissions VALUES (8, 1, 16);
INSERT INTO public.auth_group_permissions VALUES (9, 1, 21);
INSERT INTO public.auth_group_permissions VALUES (10, 1, 22);
INSERT INTO public.auth_group_permissions VALUES (11, 1, 23);
INSERT INTO public.auth_group_permissions VALUES (12, 1, 24);
INSERT INTO public.auth_group_permissions VALUES (13, 1, 25);
INSERT INTO public.auth_group_permissions VALUES (14, 1, 26);
INSERT INTO public.auth_group_permissions VALUES (15, 1, 27);
INSERT INTO public.auth_group_permissions VALUES (16, 1, 28);
INSERT INTO public.auth_group_permissions VALUES (17, 1, 29);
INSERT INTO public.auth_group_permissions VALUES (18, 1, 30);
INSERT INTO public.auth_group_permissions VALUES (19, 1, 31);
INSERT INTO public.auth_group_permissions VALUES (20, 1, 32);
INSERT INTO public.auth_group_permissions VALUES (21, 1, 33);
INSERT INTO public.auth_group_permissions VALUES (22, 1, 34);
INSERT INTO public.auth_group_permissions VALUES (23, 1, 35);
INSERT INTO public.auth_group_permissions VALUES (24, 1, 36);
INSERT INTO public.auth_group_permissions VALUES (25, 1, 37);
INSERT INTO public.auth_group_permissions VALUES (26, 1, 38);
INSERT INTO public.auth_group_permissions VALUES (27, 1, 39);
INSERT INTO public.auth_group_permissions VALUES (28, 1, 40);
INSERT INTO public.auth_group_permissions VALUES (29, 1, 41);
INSERT INTO public.auth_group_permissions VALUES (30, 1, 42);
INSERT INTO public.auth_group_permissions VALUES (31, 1, 43);
INSERT INTO public.auth_group_permissions VALUES (32, 1, 44);
INSERT INTO public.auth_permission VALUES (1, 'Can add API key', 1, 'add_apikey');
INSERT INTO public.auth_permission VALUES (2, 'Can change API key', 1, 'change_apikey');
INSERT INTO public.auth_permission VALUES (3, 'Can delete API key', 1, 'delete_apikey');
INSERT INTO public.auth_permission VALUES (4, 'Can view API key', 1, 'view_apikey');
INSERT INTO public.auth_permission VALUES (5, 'Can add site settings', 2, 'add_sitesettings');
INSERT INTO public.auth_permission VALUES (6, 'Can change site settings', 2, 'change_sitesettings');
INSERT INTO public.auth_permission VALUES (7, 'Can delete site settings', 2, 'delete_sitesettings');
INSERT INTO public.auth_permission VALUES (8, 'Can view site settings', 2, 'view_sitesettings');
INSERT INTO public.auth_permission VALUES (9, 'Can add venue', 3, 'add_venue');
INSERT INTO public.auth_permission VALUES (10, 'Can change venue', 3, 'change_venue');
INSERT INTO public.auth_permission VALUES (11, 'Can delete venue', 3, 'delete_venue');
INSERT INTO public.auth_permission VALUES (12, 'Can view venue', 3, 'view_venue');
INSERT INTO public.auth_permission VALUES (13, 'Can add event', 4, 'add_event');
INSERT INTO public.auth_permission VALUES (14, 'Can change event', 4, 'change_event');
INSERT INTO public.auth_permission VALUES (15, 'Can delete event', 4, 'delete_event');
INSERT INTO public.auth_permission VALUES (16, 'Can view event', 4, 'view_event');
INSERT INTO public.auth_permission VALUES (17, 'Can add recurrence', 5, 'add_recurrence');
INSERT INTO public.auth_permission VALUES (18, 'Can change recurrence', 5, 'change_recurrence');
INSERT INTO public.auth_permission VALUES (19, 'Can delete recurrence', 5, 'delete_recurrence');
INSERT INTO public.auth_permission VALUES (20, 'Can view recurrence', 5, 'view_recurrence');
INSERT INTO public.auth_permission VALUES (21, 'Can add date', 6, 'add_occurrence');
INSERT INTO public.auth_permission VALUES (22, 'Can change date', 6, 'change_occurrence');
INSERT INTO public.auth_permission VALUES (23, 'Can delete date', 6, 'delete_occurrence');
INSERT INTO public.auth_permission VALUES (24, 'Can view date', 6, 'view_occurrence');
INSERT INTO public.auth_permission VALUES (25, 'Can add organiser', 7, 'add_organiser');
INSERT INTO public.auth_permission VALUES (26, 'Can change organiser', 7, 'change_organiser');
INSERT INTO public.auth_permission VALUES (27, 'Can delete organiser', 7, 'delete_organiser');
INSERT INTO public.auth_permission VALUES (28, 'Can view organiser', 7, 'view_organiser');
INSERT INTO public.auth_permission VALUES (29, 'Can add tag', 8, 'add_tag');
INSERT INTO public.auth_permission VALUES (30, 'Can change tag', 8, 'change_tag');
INSERT INTO public.auth_permission VALUES (31, 'Can delete tag', 8, 'delete_tag');
INSERT INTO public.auth_permission VALUES (32, 'Can view tag', 8, 'view_tag');
INSERT INTO public.auth_permission VALUES (33, 'Can add import', 14, 'add_importjob');
INSERT INTO public.auth_permission VALUES (34, 'Can change import', 14, 'change_importjob');
INSERT INTO public.auth_permission VALUES (35, 'Can delete import', 14, 'delete_importjob');
INSERT INTO public.auth_permission VALUES (36, 'Can view import', 14, 'view_importjob');
INSERT INTO public.auth_permission VALUES (37, 'Can add subscription', 16, 'add_subscription');
INSERT INTO public.auth_permission VALUES (38, 'Can change subscription', 16, 'change_subscription');
INSERT INTO public.auth_permission VALUES (39, 'Can delete subscription', 16, 'delete_subscription');
INSERT INTO public.auth_permission VALUES (40, 'Can view subscription', 16, 'view_subscription');
INSERT INTO public.auth_permission VALUES (41, 'Can add picture', 17, 'add_picture');
INSERT INTO public.auth_permission VALUES (42, 'Can change picture', 17, 'change_picture');
INSERT INTO public.auth_permission VALUES (43, 'Can delete picture', 17, 'delete_picture');
INSERT INTO public.auth_permission VALUES (44, 'Can view picture', 17, 'view_picture');
INSERT INTO public.auth_permission VALUES (45, 'Can add REST API', 18, 'add_restapi');
INSERT INTO public.auth_permission VALUES (46, 'Can change REST API', 18, 'change_restapi');
INSERT INTO public.auth_permission VALUES (47, 'Can delete REST API', 18, 'delete_restapi');
INSERT INTO public.auth_permission VALUES (48, 'Can view REST API', 18, 'view_restapi');
INSERT INTO public.auth_permission VALUES (49, 'Can add model connection', 20, 'add_connection');
INSERT INTO public.auth_permission VALUES (50, 'Can change model connection', 20, 'change_connection');
INSERT INTO public.auth_permission VALUES (51, 'Can delete model connection', 20, 'delete_connection');
INSERT INTO public.auth_permission VALUES (52, 'Can view model connection', 20, 'view_connection');
INSERT INTO public.auth_permission VALUES (53, 'Can add conversation', 21, 'add_conversation');
INSERT INTO public.auth_permission VALUES (54, 'Can change conversation', 21, 'change_conversation');
INSERT INTO public.auth_permission VALUES (55, 'Can delete conversation', 21, 'delete_conversation');
INSERT INTO public.auth_permission VALUES (56, 'Can view conversation', 21, 'view_conversation');
INSERT INTO public.auth_permission VALUES (57, 'Can add daily usage', 23, 'add_dailyusage');
INSERT INTO public.auth_permission VALUES (58, 'Can change daily usage', 23, 'change_dailyusage');
INSERT INTO public.auth_permission VALUES (59, 'Can delete daily usage', 23, 'delete_dailyusage');
INSERT INTO public.auth_permission VALUES (60, 'Can view daily usage', 23, 'view_dailyusage');
INSERT INTO public.auth_permission VALUES (61, 'Can add flow', 24, 'add_flow');
INSERT INTO public.auth_permission VALUES (62, 'Can change flow', 24, 'change_flow');
INSERT INTO public.auth_permission VALUES (63, 'Can delete flow', 24, 'delete_flow');
INSERT INTO public.auth_permission VALUES (64, 'Can view flow', 24, 'view_flow');
INSERT INTO public.auth_permission VALUES (65, 'Can add REST tool', 26, 'add_resttool');
INSERT INTO public.auth_permission VALUES (66, 'Can change REST tool', 26, 'change_resttool');
INSERT INTO public.auth_permission VALUES (67, 'Can delete REST tool', 26, 'delete_resttool');
INSERT INTO public.auth_permission VALUES (68, 'Can view REST tool', 26, 'view_resttool');
INSERT INTO public.auth_permission VALUES (69, 'Can add agent', 28, 'add_storedagent');
INSERT INTO public.auth_permission VALUES (70, 'Can change agent', 28, 'change_storedagent');
INSERT INTO public.auth_permission VALUES (71, 'Can delete agent', 28, 'delete_storedagent');
INSERT INTO public.auth_permission VALUES (72, 'Can view agent', 28, 'view_storedagent');
INSERT INTO public.auth_permission VALUES (73, 'Can add turn', 29, 'add_turn');
INSERT INTO public.auth_permission VALUES (74, 'Can change turn', 29, 'change_turn');
INSERT INTO public.auth_permission VALUES (75, 'Can delete turn', 29, 'delete_turn');
INSERT INTO public.auth_permission VALUES (76, 'Can view turn', 29, 'view_turn');
INSERT INTO public.auth_permission VALUES (77, 'Can add log entry', 34, 'add_logentry');
INSERT INTO public.auth_permission VALUES (78, 'Can change log entry', 34, 'change_logentry');
INSERT INTO public.auth_permission VALUES (79, 'Can delete log entry', 34, 'delete_logentry');
INSERT INTO public.auth_permission VALUES (80, 'Can view log entry', 34, 'view_logentry');
INSERT INTO public.auth_permission VALUES (81, 'Can add permission', 35, 'add_permission');
INSERT INTO public.auth_permission VALUES (82, 'Can change permission', 35, 'change_permission');
INSERT INTO public.auth_permission VALUES (83, 'Can delete permission', 35, 'delete_permission');
INSERT INTO public.auth_permission VALUES (84, 'Can view permission', 35, 'view_permission');
INSERT INTO public.auth_permission VALUES (85, 'Can add group', 36, 'add_group');
INSERT INTO public.auth_permission VALUES (86, 'Can change group', 36, 'change_group');
INSERT INTO public.auth_permission VALUES (87, 'Can delete group', 36, 'delete_group');
INSERT INTO public.auth_permission VALUES (88, 'Can view group', 36, 'view_group');
INSERT INTO public.auth_permission VALUES (89, 'Can add user', 37, 'add_user');
INSERT INTO public.auth_permission VALUES (90, 'Can change user', 37, 'change_user');
INSERT INTO public.auth_permission VALUES (91, 'Can delete user', 37, 'delete_user');
INSERT INTO public.auth_permission VALUES (92, 'Can view user', 37, 'view_user');
INSERT INTO public.auth_permission VALUES (93, 'Can add content type', 38, 'add_contenttype');
INSERT INTO public.auth_permission VALUES (94, 'Can change content type', 38, 'change_contenttype');
INSERT INTO public.auth_permission VALUES (95, 'Can delete content type', 38, 'delete_contenttype');
INSERT INTO public.auth_permission VALUES (96, 'Can view content type', 38, 'view_contenttype');
INSERT INTO public.auth_permission VALUES (97, 'Can add session', 39, 'add_session');
INSERT INTO public.auth_permission VALUES (98, 'Can change session', 39, 'change_session');
INSERT INTO public.auth_permission VALUES (99, 'Can delete session', 39, 'delete_session');
INSERT INTO public.auth_permission VALUES (100, 'Can view session', 39, 'view_session');
INSERT INTO public.auth_user VALUES (1, 'pbkdf2_sha256$1000000$nIwklN1MeldhtCJFUmCrOZ$JTZLLdbKs+aHHu6eL4GS1iU6A/V4e5Ltv/Ml5DX2JzA=', NULL, true, 'admin', '', '', '', true, true, '2027-01-04 16:31:38.754531+00');
INSERT INTO public.auth_user VALUES (2, 'pbkdf2_sha256$1000000$UHn85lWb8AadlFX58MGuFH$89PXVIRdPR04sweZkdMcShdQ5CalqM16lia3di1pdZM=', NULL, false, 'limited', '', '', '', true, true, '2027-01-04 16:31:39.920997+00');
INSERT INTO public.auth_user VALUES (3, 'pbkdf2_sha256$1000000$eH6qwxJ2j83E764RhAooTR$9cHHCjJqiN2bAkQYaEkXGzR8fJZ0+sH/M9RXt28Scsk=', NULL, false, 'unlimited', '', '', '', true, true, '2027-01-04 16:31:40.16539+00');
INSERT INTO public.auth_user_groups VALUES (1, 2, 1);
INSERT INTO public.auth_user_groups VALUES (2, 3, 1);
INSERT INTO public.chat_apidocument VALUES (1, '\x7b226f70656e617069223a2022332e302e30222c2022696e666f223a207b227469746c65223a2022436174616c6f677565222c202276657273696f6e223a202231227d2c20227061746873223a207b222f7368656c766573223a207b22676574223a207b226f7065726174696f6e4964223a20226c6973745f7368656c766573222c2022726573706f6e736573223a207b7d7d7d7d7d');
INSERT INTO public.chat_bookmark VALUES (1, '1a690bddb56723b53e7f0132c3769026c962fd0f3a97bb99f8259cda1dea1409', 2, '{"data": {"seats": "2"}, "state": "row", "quick_replies": []}', false, '22af0f69-7de4-4687-b88f-8aec2be99cd7');
INSERT INTO public.chat_connection VALUES (1, 'local', 'http://model.invalid/v1', 'model-key', 'scripted', false);
INSERT INTO public.chat_conversation VALUES ('2e92e2eb-f3b6-45ab-8e09-91d3d55fe8b1', '2436885fe36eae4dd414d30902c73577c2dafc2d9f63cdc04aa0a37825fd2879', 'events', '{}', '2027-01-04 16:31:45.596605+00', '2027-01-04 16:31:45.614223+00');
INSERT INTO public.chat_conversation VALUES ('32e395bb-d12f-4371-943f-0df8fa3a5302', 'eee8ecea1ba430c7415136b44022637fa9579140b001044faaa11e409228a4cc', 'librarian', '{}', '2027-01-04 16:31:45.632924+00', '2027-01-04 16:31:45.632924+00');
INSERT INTO public.chat_conversation VALUES ('fc9ec3cd-1930-4a48-82ac-54dbd831e853', '2b6ac3bce9e62bb26190151bc40d097eb9e1a45473e22b900cdc46619cdd5a82', 'seats', '{"data": {"seats": "3"}, "state": "row", "quick_replies": []}', '2027-01-04 16:31:45.853873+00', '2027-01-04 16:31:45.860137+00');
INSERT INTO public.chat_conversation VALUES ('22af0f69-7de4-4687-b88f-8aec2be99cd7', 'ecbc16032cec3f5faabe37a6d498acf31c7f3fd429bbc7590182e747f3840f95', 'seats', '{"data": {"seats": "2"}, "state": "row", "quick_replies": []}', '2027-01-04 16:31:46.027076+00', '2027-01-04 16:31:46.031674+00');
INSERT INTO public.chat_credential VALUES (1, 'header', 'X-Api-Key', 'catalogue-secret', 1);
INSERT INTO public.chat_flow VALUES (1, 'seats', '', true, '{"states": [{"name": "seats", "events": ["ask_for_seats"], "initial": true}, {"name": "row", "events": ["ask_for_row"], "initial": false}, {"name": "booked", "events": ["confirm"], "initial": false}], "fallback": "", "transitions": [{"dest": "row", "source": "seats", "unless": [], "conditions": []}, {"dest": "booked", "source": "row", "unless": [], "conditions": []}]}', 'ec82d814c0bee6749c3063d886ec430f1e6aa990634fd4ded967fd152d6724f8', 3);
INSERT INTO public.chat_parameter VALUES (1, 'q', 'query', 'string', true, '', '', 'repeated', NULL, 1);
INSERT INTO public.chat_parameter VALUES (2, 'format', 'query', 'string', false, '', 'json', 'repeated', NULL, 1);
INSERT INTO public.chat_restapi VALUES (1, 'Catalogue', 'http://outside.invalid', '{}', '');
INSERT INTO public.chat_resttool VALUES (1, 'find_books', 'Finds books.', 'GET', '/books', 'items', '', '', 20, '', 'id', 'id', 'title || name', 'subtitle || venue || author', 'summary || description', 'html_url || url || link', 'images[0].url || images[0] || image || thumbnail', 'start', 1, NULL);
INSERT INTO public.chat_revision VALUES (1, '028d07cd-064d-4edd-b61d-34dcdb3f46d4');
INSERT INTO public.chat_storedagent VALUES (1, 'librarian', '', '', true, 'Help with books.', 0.25, NULL, NULL, '{event_search}', 1);
INSERT INTO public.chat_storedagent VALUES (2, 'back-office', '', '', false, 'Help with books.', 0.25, NULL, NULL, '{}', 1);
INSERT INTO public.chat_storedagent_rest_tools VALUES (1, 1, 1);
INSERT INTO public.chat_turn VALUES (1, 1, '2027-01-04 16:31:45.596605+00', 'Meditation in Leeds', 'I found 2 Wellbeing events in Leeds:

1. [Meditation](http://events.example/events/1/): Wed 3 Mar 2060, 19:00 · Leeds
2. [Story Time for Toddlers](http://events.example/events/6/): Sat 6 Mar 2060, 10:00 · Leeds', '[{"role": "user", "content": "Meditation in Leeds"}, {"role": "assistant", "content": null, "tool_calls": [{"id": "builtin_558e890476ad43d7", "type": "function", "function": {"name": "event_search", "arguments": "{\"locality\":\"Leeds\",\"tags\":[\"Wellbeing\"]}"}}]}, {"role": "tool", "content": "{\"total\":2,\"events\":[{\"occurrence_id\":1,\"start\":\"2060-03-03T19:00:00+00:00\",\"end\":\"2060-03-03T20:30:00+00:00\",\"all_day\":false,\"status\":\"scheduled\",\"id\":1,\"title\":\"Meditation\",\"summary\":\"Bring a mat. Tabs, \\\\N, 100% and 瞑想.\",\"time_zone\":\"Europe/London\",\"venue\":\"Town Hall\",\"locality\":\"Leeds\",\"country\":\"GB\",\"tags\":[\"Wellbeing\"],\"attendance\":\"in_person\",\"price\":{\"kind\":\"paid\",\"min\":4.0,\"max\":9.5,\"currency\":\"GBP\",\"note\":null},\"sold_out\":false,\"more_dates\":4,\"url\":\"http://events.example/events/1/\",\"images\":[{\"url\":\"http://events.example/media/pictures/5b6eeab7701e4f81b6b45924709451ed.webp\",\"alt\":\"A orange poster\"}]},{\"occurrence_id\":36,\"start\":\"2060-03-06T10:00:00+00:00\",\"end\":\"2060-03-06T10:45:00+00:00\",\"all_day\":false,\"status\":\"scheduled\",\"id\":6,\"title\":\"Story Time for Toddlers\",\"summary\":\"Tales for the under-fives.\",\"time_zone\":\"Europe/London\",\"venue\":\"Central Library\",\"locality\":\"Leeds\",\"country\":\"GB\",\"tags\":[\"Books\",\"Family\",\"Wellbeing\"],\"attendance\":\"in_person\",\"price\":{\"kind\":\"free\",\"min\":null,\"max\":null,\"currency\":null,\"note\":null},\"sold_out\":false,\"more_dates\":0,\"url\":\"http://events.example/events/6/\",\"images\":[]}]}", "tool_call_id": "builtin_558e890476ad43d7"}, {"role": "assistant", "content": "I found 2 Wellbeing events in Leeds:\n\n1. [Meditation](http://events.example/events/1/): Wed 3 Mar 2060, 19:00 · Leeds\n2. [Story Time for Toddlers](http://events.example/events/6/): Sat 6 Mar 2060, 10:00 · Leeds"}]', '[{"name": "event_search", "type": "tool_call", "arguments": {"tags": ["Wellbeing"], "locality": "Leeds"}}, {"type": "events", "total": 2, "events": [{"id": 1, "end": "2060-03-03T20:30:00+00:00", "url": "http://events.example/events/1/", "tags": ["Wellbeing"], "price": {"max": 9.5, "min": 4.0, "kind": "paid", "note": null, "currency": "GBP"}, "start": "2060-03-03T19:00:00+00:00", "title": "Meditation", "venue": "Town Hall", "images": [{"alt": "A orange poster", "url": "http://events.example/media/pictures/5b6eeab7701e4f81b6b45924709451ed.webp", "thumbnail": "http://events.example/media/pictures/887a2a9ca5d848a890559acfa9ffbb93.webp"}, {"alt": "A mat", "url": "https://example.org/mat.jpg", "thumbnail": "https://example.org/mat.jpg"}], "status": "scheduled", "all_day": false, "country": "GB", "summary": "Bring a mat. Tabs, \\N, 100% and 瞑想.", "locality": "Leeds", "sold_out": false, "time_zone": "Europe/London", "attendance": "in_person", "more_dates": 4, "occurrence_id": 1}, {"id": 6, "end": "2060-03-06T10:45:00+00:00", "url": "http://events.example/events/6/", "tags": ["Books", "Family", "Wellbeing"], "price": {"max": null, "min": null, "kind": "free", "note": null, "currency": null}, "start": "2060-03-06T10:00:00+00:00", "title": "Story Time for Toddlers", "venue": "Central Library", "images": [], "status": "scheduled", "all_day": false, "country": "GB", "summary": "Tales for the under-fives.", "locality": "Leeds", "sold_out": false, "time_zone": "Europe/London", "attendance": "in_person", "more_dates": 0, "occurrence_id": 36}], "arguments": {"tags": ["Wellbeing"], "locality": "Leeds"}}, {"text": "I found 2 Wellbeing events in Leeds:\n\n1. [Meditation](http://events.example/events/1/): Wed 3 Mar 2060, 19:00 · Leeds\n2. [Story Time for Toddlers](http://events.example/events/6/): Sat 6 Mar 2060, 10:00 · Leeds", "type": "token"}]', 'complete', 1, true, false, '{"tags": ["Wellbeing"], "locality": "Leeds"}', 2, '', '', 0, 0, 14, 14, '2e92e2eb-f3b6-45ab-8e09-91d3d55fe8b1');
INSERT INTO public.chat_turn VALUES (2, 2, '2027-01-04 16:31:45.614223+00', 'Any chess in Leeds?', 'I found 1 event about “chess” in Leeds:

[Chess Club](http://events.example/events/7/): Tue 9 Mar 2060, 18:30 · Central Library, Leeds · £2', '[{"role": "user", "content": "Any chess in Leeds?"}, {"role": "assistant", "content": null, "tool_calls": [{"id": "builtin_95b4d54512be450c", "type": "function", "function": {"name": "event_search", "arguments": "{\"search\":\"chess\",\"locality\":\"Leeds\"}"}}]}, {"role": "tool", "content": "{\"total\":1,\"events\":[{\"occurrence_id\":37,\"start\":\"2060-03-09T18:30:00+00:00\",\"end\":null,\"all_day\":false,\"status\":\"scheduled\",\"id\":7,\"title\":\"Chess Club\",\"summary\":\"Boards are provided.\",\"time_zone\":\"Europe/London\",\"venue\":\"Central Library\",\"locality\":\"Leeds\",\"country\":\"GB\",\"tags\":[\"Games\"],\"attendance\":\"in_person\",\"price\":{\"kind\":\"paid\",\"min\":2.0,\"max\":2.0,\"currency\":\"GBP\",\"note\":null},\"sold_out\":false,\"more_dates\":0,\"url\":\"http://events.example/events/7/\",\"images\":[]}]}", "tool_call_id": "builtin_95b4d54512be450c"}, {"role": "assistant", "content": "I found 1 event about “chess” in Leeds:\n\n[Chess Club](http://events.example/events/7/): Tue 9 Mar 2060, 18:30 · Central Library, Leeds · £2"}]', '[{"name": "event_search", "type": "tool_call", "arguments": {"search": "chess", "locality": "Leeds"}}, {"type": "events", "total": 1, "events": [{"id": 7, "end": null, "url": "http://events.example/events/7/", "tags": ["Games"], "price": {"max": 2.0, "min": 2.0, "kind": "paid", "note": null, "currency": "GBP"}, "start": "2060-03-09T18:30:00+00:00", "title": "Chess Club", "venue": "Central Library", "images": [], "status": "scheduled", "all_day": false, "country": "GB", "summary": "Boards are provided.", "locality": "Leeds", "sold_out": false, "time_zone": "Europe/London", "attendance": "in_person", "more_dates": 0, "occurrence_id": 37}], "arguments": {"search": "chess", "locality": "Leeds"}}, {"text": "I found 1 event about “chess” in Leeds:\n\n[Chess Club](http://events.example/events/7/): Tue 9 Mar 2060, 18:30 · Central Library, Leeds · £2", "type": "token"}]', 'complete', NULL, true, false, '{"search": "chess", "locality": "Leeds"}', 1, '', '', 0, 0, 7, 7, '2e92e2eb-f3b6-45ab-8e09-91d3d55fe8b1');
INSERT INTO public.chat_turn VALUES (3, 1, '2027-01-04 16:31:45.632924+00', 'What have you on chess?', 'A book, a club.', '[{"role": "user", "content": "What have you on chess?"}, {"role": "assistant", "content": null, "tool_calls": [{"id": "call_0", "type": "function", "function": {"name": "find_books", "arguments": "{\"q\": \"chess\"}"}}, {"id": "call_1", "type": "function", "function": {"name": "event_search", "arguments": "{\"search\": \"chess\"}"}}]}, {"role": "tool", "content": "{\"rows\":[{\"id\":1,\"title\":\"Chess Openings\",\"url\":\"https://example.org/1\"}]}", "tool_call_id": "call_0"}, {"role": "tool", "content": "{\"total\":1,\"events\":[{\"occurrence_id\":37,\"start\":\"2060-03-09T18:30:00+00:00\",\"end\":null,\"all_day\":false,\"status\":\"scheduled\",\"id\":7,\"title\":\"Chess Club\",\"summary\":\"Boards are provided.\",\"time_zone\":\"Europe/London\",\"venue\":\"Central Library\",\"locality\":\"Leeds\",\"country\":\"GB\",\"tags\":[\"Games\"],\"attendance\":\"in_person\",\"price\":{\"kind\":\"paid\",\"min\":2.0,\"max\":2.0,\"currency\":\"GBP\",\"note\":null},\"sold_out\":false,\"more_dates\":0,\"url\":\"http://events.example/events/7/\",\"images\":[]}]}", "tool_call_id": "call_1"}, {"role": "assistant", "content": "A book, a club."}]', '[{"name": "find_books", "type": "tool_call", "arguments": {"q": "chess"}}, {"name": "event_search", "type": "tool_call", "arguments": {"search": "chess"}}, {"type": "links", "urls": ["https://example.org/1"]}, {"type": "cards", "cards": [{"url": "https://example.org/1", "title": "Chess Openings"}]}, {"type": "events", "total": 1, "events": [{"id": 7, "end": null, "url": "http://events.example/events/7/", "tags": ["Games"], "price": {"max": 2.0, "min": 2.0, "kind": "paid", "note": null, "currency": "GBP"}, "start": "2060-03-09T18:30:00+00:00", "title": "Chess Club", "venue": "Central Library", "images": [], "status": "scheduled", "all_day": false, "country": "GB", "summary": "Boards are provided.", "locality": "Leeds", "sold_out": false, "time_zone": "Europe/London", "attendance": "in_person", "more_dates": 0, "occurrence_id": 37}], "arguments": {"search": "chess"}}, {"text": "A book, a club.", "type": "token"}]', 'complete', NULL, true, false, '{"search": "chess"}', 1, 'scripted', '', 200, 40, 59, 59, '32e395bb-d12f-4371-943f-0df8fa3a5302');
INSERT INTO public.chat_turn VALUES (4, 1, '2027-01-04 16:31:45.853873+00', '', 'How many seats?', '[{"role": "assistant", "content": "How many seats?"}]', '[{"text": "How many seats?", "type": "token"}]', 'complete', NULL, true, false, NULL, NULL, '', '', 0, 0, 5, 6, 'fc9ec3cd-1930-4a48-82ac-54dbd831e853');
INSERT INTO public.chat_turn VALUES (5, 2, '2027-01-04 16:31:45.860137+00', '3', 'Which row?', '[{"role": "user", "content": "3"}, {"role": "assistant", "content": "Which row?"}]', '[{"text": "Which row?", "type": "token"}]', 'complete', NULL, true, false, NULL, NULL, '', '', 0, 0, 3, 3, 'fc9ec3cd-1930-4a48-82ac-54dbd831e853');
INSERT INTO public.chat_turn VALUES (6, 1, '2027-01-04 16:31:46.027076+00', '', 'How many seats?', '[{"role": "assistant", "content": "How many seats?"}]', '[{"text": "How many seats?", "type": "token"}]', 'complete', NULL, true, false, NULL, NULL, '', '', 0, 0, 4, 4, '22af0f69-7de4-4687-b88f-8aec2be99cd7');
INSERT INTO public.chat_turn VALUES (7, 2, '2027-01-04 16:31:46.031674+00', '2', 'Which row?', '[{"role": "user", "content": "2"}, {"role": "assistant", "content": "Which row?"}]', '[{"text": "Which row?", "type": "token"}]', 'complete', NULL, true, false, NULL, NULL, '', '', 0, 0, 3, 3, '22af0f69-7de4-4687-b88f-8aec2be99cd7');
INSERT INTO public.django_content_type VALUES (1, 'eventsite', 'apikey');
INSERT INTO public.django_content_type VALUES (2, 'eventsite', 'sitesettings');
INSERT INTO public.django_content_type VALUES (3, 'events', 'venue');
INSERT INTO public.django_content_type VALUES (4, 'events', 'event');
INSERT INTO public.django_content_type VALUES (5, 'events', 'recurrence');
INSERT INTO public.django_content_type VALUES (6, 'events', 'occurrence');
INSERT INTO public.django_content_type VALUES (7, 'events', 'organiser');
INSERT INTO public.django_content_type VALUES (8, 'events', 'tag');
INSERT INTO public.django_content_type VALUES (9, 'events', 'change');
INSERT INTO public.django_content_type VALUES (10, 'events', 'changelog');
INSERT INTO public.django_content_type VALUES (11, 'events', 'eventtag');
INSERT INTO public.django_content_type VALUES (12, 'events', 'source');
INSERT INTO public.django_content_type VALUES (13, 'events', 'origin');
INSERT INTO public.django_content_type VALUES (14, 'events', 'importjob');
INSERT INTO public.django_content_type VALUES (15, 'events', 'uploadpart');
INSERT INTO public.django_content_type VALUES (16, 'events', 'subscription');
INSERT INTO public.django_content_type VALUES (17, 'events', 'picture');
INSERT INTO public.django_content_type VALUES (18, 'chat', 'restapi');
INSERT INTO public.django_content_type VALUES (19, 'chat', 'bookmark');
INSERT INTO public.django_content_type VALUES (20, 'chat', 'connection');
INSERT INTO public.django_content_type VALUES (21, 'chat', 'conversation');
INSERT INTO public.django_content_type VALUES (22, 'chat', 'credential');
INSERT INTO public.django_content_type VALUES (23, 'chat', 'dailyusage');
INSERT INTO public.django_content_type VALUES (24, 'chat', 'flow');
INSERT INTO public.django_content_type VALUES (25, 'chat', 'parameter');
INSERT INTO public.django_content_type VALUES (26, 'chat', 'resttool');
INSERT INTO public.django_content_type VALUES (27, 'chat', 'revision');
INSERT INTO public.django_content_type VALUES (28, 'chat', 'storedagent');
INSERT INTO public.django_content_type VALUES (29, 'chat', 'turn');
INSERT INTO public.django_content_type VALUES (30, 'chat', 'worker');
INSERT INTO public.django_content_type VALUES (31, 'chat', 'apidocument');
INSERT INTO public.django_content_type VALUES (32, 'chat', 'insights');
INSERT INTO public.django_content_type VALUES (33, 'chat', 'storedagenttool');
INSERT INTO public.django_content_type VALUES (34, 'admin', 'logentry');
INSERT INTO public.django_content_type VALUES (35, 'auth', 'permission');
INSERT INTO public.django_content_type VALUES (36, 'auth', 'group');
INSERT INTO public.django_content_type VALUES (37, 'auth', 'user');
INSERT INTO public.django_content_type VALUES (38, 'contenttypes', 'contenttype');
INSERT INTO public.django_content_type VALUES (39, 'sessions', 'session');
INSERT INTO public.django_migrations VALUES (1, 'contenttypes', '0001_initial', '2027-01-04 16:31:37.615831+00');
INSERT INTO public.django_migrations VALUES (2, 'auth', '0001_initial', '2027-01-04 16:31:37.640199+00');
INSERT INTO public.django_migrations VALUES (3, 'admin', '0001_initial', '2027-01-04 16:31:37.648365+00');
INSERT INTO public.django_migrations VALUES (4, 'admin', '0002_logentry_remove_auto_add', '2027-01-04 16:31:37.653123+00');
INSERT INTO public.django_migrations VALUES (5, 'admin', '0003_logentry_add_action_flag_choices', '2027-01-04 16:31:37.656179+00');
INSERT INTO public.django_migrations VALUES (6, 'contenttypes', '0002_remove_content_type_name', '2027-01-04 16:31:37.662113+00');
INSERT INTO public.django_migrations VALUES (7, 'auth', '0002_alter_permission_name_max_length', '2027-01-04 16:31:37.66537+00');
INSERT INTO public.django_migrations VALUES (8, 'auth', '0003_alter_user_email_max_length', '2027-01-04 16:31:37.668361+00');
INSERT INTO public.django_migrations VALUES (9, 'auth', '0004_alter_user_username_opts', '2027-01-04 16:31:37.671088+00');
INSERT INTO public.django_migrations VALUES (10, 'auth', '0005_alter_user_last_login_null', '2027-01-04 16:31:37.673903+00');
INSERT INTO public.django_migrations VALUES (11, 'auth', '0006_require_contenttypes_0002', '2027-01-04 16:31:37.674303+00');
INSERT INTO public.django_migrations VALUES (12, 'auth', '0007_alter_validators_add_error_messages', '2027-01-04 16:31:37.678214+00');
INSERT INTO public.django_migrations VALUES (13, 'auth', '0008_alter_user_username_max_length', '2027-01-04 16:31:37.683018+00');
INSERT INTO public.django_migrations VALUES (14, 'auth', '0009_alter_user_last_name_max_length', '2027-01-04 16:31:37.68624+00');
INSERT INTO public.django_migrations VALUES (15, 'auth', '0010_alter_group_name_max_length', '2027-01-04 16:31:37.690437+00');
INSERT INTO public.django_migrations VALUES (16, 'auth', '0011_update_proxy_permissions', '2027-01-04 16:31:37.693121+00');
INSERT INTO public.django_migrations VALUES (17, 'auth', '0012_alter_user_first_name_max_length', '2027-01-04 16:31:37.696377+00');
INSERT INTO public.django_migrations VALUES (18, 'eventsite', '0001_initial', '2027-01-04 16:31:37.703709+00');
INSERT INTO public.django_migrations VALUES (19, 'chat', '0001_initial', '2027-01-04 16:31:37.812278+00');
INSERT INTO public.django_migrations VALUES (20, 'events', '0001_initial', '2027-01-04 16:31:38.37227+00');
INSERT INTO public.django_migrations VALUES (21, 'sessions', '0001_initial', '2027-01-04 16:31:38.377629+00');
INSERT INTO public.events_change VALUES (1, '795', 'organiser', '{1}', '2027-01-04 16:31:40.374459+00');
INSERT INTO public.events_change VALUES (2, '799', 'venue', '{1}', '2027-01-04 16:31:40.418874+00');
INSERT INTO public.events_change VALUES (3, '800', 'venue', '{2}', '2027-01-04 16:31:40.423301+00');
INSERT INTO public.events_change VALUES (4, '801', 'event', '{1}', '2027-01-04 16:31:40.427957+00');
INSERT INTO public.events_change VALUES (5, '803', 'event', '{1}', '2027-01-04 16:31:40.448349+00');
INSERT INTO public.events_change VALUES (6, '806', 'tag', '{1}', '2027-01-04 16:31:40.453807+00');
INSERT INTO public.events_change VALUES (7, '807', 'event', '{1}', '2027-01-04 16:31:40.459306+00');
INSERT INTO public.events_change VALUES (8, '808', 'event', '{1}', '2027-01-04 16:31:40.4643+00');
INSERT INTO public.events_change VALUES (9, '809', 'event', '{1}', '2027-01-04 16:31:40.468317+00');
INSERT INTO public.events_change VALUES (10, '810', 'event', '{1}', '2027-01-04 16:31:40.4705+00');
INSERT INTO public.events_change VALUES (11, '811', 'event', '{1}', '2027-01-04 16:31:40.471711+00');
INSERT INTO public.events_change VALUES (12, '812', 'event', '{1}', '2027-01-04 16:31:40.475066+00');
INSERT INTO public.events_change VALUES (13, '817', 'event', '{2}', '2027-01-04 16:31:40.524611+00');
INSERT INTO public.events_change VALUES (14, '818', 'event', '{2}', '2027-01-04 16:31:40.538271+00');
INSERT INTO public.events_change VALUES (15, '821', 'event', '{2}', '2027-01-04 16:31:40.542234+00');
INSERT INTO public.events_change VALUES (16, '822', 'event', '{3}', '2027-01-04 16:31:40.543978+00');
INSERT INTO public.events_change VALUES (17, '824', 'event', '{3}', '2027-01-04 16:31:40.553851+00');
INSERT INTO public.events_change VALUES (18, '825', 'event', '{4}', '2027-01-04 16:31:40.555005+00');
INSERT INTO public.events_change VALUES (19, '826', 'event', '{4}', '2027-01-04 16:31:40.558725+00');
INSERT INTO public.events_change VALUES (20, '828', 'event', '{5}', '2027-01-04 16:31:40.566393+00');
INSERT INTO public.events_change VALUES (21, '832', 'venue', '{3,4}', '2027-01-04 16:31:41.24185+00');
INSERT INTO public.events_change VALUES (22, '832', 'organiser', '{2}', '2027-01-04 16:31:41.243794+00');
INSERT INTO public.events_change VALUES (23, '832', 'tag', '{4,2,3}', '2027-01-04 16:31:41.245007+00');
INSERT INTO public.events_change VALUES (24, '832', 'event', '{6,7,8,9}', '2027-01-04 16:31:41.245522+00');
INSERT INTO public.events_change VALUES (25, '832', 'event', '{8,9,7,6}', '2027-01-04 16:31:41.246331+00');
INSERT INTO public.events_change VALUES (26, '832', 'event', '{8,9,7,6}', '2027-01-04 16:31:41.246919+00');
INSERT INTO public.events_change VALUES (27, '834', 'venue', '{5}', '2027-01-04 16:31:41.791728+00');
INSERT INTO public.events_change VALUES (28, '834', 'tag', '{8,7,6,5}', '2027-01-04 16:31:41.794237+00');
INSERT INTO public.events_change VALUES (29, '834', 'event', '{10,11,12,13}', '2027-01-04 16:31:41.794835+00');
INSERT INTO public.events_change VALUES (30, '834', 'event', '{11,13,10,12}', '2027-01-04 16:31:41.795551+00');
INSERT INTO public.events_change VALUES (31, '834', 'event', '{11,13,10,12}', '2027-01-04 16:31:41.796236+00');
INSERT INTO public.events_change VALUES (32, '836', 'venue', '{6,7}', '2027-01-04 16:31:42.367851+00');
INSERT INTO public.events_change VALUES (33, '836', 'event', '{14,15,16}', '2027-01-04 16:31:42.369558+00');
INSERT INTO public.events_change VALUES (34, '836', 'event', '{15,16}', '2027-01-04 16:31:42.370526+00');
INSERT INTO public.events_change VALUES (35, '836', 'event', '{14}', '2027-01-04 16:31:42.371112+00');
INSERT INTO public.events_change VALUES (36, '840', 'event', '{17,18}', '2027-01-04 16:31:42.696621+00');
INSERT INTO public.events_change VALUES (37, '840', 'event', '{17,18}', '2027-01-04 16:31:42.698546+00');
INSERT INTO public.events_change VALUES (38, '845', 'organiser', '{3}', '2027-01-04 16:31:42.718696+00');
INSERT INTO public.events_change VALUES (39, '851', 'venue', '{8}', '2027-01-04 16:31:43.140769+00');
INSERT INTO public.events_change VALUES (40, '851', 'event', '{19,20,21}', '2027-01-04 16:31:43.14271+00');
INSERT INTO public.events_change VALUES (41, '851', 'event', '{20,21}', '2027-01-04 16:31:43.143563+00');
INSERT INTO public.events_change VALUES (42, '851', 'event', '{19}', '2027-01-04 16:31:43.144101+00');
INSERT INTO public.events_change VALUES (43, '856', 'withdrawal', '{21}', '2027-01-04 16:31:45.173034+00');
INSERT INTO public.events_change VALUES (44, '859', 'event', '{6}', '2027-01-04 16:31:45.221369+00');
INSERT INTO public.events_change VALUES (45, '860', 'event', '{6}', '2027-01-04 16:31:45.223308+00');
INSERT INTO public.events_change VALUES (46, '861', 'event', '{7}', '2027-01-04 16:31:45.225159+00');
INSERT INTO public.events_change VALUES (47, '862', 'event', '{7}', '2027-01-04 16:31:45.22947+00');
INSERT INTO public.events_change VALUES (48, '864', 'event', '{10}', '2027-01-04 16:31:45.232957+00');
INSERT INTO public.events_change VALUES (49, '865', 'withdrawal', '{12}', '2027-01-04 16:31:45.235131+00');
INSERT INTO public.events_change VALUES (50, '866', 'event', '{14}', '2027-01-04 16:31:45.236564+00');
INSERT INTO public.events_change VALUES (51, '867', 'event', '{14}', '2027-01-04 16:31:45.23746+00');
INSERT INTO public.events_change VALUES (52, '868', 'event', '{15}', '2027-01-04 16:31:45.23997+00');
INSERT INTO public.events_change VALUES (53, '870', 'event', '{18}', '2027-01-04 16:31:45.242789+00');
INSERT INTO public.events_change VALUES (54, '871', 'event', '{20}', '2027-01-04 16:31:45.244958+00');
INSERT INTO public.events_change VALUES (55, '873', 'event', '{9,13}', '2027-01-04 16:31:45.249039+00');
INSERT INTO public.events_change VALUES (56, '873', 'event', '{9,13}', '2027-01-04 16:31:45.24976+00');
INSERT INTO public.events_change VALUES (57, '873', 'withdrawal', '{9,13}', '2027-01-04 16:31:45.250253+00');
INSERT INTO public.events_changelog VALUES (1, '729dde9f-6124-469e-8c7f-fd71baf57cfb', NULL);
INSERT INTO public.events_event VALUES (1, '', '', NULL, '', '', '', '42b5441a-023e-4114-999f-acf0170b4f13', 'Meditation', '**Bring** a mat.
	Tabs, \N, 100% and 瞑想.', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'paid', 4.00, 9.50, 'GBP', '', 'https://example.org/b', false, '{}', 16, NULL, false, '2027-01-04 16:31:40.426992+00', '2027-01-04 16:31:40.427006+00', NULL, 1);
INSERT INTO public.events_event VALUES (2, '', '', NULL, '', '', '', 'c6e2d374-36ae-4b37-bc74-c99bfec5937f', 'Morning Run', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:40.524427+00', '2027-01-04 16:31:40.524441+00', 1, 2);
INSERT INTO public.events_event VALUES (3, '', '', NULL, '', '', '', '2c87ecb0-9521-41ab-881a-70b448ee4197', 'Online Talk', '', true, 'scheduled', 'Europe/London', '', '', 'online', 'unknown', NULL, NULL, '', '', '', true, '{en,cy}', NULL, NULL, false, '2027-01-04 16:31:40.543814+00', '2027-01-04 16:31:40.543824+00', NULL, NULL);
INSERT INTO public.events_event VALUES (4, '', '', NULL, '', '', '', '03be1a75-ee4d-4ca4-ab94-15b4ed8466e6', 'Kite Festival', '', true, 'postponed', 'Europe/London', '', '', 'in_person', 'free', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:40.55486+00', '2027-01-04 16:31:40.554869+00', NULL, 2);
INSERT INTO public.events_event VALUES (5, '', '', NULL, '', '', '', '675c571c-5628-489c-9c66-da95050a536d', 'Secret Gala', '', false, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:40.560079+00', '2027-01-04 16:31:40.560087+00', NULL, 1);
INSERT INTO public.events_event VALUES (8, 'library.csv', '3', NULL, '', '', '', '726e2625-7318-4bde-96b0-109926686460', 'Poetry Evening', 'Open microphone.', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'paid', 5.00, 8.00, 'GBP', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.245522+00', '2027-01-04 16:31:41.245522+00', 2, 4);
INSERT INTO public.events_event VALUES (11, 'hall.csv', '', NULL, '', '', '', '6c46c486-42fb-46cd-a7c6-e7879bd79120', 'Tango Workshop', 'Shoes; not boots.', true, 'scheduled', 'Europe/Berlin', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.794835+00', '2027-01-04 16:31:41.794835+00', NULL, 5);
INSERT INTO public.events_event VALUES (16, 'choir.ics', '', NULL, '', '', '', '0ddf5863-d4a8-4edc-b9d6-e875fab8e5e3', 'Singing Picnic', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:42.369558+00', '2027-01-04 16:31:42.369558+00', NULL, 7);
INSERT INTO public.events_event VALUES (17, 'walks.csv', '1', NULL, 'York', '', 'GB', '43918b13-3a49-4721-a572-74f6024e5f6a', 'Canal Walk', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:42.696621+00', '2027-01-04 16:31:42.696621+00', 1, NULL);
INSERT INTO public.events_event VALUES (19, 'Studio classes', 'yoga@studio.example', NULL, '', '', '', '94987b1f-6c62-4072-b54e-1a8576dba6f4', 'Yoga', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:43.14271+00', '2027-01-04 16:31:43.14271+00', 3, 8);
INSERT INTO public.events_event VALUES (21, 'Studio classes', 'barre@studio.example', NULL, '', '', '', '752b1225-cd01-4547-a24a-78a1f6fb1ef1', 'Barre', '', false, 'scheduled', 'UTC', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:43.14271+00', '2027-01-04 16:31:45.173034+00', 3, NULL);
INSERT INTO public.events_event VALUES (6, 'library.csv', '1', '{"budget": "40"}', '', '', '', '801cca18-5094-4e93-b7e5-096d28ffb554', 'Story Time for Toddlers', 'Tales for the under-fives.', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'free', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.245522+00', '2027-01-04 16:31:45.220951+00', 2, 3);
INSERT INTO public.events_event VALUES (7, 'library.csv', '2', '{"budget": "15"}', '', '', '', 'c4b39d29-0fb6-4691-bbbc-048b10c5c4ae', 'Chess Club', 'Boards are provided.', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'paid', 2.00, 2.00, 'GBP', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.245522+00', '2027-01-04 16:31:45.224843+00', 2, 3);
INSERT INTO public.events_event VALUES (10, 'hall.csv', '', NULL, '', '', '', '5c834537-0395-4233-8651-42a0388b8209', 'Late Jazz Night', 'Three sets.', true, 'scheduled', 'Europe/Berlin', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.794835+00', '2027-01-04 16:31:45.232608+00', NULL, 5);
INSERT INTO public.events_event VALUES (12, 'hall.csv', '', NULL, '', '', '', 'ad9ae9e1-cc83-4886-81ff-e57f241893cc', 'Flea Market', '', false, 'scheduled', 'Europe/Berlin', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:41.794835+00', '2027-01-04 16:31:45.234877+00', NULL, 5);
INSERT INTO public.events_event VALUES (14, 'choir.ics', 'rehearsal@choir.example', NULL, '', '', '', '3e6affe5-77f2-417b-8e89-20d4276e8079', 'Choir Rehearsal', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:42.369558+00', '2027-01-04 16:31:45.236336+00', NULL, 6);
INSERT INTO public.events_event VALUES (15, 'choir.ics', 'concert@choir.example', NULL, '', '', '', '783f3226-fc2e-46ee-9eb8-cb60d153a41e', 'Spring Concert', '', true, 'scheduled', 'Europe/London', 'https://choir.example/spring', '', 'in_person', 'unknown', NULL, NULL, '', '', '', true, '{}', NULL, NULL, false, '2027-01-04 16:31:42.369558+00', '2027-01-04 16:31:45.239669+00', NULL, 6);
INSERT INTO public.events_event VALUES (18, 'walks.csv', '2', NULL, 'York', '', 'GB', 'ffea15fb-b446-4ad7-9f3a-2bc1c3329954', 'Bat Walk', 'Bring a torch.', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:42.696621+00', '2027-01-04 16:31:45.241319+00', 1, NULL);
INSERT INTO public.events_event VALUES (20, 'Studio classes', 'pilates@studio.example', NULL, '', '', '', 'd5dba059-1cea-402a-a6da-c67105b27f99', 'Lunchtime Pilates', '', true, 'scheduled', 'Europe/London', '', '', 'in_person', 'unknown', NULL, NULL, '', '', '', false, '{}', NULL, NULL, false, '2027-01-04 16:31:43.14271+00', '2027-01-04 16:31:45.244583+00', 3, 8);
INSERT INTO public.events_event_tags VALUES (1, 1, 1);
INSERT INTO public.events_event_tags VALUES (2, 6, 2);
INSERT INTO public.events_event_tags VALUES (3, 6, 3);
INSERT INTO public.events_event_tags VALUES (4, 7, 4);
INSERT INTO public.events_event_tags VALUES (5, 8, 3);
INSERT INTO public.events_event_tags VALUES (7, 10, 5);
INSERT INTO public.events_event_tags VALUES (8, 11, 6);
INSERT INTO public.events_event_tags VALUES (9, 12, 7);
INSERT INTO public.events_event_tags VALUES (11, 6, 1);
INSERT INTO public.events_importjob VALUES (1, 'walks.csv', '2027-01-04 16:31:42.503433+00', 'imported', '{"mapping": {"Headline": "title"}, "language": "en"}', 2, 0, '2 added; 0 changed; 0 unchanged.', '{"rows": 2, "counts": {"kept": 0, "added": 2, "changed": 0, "deleted": 0, "private": 0, "repeated": 0, "unchanged": 0, "withdrawn": 0}, "columns": [["id", "id", ["1", "2"]], ["Headline", "title", ["Canal Walk", "Bat Walk"]], ["start", "start", ["2060-04-03 09:30", "2060-04-10 21:00"]], ["city", "city", ["York"]], ["country", "country", ["GB"]]], "bad_rows": {"count": 0, "listed": []}, "examples": {"kept": [], "added": [["Canal Walk", "Sat 3 Apr 2060, 09:30 Europe/London", "York, GB", ""], ["Bat Walk", "Sat 10 Apr 2060, 21:00 Europe/London", "York, GB", ""]], "changed": [], "deleted": [], "private": [], "repeated": [], "unchanged": [], "withdrawn": []}, "warnings": {"count": 0, "listed": []}, "is_written": true, "day_first_question": ""}', 2, 1);
INSERT INTO public.events_occurrence VALUES (1, '2060-03-03', '19:00:00', '2060-03-03', '20:30:00', false, false, '2060-03-03', '19:00:00', true, false, false, 'scheduled', '', '', 1, NULL);
INSERT INTO public.events_occurrence VALUES (6, '2060-04-07', '19:00:00', '2060-04-07', '20:30:00', false, false, '2060-04-07', '19:00:00', true, false, false, 'scheduled', '', '', 1, NULL);
INSERT INTO public.events_occurrence VALUES (2, '2060-03-11', '18:00:00', NULL, NULL, false, false, '2060-03-10', '19:00:00', true, true, false, 'scheduled', '', '', 1, NULL);
INSERT INTO public.events_occurrence VALUES (3, '2060-03-17', '19:00:00', '2060-03-17', '20:30:00', false, false, '2060-03-17', '19:00:00', true, false, false, 'cancelled', '', 'The hall is being painted.', 1, NULL);
INSERT INTO public.events_occurrence VALUES (4, '2060-03-24', '19:00:00', '2060-03-24', '20:30:00', false, false, '2060-03-24', '19:00:00', true, false, true, 'scheduled', '', '', 1, NULL);
INSERT INTO public.events_occurrence VALUES (5, '2060-03-31', '19:00:00', '2060-03-31', '20:30:00', false, false, '2060-03-31', '19:00:00', true, false, false, 'scheduled', 'Meditation Outdoors', '', 1, 2);
INSERT INTO public.events_occurrence VALUES (7, '2060-05-01', NULL, NULL, NULL, false, false, '2060-05-01', '00:00:00', false, false, false, 'scheduled', '', '', 1, NULL);
INSERT INTO public.events_occurrence VALUES (8, '2026-12-05', '08:00:00', NULL, NULL, false, false, '2026-12-05', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (9, '2027-01-02', '08:00:00', NULL, NULL, false, false, '2027-01-02', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (11, '2027-03-06', '08:00:00', NULL, NULL, false, false, '2027-03-06', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (12, '2027-04-03', '08:00:00', NULL, NULL, false, false, '2027-04-03', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (13, '2027-05-01', '08:00:00', NULL, NULL, false, false, '2027-05-01', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (14, '2027-06-05', '08:00:00', NULL, NULL, false, false, '2027-06-05', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (15, '2027-07-03', '08:00:00', NULL, NULL, false, false, '2027-07-03', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (16, '2027-08-07', '08:00:00', NULL, NULL, false, false, '2027-08-07', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (17, '2027-09-04', '08:00:00', NULL, NULL, false, false, '2027-09-04', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (18, '2027-10-02', '08:00:00', NULL, NULL, false, false, '2027-10-02', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (19, '2027-11-06', '08:00:00', NULL, NULL, false, false, '2027-11-06', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (20, '2027-12-04', '08:00:00', NULL, NULL, false, false, '2027-12-04', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (21, '2028-01-01', '08:00:00', NULL, NULL, false, false, '2028-01-01', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (22, '2028-02-05', '08:00:00', NULL, NULL, false, false, '2028-02-05', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (23, '2028-03-04', '08:00:00', NULL, NULL, false, false, '2028-03-04', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (24, '2028-04-01', '08:00:00', NULL, NULL, false, false, '2028-04-01', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (25, '2028-05-06', '08:00:00', NULL, NULL, false, false, '2028-05-06', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (26, '2028-06-03', '08:00:00', NULL, NULL, false, false, '2028-06-03', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (27, '2028-07-01', '08:00:00', NULL, NULL, false, false, '2028-07-01', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (28, '2028-08-05', '08:00:00', NULL, NULL, false, false, '2028-08-05', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (29, '2028-09-02', '08:00:00', NULL, NULL, false, false, '2028-09-02', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (30, '2028-10-07', '08:00:00', NULL, NULL, false, false, '2028-10-07', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (31, '2028-11-04', '08:00:00', NULL, NULL, false, false, '2028-11-04', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (32, '2028-12-02', '08:00:00', NULL, NULL, false, false, '2028-12-02', '08:00:00', true, false, false, 'scheduled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (10, '2027-02-06', '08:00:00', NULL, NULL, false, false, '2027-02-06', '08:00:00', true, false, false, 'cancelled', '', '', 2, NULL);
INSERT INTO public.events_occurrence VALUES (33, '2060-04-01', '12:00:00', NULL, NULL, false, false, '2060-04-01', '12:00:00', false, false, false, 'scheduled', '', '', 3, NULL);
INSERT INTO public.events_occurrence VALUES (34, '2060-07-03', NULL, '2060-07-04', NULL, false, false, '2060-07-03', '00:00:00', false, false, false, 'scheduled', '', '', 4, NULL);
INSERT INTO public.events_occurrence VALUES (35, '2060-09-04', '20:00:00', NULL, NULL, false, false, '2060-09-04', '20:00:00', false, false, false, 'scheduled', '', '', 5, NULL);
INSERT INTO public.events_occurrence VALUES (36, '2060-03-06', '10:00:00', '2060-03-06', '10:45:00', false, false, '2060-03-06', '10:00:00', false, false, false, 'scheduled', '', '', 6, NULL);
INSERT INTO public.events_occurrence VALUES (38, '2060-03-12', '19:30:00', NULL, NULL, false, false, '2060-03-12', '19:30:00', false, false, false, 'scheduled', '', '', 8, NULL);
INSERT INTO public.events_occurrence VALUES (40, '2060-03-25', '20:00:00', NULL, NULL, false, false, '2060-03-25', '20:00:00', false, false, false, 'scheduled', '', '', 10, NULL);
INSERT INTO public.events_occurrence VALUES (41, '2060-03-26', '18:30:00', NULL, NULL, false, false, '2060-03-26', '18:30:00', false, false, false, 'scheduled', '', '', 11, NULL);
INSERT INTO public.events_occurrence VALUES (42, '2060-03-27', NULL, NULL, NULL, false, false, '2060-03-27', '00:00:00', false, false, false, 'scheduled', '', '', 12, NULL);
INSERT INTO public.events_occurrence VALUES (44, '2060-04-17', '19:30:00', NULL, NULL, false, false, '2060-04-17', '19:30:00', false, false, false, 'scheduled', '', '', 15, NULL);
INSERT INTO public.events_occurrence VALUES (45, '2060-06-05', NULL, '2060-06-06', NULL, false, false, '2060-06-05', '00:00:00', false, false, false, 'scheduled', '', '', 16, NULL);
INSERT INTO public.events_occurrence VALUES (46, '2060-03-02', '19:00:00', '2060-03-02', '21:00:00', false, false, '2060-03-02', '19:00:00', true, false, false, 'scheduled', '', '', 14, NULL);
INSERT INTO public.events_occurrence VALUES (47, '2060-03-10', '19:30:00', '2060-03-10', '21:30:00', false, false, '2060-03-09', '19:00:00', true, true, false, 'scheduled', '', '', 14, NULL);
INSERT INTO public.events_occurrence VALUES (48, '2060-03-16', '19:00:00', '2060-03-16', '21:00:00', false, false, '2060-03-16', '19:00:00', true, false, true, 'scheduled', '', '', 14, NULL);
INSERT INTO public.events_occurrence VALUES (50, '2060-03-30', '19:00:00', '2060-03-30', '21:00:00', false, false, '2060-03-30', '19:00:00', true, false, false, 'scheduled', '', '', 14, NULL);
INSERT INTO public.events_occurrence VALUES (51, '2060-04-06', '19:00:00', '2060-04-06', '21:00:00', false, false, '2060-04-06', '19:00:00', true, false, false, 'scheduled', '', '', 14, NULL);
INSERT INTO public.events_occurrence VALUES (52, '2060-04-03', '09:30:00', NULL, NULL, false, false, '2060-04-03', '09:30:00', false, false, false, 'scheduled', '', '', 17, NULL);
INSERT INTO public.events_occurrence VALUES (53, '2060-04-10', '21:00:00', NULL, NULL, false, false, '2060-04-10', '21:00:00', false, false, false, 'scheduled', '', '', 18, NULL);
INSERT INTO public.events_occurrence VALUES (54, '2060-03-04', '12:00:00', NULL, NULL, false, false, '2060-03-04', '12:00:00', false, false, false, 'scheduled', '', '', 20, NULL);
INSERT INTO public.events_occurrence VALUES (55, '2060-03-05', '17:00:00', NULL, NULL, false, false, '2060-03-05', '17:00:00', false, false, false, 'scheduled', '', '', 21, NULL);
INSERT INTO public.events_occurrence VALUES (56, '2060-03-01', '08:00:00', '2060-03-01', '09:00:00', false, false, '2060-03-01', '08:00:00', true, false, false, 'scheduled', '', '', 19, NULL);
INSERT INTO public.events_occurrence VALUES (57, '2060-03-08', '08:00:00', '2060-03-08', '09:00:00', false, false, '2060-03-08', '08:00:00', true, false, false, 'scheduled', '', '', 19, NULL);
INSERT INTO public.events_occurrence VALUES (58, '2060-03-15', '08:00:00', '2060-03-15', '09:00:00', false, false, '2060-03-15', '08:00:00', true, false, false, 'scheduled', '', '', 19, NULL);
INSERT INTO public.events_occurrence VALUES (59, '2060-03-22', '08:00:00', '2060-03-22', '09:00:00', false, false, '2060-03-22', '08:00:00', true, false, false, 'scheduled', '', '', 19, NULL);
INSERT INTO public.events_occurrence VALUES (37, '2060-03-09', '18:30:00', NULL, NULL, false, false, '2060-03-08', '18:00:00', false, true, false, 'scheduled', '', '', 7, NULL);
INSERT INTO public.events_occurrence VALUES (49, '2060-03-23', '19:00:00', '2060-03-23', '21:00:00', false, false, '2060-03-23', '19:00:00', true, false, false, 'cancelled', '', '', 14, NULL);
INSERT INTO public.events_organiser VALUES (1, 'Ramblers', 'walks@example.org', '', '', 'Europe/London', false);
INSERT INTO public.events_organiser VALUES (2, 'City Library', '', '', '', '', false);
INSERT INTO public.events_organiser VALUES (3, 'The Studio', '', '', '', '', false);
INSERT INTO public.events_organiser_coordinators VALUES (1, 1, 2);
INSERT INTO public.events_origin VALUES (1, -649571662916077706, 296296817542833712, 3677066200968424026, '[{"title":"Story Time","time_zone":"Europe/London","description":"Tales for the under-fives.","extra":{"budget":"40"},"price":"free"},["Central Library","","","Leeds","","GB",null,null,""],["City Library","","","",""],["Family","Books"],[],[["2060-03-06T10:00:00",["2060-03-06","10:00:00","2060-03-06","10:45:00",false,false],false,"scheduled","","",null]],null,0]', false, 6, 1);
INSERT INTO public.events_origin VALUES (2, 2014268979504181100, 2405358817712509173, 6993818762172462386, '[{"title":"Chess Club","time_zone":"Europe/London","description":"Boards are provided.","extra":{"budget":"15"},"currency":"GBP","price":"paid","price_min":"2.00","price_max":"2.00"},["Central Library","","","Leeds","","GB",null,null,""],["City Library","","","",""],["Games"],[],[["2060-03-08T18:00:00",["2060-03-08","18:00:00","2060-03-08","20:00:00",false,false],false,"scheduled","","",null]],null,0]', false, 7, 1);
INSERT INTO public.events_origin VALUES (3, -7051202129513837055, -3537627466059781211, 6643705098733120654, '[{"title":"Poetry Evening","time_zone":"Europe/London","description":"Open microphone.","currency":"GBP","price":"paid","price_min":"5.00","price_max":"8.00"},["Reading Room","","","Leeds","","GB",null,null,""],["City Library","","","",""],["Books"],[],[["2060-03-12T19:30:00",["2060-03-12","19:30:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 8, 1);
INSERT INTO public.events_origin VALUES (4, 8150806168444344502, -5773520753516907191, 7650938971673218998, '[{"title":"Book Sale","time_zone":"Europe/London","price":"free"},["Central Library","","","Leeds","","GB",null,null,""],["City Library","","","",""],["Books"],[],[["2060-03-20T00:00:00",["2060-03-20",null,null,null,false,false],false,"scheduled","","",null]],null,0]', false, 9, 1);
INSERT INTO public.events_origin VALUES (5, NULL, 7082708261689366164, 1236807847413436749, '[{"title":"Jazz Night","time_zone":"Europe/Berlin","description":"Zwei Sets 🎷"},["Alte Mühle","","","Köln","","DE",null,null,""],null,["Jazz"],[],[["2060-03-25T20:00:00",["2060-03-25","20:00:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 10, 2);
INSERT INTO public.events_origin VALUES (6, NULL, -1340703551302041668, 8740938265492214573, '[{"title":"Tango Workshop","time_zone":"Europe/Berlin","description":"Shoes; not boots."},["Alte Mühle","","","Köln","","DE",null,null,""],null,["Dance"],[],[["2060-03-26T18:30:00",["2060-03-26","18:30:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 11, 2);
INSERT INTO public.events_origin VALUES (7, NULL, -2736628586994524126, 3904486402037401287, '[{"title":"Flea Market","time_zone":"Europe/Berlin"},["Alte Mühle","","","Köln","","DE",null,null,""],null,["Markets"],[],[["2060-03-27T00:00:00",["2060-03-27",null,null,null,false,false],false,"scheduled","","",null]],null,0]', false, 12, 2);
INSERT INTO public.events_origin VALUES (8, NULL, -3505116519230331095, 5630671533838255871, '[{"title":"Organ Recital","time_zone":"Europe/Berlin"},["Alte Mühle","","","Köln","","DE",null,null,""],null,["Music"],[],[["2060-03-28T17:00:00",["2060-03-28","17:00:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 13, 2);
INSERT INTO public.events_origin VALUES (9, 308804219082372903, -6562959698821272845, 7313321049027015537, '[{"title":"Choir Rehearsal","time_zone":"Europe/London"},["Minster Hall","","","York","","GB",null,null,""],null,[],[],[["2060-03-09T19:00:00",["2060-03-10","19:30:00","2060-03-10","21:30:00",false,false],false,"scheduled","","",null],["2060-03-16T19:00:00",["2060-03-16","19:00:00","2060-03-16","21:00:00",false,false],true,"scheduled","","",null]],["FREQ=WEEKLY;COUNT=6",["2060-03-02","19:00:00","2060-03-02","21:00:00",false,false]],0]', false, 14, 3);
INSERT INTO public.events_origin VALUES (10, -7209146151039756195, -7126878260341998758, 3133928087071314226, '[{"title":"Spring Concert","time_zone":"Europe/London","url":"https://choir.example/spring"},["Minster Hall","","","York","","GB",null,null,""],null,[],[],[["2060-04-17T19:30:00",["2060-04-17","19:30:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 15, 3);
INSERT INTO public.events_origin VALUES (11, NULL, 2917105728646578637, 3373098244256187700, '[{"title":"Singing Picnic","time_zone":"Europe/London"},["Museum Gardens","","","York","","GB",null,null,""],null,[],[],[["2060-06-05T00:00:00",["2060-06-05",null,"2060-06-06",null,false,false],false,"scheduled","","",null]],null,0]', false, 16, 3);
INSERT INTO public.events_origin VALUES (12, -649571662916077706, -2902375618282768972, 2846907616377389580, '[{"title":"Canal Walk","time_zone":"Europe/London"},["","","","York","","GB",null,null,""],["Ramblers","","","",""],[],[],[["2060-04-03T09:30:00",["2060-04-03","09:30:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 17, 4);
INSERT INTO public.events_origin VALUES (13, 2014268979504181100, -1551452679272535361, 4799266962802884910, '[{"title":"Bat Walk","time_zone":"Europe/London"},["","","","York","","GB",null,null,""],["Ramblers","","","",""],[],[],[["2060-04-10T21:00:00",["2060-04-10","21:00:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 18, 4);
INSERT INTO public.events_origin VALUES (14, -8128540174930812466, 3031734433502718804, 2324209086673009639, '[{"title":"Yoga","time_zone":"Europe/London"},["The Loft","","","Bristol","","GB",null,null,""],["The Studio","","","",""],[],[],[],["FREQ=WEEKLY;COUNT=4",["2060-03-01","08:00:00","2060-03-01","09:00:00",false,false]],0]', false, 19, 5);
INSERT INTO public.events_origin VALUES (15, -2459585232260429206, 4561578247012140225, 1262005540128310735, '[{"title":"Pilates","time_zone":"Europe/London"},["The Loft","","","Bristol","","GB",null,null,""],["The Studio","","","",""],[],[],[["2060-03-04T12:00:00",["2060-03-04","12:00:00",null,null,false,false],false,"scheduled","","",null]],null,0]', false, 20, 5);
INSERT INTO public.events_origin VALUES (16, 4170389227379176945, -661100129191798155, 5529483096784124570, '[{"title":"Barre","time_zone":"UTC"},["","","","","","",null,null,""],["The Studio","","","",""],[],[],[["2060-03-05T17:00:00",["2060-03-05","17:00:00",null,null,false,false],false,"scheduled","","",null]],null,0]', true, 21, 5);
INSERT INTO public.events_picture VALUES (1, 'pictures/5b6eeab7701e4f81b6b45924709451ed.webp', 'pictures/887a2a9ca5d848a890559acfa9ffbb93.webp', '', 'A orange poster', 0, 1);
INSERT INTO public.events_picture VALUES (2, '', '', 'https://example.org/mat.jpg', 'A mat', 1, 1);
INSERT INTO public.events_picture VALUES (3, 'pictures/30671fd517b04af1b646f00aab9af79b.webp', 'pictures/266c9eeb1ac7457ca604e3eeee2a15ad.webp', '', 'A purple poster', 0, 5);
INSERT INTO public.events_recurrence VALUES (1, '2060-03-03', '19:00:00', '2060-03-03', '20:30:00', false, false, 'FREQ=WEEKLY;COUNT=6', NULL, 1);
INSERT INTO public.events_recurrence VALUES (2, '2026-12-05', '08:00:00', NULL, NULL, false, false, 'FREQ=MONTHLY;BYDAY=1SA', '2029-01-04', 2);
INSERT INTO public.events_recurrence VALUES (3, '2060-03-02', '19:00:00', '2060-03-02', '21:00:00', false, false, 'FREQ=WEEKLY;COUNT=6', NULL, 14);
INSERT INTO public.events_recurrence VALUES (4, '2060-03-01', '08:00:00', '2060-03-01', '09:00:00', false, false, 'FREQ=WEEKLY;COUNT=4', NULL, 19);
INSERT INTO public.events_source VALUES (1, 'library.csv', 'table');
INSERT INTO public.events_source VALUES (2, 'hall.csv', 'table');
INSERT INTO public.events_source VALUES (3, 'choir.ics', 'calendar');
INSERT INTO public.events_source VALUES (4, 'walks.csv', 'table');
INSERT INTO public.events_source VALUES (5, 'Studio classes', 'feed');
INSERT INTO public.events_subscription VALUES (1, 'Studio classes', 'http://outside.invalid/studio.ics', 60, true, false, '2027-01-04 17:31:45.160638+00', '2027-01-04 16:31:45.174966+00', true, '0 added; 0 changed; 1 withdrawn; 2 unchanged.', '{"rows": 2, "counts": {"kept": 0, "added": 0, "changed": 0, "deleted": 0, "private": 0, "repeated": 0, "unchanged": 2, "withdrawn": 1}, "columns": [], "bad_rows": {"count": 0, "listed": []}, "examples": {"kept": [], "added": [], "changed": [], "deleted": [], "private": [], "repeated": [], "unchanged": [["Yoga", "Mon 1 Mar 2060, 08:00–09:00 Europe/London, and further dates", "The Loft, Bristol, GB", ""], ["Pilates", "Thu 4 Mar 2060, 12:00 Europe/London", "The Loft, Bristol, GB", ""]], "withdrawn": [["Barre", "", "", ""]]}, "warnings": {"count": 0, "listed": []}, "is_written": true, "day_first_question": ""}', 3, 5);
INSERT INTO public.events_tag VALUES (1, 'Wellbeing', '{calm,mindfulness}', false);
INSERT INTO public.events_tag VALUES (2, 'Family', '{}', false);
INSERT INTO public.events_tag VALUES (3, 'Books', '{}', false);
INSERT INTO public.events_tag VALUES (4, 'Games', '{}', false);
INSERT INTO public.events_tag VALUES (5, 'Jazz', '{}', false);
INSERT INTO public.events_tag VALUES (6, 'Dance', '{}', false);
INSERT INTO public.events_tag VALUES (7, 'Markets', '{}', false);
INSERT INTO public.events_tag VALUES (8, 'Music', '{}', false);
INSERT INTO public.events_venue VALUES (1, 'Leeds', '', 'GB', 'Town Hall', 'The Headrow', '', 53.8, -1.55, 'A ramp at the side.', '[]', false);
INSERT INTO public.events_venue VALUES (2, 'Leeds', '', 'GB', 'Park Pavilion', '', '', 53.8, -1.55, '', '[]', false);
INSERT INTO public.events_venue VALUES (3, 'Leeds', '', 'GB', 'Central Library', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.events_venue VALUES (4, 'Leeds', '', 'GB', 'Reading Room', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.events_venue VALUES (5, 'Köln', '', 'DE', 'Alte Mühle', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.events_venue VALUES (6, 'York', '', 'GB', 'Minster Hall', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.events_venue VALUES (7, 'York', '', 'GB', 'Museum Gardens', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.events_venue VALUES (8, 'Bristol', '', 'GB', 'The Loft', '', '', NULL, NULL, '', '[]', false);
INSERT INTO public.eventsite_apikey VALUES (1, 'public', 'c2cf52b10c20155f927cc0e9ddade504df95b55b7c43eddb4843dcb393fc3111', '3CLk', '{}', false, 600, false, '2027-01-04 16:31:45.264585+00');
INSERT INTO public.eventsite_apikey VALUES (2, 'office', 'fbdd1ea842b08a7517280182d546d25d3020f446eb88310864440cc60376d75d', 'nTTE', '{back-office}', false, 600, false, '2027-01-04 16:31:45.266425+00');
INSERT INTO public.eventsite_apikey VALUES (3, 'flows', '3c0678914e3c95577321d4345bd442267acb9e7ca6d3d48c86bf163a08d68f4d', 'tGd8', '{}', true, 600, false, '2027-01-04 16:31:45.26774+00');
INSERT INTO public.eventsite_apikey VALUES (4, 'old', 'a1b56530164bdb199cb5ec224120f9fa7f2ab8fa2c199b29347a5496d12e8e8a', 'ZN_s', '{}', false, 600, true, '2027-01-04 16:31:45.268589+00');
INSERT INTO public.eventsite_sitesettings VALUES (1, 'What''s On', 'branding/teal.png', '#aa3355', '', '', 'https://example.org');
SELECT pg_catalog.setval('public.auth_group_id_seq', 1, true);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 32, true);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 100, true);
SELECT pg_catalog.setval('public.auth_user_groups_id_seq', 2, true);
SELECT pg_catalog.setval('public.auth_user_id_seq', 3, true);
SELECT pg_catalog.setval('public.auth_user_user_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.chat_bookmark_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_connection_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_credential_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_flow_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_parameter_id_seq', 2, true);
SELECT pg_catalog.setval('public.chat_restapi_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_resttool_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_revision_id_seq', 1, false);
SELECT pg_catalog.setval('public.chat_storedagent_id_seq', 2, true);
SELECT pg_catalog.setval('public.chat_storedagent_rest_tools_id_seq', 1, true);
SELECT pg_catalog.setval('public.chat_turn_id_seq', 7, true);
SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 39, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 21, true);
SELECT pg_catalog.setval('public.events_change_id_seq', 57, true);
SELECT pg_catalog.setval('public.events_changelog_id_seq', 1, false);
SELECT pg_catalog.setval('public.events_event_id_seq', 21, true);
SELECT pg_catalog.setval('public.events_event_tags_id_seq', 11, true);
SELECT pg_catalog.setval('public.events_importjob_id_seq', 1, true);
SELECT pg_catalog.setval('public.events_occurrence_id_seq', 59, true);
SELECT pg_catalog.setval('public.events_organiser_coordinators_id_seq', 1, true);
SELECT pg_catalog.setval('public.events_organiser_id_seq', 3, true);
SELECT pg_catalog.setval('public.events_origin_id_seq', 16, true);
SELECT pg_catalog.setval('public.events_picture_id_seq', 3, true);
SELECT pg_catalog.setval('public.events_recurrence_id_seq', 4, true);
SELECT pg_catalog.setval('public.events_source_id_seq', 5, true);
SELECT pg_catalog.setval('public.events_subscription_id_seq', 1, true);
SELECT pg_catalog.setval('public.events_tag_id_seq', 8, true);
SELECT pg_catalog.setval('public.events_uploadpart_id_seq', 1, true);
SELECT pg_catalog.setval('public.events_venue_id_seq', 8, true);
SELECT pg_catalog.setval('public.eventsite_apikey_id_seq', 4, true);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_group_id_94350c0c_uniq UNIQUE (user_id, group_id);
ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_permission_id_14a6b632_uniq UNIQUE (user_id, permission_id);
ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_username_key UNIQUE (username);
ALTER TABLE ONLY public.chat_apidocument
    ADD CONSTRAINT chat_apidocument_pkey PRIMARY KEY (api_id);
ALTER TABLE ONLY public.chat_bookmark
    ADD CONSTRAINT chat_bookmark_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_connection
    ADD CONSTRAINT chat_connection_name_key UNIQUE (name);
ALTER TABLE ONLY public.chat_connection
    ADD CONSTRAINT chat_connection_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_conversation
    ADD CONSTRAINT chat_conversation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_conversation
    ADD CONSTRAINT chat_conversation_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.chat_credential
    ADD CONSTRAINT chat_credential_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_dailyusage
    ADD CONSTRAINT chat_dailyusage_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.chat_flow
    ADD CONSTRAINT chat_flow_name_key UNIQUE (name);
ALTER TABLE ONLY public.chat_flow
    ADD CONSTRAINT chat_flow_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_parameter
    ADD CONSTRAINT chat_parameter_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_restapi
    ADD CONSTRAINT chat_restapi_name_key UNIQUE (name);
ALTER TABLE ONLY public.chat_restapi
    ADD CONSTRAINT chat_restapi_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_resttool
    ADD CONSTRAINT chat_resttool_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_revision
    ADD CONSTRAINT chat_revision_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_storedagent
    ADD CONSTRAINT chat_storedagent_name_key UNIQUE (name);
ALTER TABLE ONLY public.chat_storedagent
    ADD CONSTRAINT chat_storedagent_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_storedagent_rest_tools
    ADD CONSTRAINT chat_storedagent_rest_to_storedagent_id_resttool__dd953978_uniq UNIQUE (storedagent_id, resttool_id);
ALTER TABLE ONLY public.chat_storedagent_rest_tools
    ADD CONSTRAINT chat_storedagent_rest_tools_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_turn
    ADD CONSTRAINT chat_turn_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.chat_worker
    ADD CONSTRAINT chat_worker_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.events_change
    ADD CONSTRAINT events_change_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_changelog
    ADD CONSTRAINT events_changelog_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_event
    ADD CONSTRAINT events_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_event_tags
    ADD CONSTRAINT events_event_tags_event_id_tag_id_b2716ce9_uniq UNIQUE (event_id, tag_id);
ALTER TABLE ONLY public.events_event_tags
    ADD CONSTRAINT events_event_tags_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_event
    ADD CONSTRAINT events_event_uid_key UNIQUE (uid);
ALTER TABLE ONLY public.events_importjob
    ADD CONSTRAINT events_importjob_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_occurrence
    ADD CONSTRAINT events_occurrence_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_organiser_coordinators
    ADD CONSTRAINT events_organiser_coordin_organiser_id_user_id_d95b24f1_uniq UNIQUE (organiser_id, user_id);
ALTER TABLE ONLY public.events_organiser_coordinators
    ADD CONSTRAINT events_organiser_coordinators_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_organiser
    ADD CONSTRAINT events_organiser_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_origin
    ADD CONSTRAINT events_origin_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_picture
    ADD CONSTRAINT events_picture_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_recurrence
    ADD CONSTRAINT events_recurrence_event_id_key UNIQUE (event_id);
ALTER TABLE ONLY public.events_recurrence
    ADD CONSTRAINT events_recurrence_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_source
    ADD CONSTRAINT events_source_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_subscription
    ADD CONSTRAINT events_subscription_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_subscription
    ADD CONSTRAINT events_subscription_source_id_key UNIQUE (source_id);
ALTER TABLE ONLY public.events_tag
    ADD CONSTRAINT events_tag_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_uploadpart
    ADD CONSTRAINT events_uploadpart_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_venue
    ADD CONSTRAINT events_venue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.eventsite_apikey
    ADD CONSTRAINT eventsite_apikey_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.eventsite_apikey
    ADD CONSTRAINT eventsite_apikey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.eventsite_sitesettings
    ADD CONSTRAINT eventsite_sitesettings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events_occurrence
    ADD CONSTRAINT occurrence_original_start_is_unique UNIQUE (event_id, original_date, original_time);
ALTER TABLE ONLY public.chat_parameter
    ADD CONSTRAINT parameter_once_a_tool UNIQUE (tool_id, place, name);
ALTER TABLE ONLY public.chat_resttool
    ADD CONSTRAINT rest_tool_name_once_an_api UNIQUE (api_id, name);
ALTER TABLE ONLY public.chat_turn
    ADD CONSTRAINT turn_number_is_unique UNIQUE (conversation_id, number);
CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);
CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);
CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);
CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);
CREATE INDEX auth_user_groups_group_id_97559544 ON public.auth_user_groups USING btree (group_id);
CREATE INDEX auth_user_groups_user_id_6a12ed8b ON public.auth_user_groups USING btree (user_id);
CREATE INDEX auth_user_user_permissions_permission_id_1fbb5f2c ON public.auth_user_user_permissions USING btree (permission_id);
CREATE INDEX auth_user_user_permissions_user_id_a95ead1b ON public.auth_user_user_permissions USING btree (user_id);
CREATE INDEX auth_user_username_6821ab7c_like ON public.auth_user USING btree (username varchar_pattern_ops);
CREATE INDEX chat_bookmark_conversation_id_a19e71b5 ON public.chat_bookmark USING btree (conversation_id);
CREATE INDEX chat_bookmark_digest_f80932c4 ON public.chat_bookmark USING btree (digest);
CREATE INDEX chat_bookmark_digest_f80932c4_like ON public.chat_bookmark USING btree (digest varchar_pattern_ops);
CREATE INDEX chat_connection_name_9f5dbe51_like ON public.chat_connection USING btree (name varchar_pattern_ops);
CREATE INDEX chat_conversation_active_at_9304c755 ON public.chat_conversation USING btree (active_at);
CREATE INDEX chat_conversation_token_hash_156a5552_like ON public.chat_conversation USING btree (token_hash varchar_pattern_ops);
CREATE INDEX chat_credential_api_id_a8e34cad ON public.chat_credential USING btree (api_id);
CREATE INDEX chat_flow_key_id_36cf2ece ON public.chat_flow USING btree (key_id);
CREATE INDEX chat_flow_name_9208b536_like ON public.chat_flow USING btree (name varchar_pattern_ops);
CREATE INDEX chat_parameter_tool_id_a720e280 ON public.chat_parameter USING btree (tool_id);
CREATE INDEX chat_restapi_name_ec813d30_like ON public.chat_restapi USING btree (name varchar_pattern_ops);
CREATE INDEX chat_resttool_api_id_be5060f8 ON public.chat_resttool USING btree (api_id);
CREATE INDEX chat_resttool_enrich_with_id_df6096d0 ON public.chat_resttool USING btree (enrich_with_id);
CREATE INDEX chat_storedagent_connection_id_f3b4a18c ON public.chat_storedagent USING btree (connection_id);
CREATE INDEX chat_storedagent_name_943d2e73_like ON public.chat_storedagent USING btree (name varchar_pattern_ops);
CREATE INDEX chat_storedagent_rest_tools_resttool_id_30b20045 ON public.chat_storedagent_rest_tools USING btree (resttool_id);
CREATE INDEX chat_storedagent_rest_tools_storedagent_id_cb3aa315 ON public.chat_storedagent_rest_tools USING btree (storedagent_id);
CREATE INDEX chat_turn_started_at_4ba966f5 ON public.chat_turn USING btree (started_at);
CREATE INDEX chat_worker_flow_id_6981a952 ON public.chat_worker USING btree (flow_id);
CREATE INDEX chat_worker_key_id_c195eeb5 ON public.chat_worker USING btree (key_id);
CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);
CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX events_change_transaction_bf85e5b4 ON public.events_change USING btree (transaction);
CREATE INDEX events_event_organiser_id_3bd40ec3 ON public.events_event USING btree (organiser_id);
CREATE INDEX events_event_tags_event_id_dbac01f5 ON public.events_event_tags USING btree (event_id);
CREATE INDEX events_event_tags_tag_id_e0e734aa ON public.events_event_tags USING btree (tag_id);
CREATE INDEX events_event_venue_id_ffde28fd ON public.events_event USING btree (venue_id);
CREATE INDEX events_importjob_organiser_id_e02d1006 ON public.events_importjob USING btree (organiser_id);
CREATE INDEX events_importjob_user_id_ab30292b ON public.events_importjob USING btree (user_id);
CREATE INDEX events_occurrence_venue_id_a5b40371 ON public.events_occurrence USING btree (venue_id);
CREATE INDEX events_organiser_coordinators_organiser_id_9e14b0fb ON public.events_organiser_coordinators USING btree (organiser_id);
CREATE INDEX events_organiser_coordinators_user_id_ebb3da06 ON public.events_organiser_coordinators USING btree (user_id);
CREATE INDEX events_origin_event_id_d6953485 ON public.events_origin USING btree (event_id);
CREATE INDEX events_origin_fingerprint_34117881 ON public.events_origin USING btree (fingerprint);
CREATE INDEX events_picture_event_id_4a235dff ON public.events_picture USING btree (event_id);
CREATE INDEX events_subscription_organiser_id_ebb50f96 ON public.events_subscription USING btree (organiser_id);
CREATE INDEX events_uploadpart_job_id_f494da08 ON public.events_uploadpart USING btree (job_id);
CREATE INDEX eventsite_apikey_hash_9641cb6d_like ON public.eventsite_apikey USING btree (hash varchar_pattern_ops);
CREATE INDEX occurrence_start_date ON public.events_occurrence USING btree (start_date);
CREATE UNIQUE INDEX organiser_name_is_unique ON public.events_organiser USING btree (lower((name)::text));
CREATE INDEX origin_key ON public.events_origin USING btree (key) WHERE (key IS NOT NULL);
CREATE UNIQUE INDEX tag_name_is_unique ON public.events_tag USING btree (lower((name)::text));
CREATE TRIGGER pgtrigger_log_delete_20845 AFTER DELETE ON public.events_organiser REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_20845();
COMMENT ON TRIGGER pgtrigger_log_delete_20845 ON public.events_organiser IS '8e85c09170e1a006ef3cf4a59b1da7ea33ff10e6';
CREATE TRIGGER pgtrigger_log_delete_35a4e AFTER DELETE ON public.events_occurrence REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_35a4e();
COMMENT ON TRIGGER pgtrigger_log_delete_35a4e ON public.events_occurrence IS '0a16d110d7362145228eb52a2f197ca3a54412c4';
CREATE TRIGGER pgtrigger_log_delete_639fe AFTER DELETE ON public.events_event REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_639fe();
COMMENT ON TRIGGER pgtrigger_log_delete_639fe ON public.events_event IS '7ad1786103269266f97a4ac770b1006d2971af80';
CREATE TRIGGER pgtrigger_log_delete_a33af AFTER DELETE ON public.events_venue REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_a33af();
COMMENT ON TRIGGER pgtrigger_log_delete_a33af ON public.events_venue IS '83abdaea6e7a47e0f271f4c791178f341c588409';
CREATE TRIGGER pgtrigger_log_delete_bd3d8 AFTER DELETE ON public.events_tag REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_bd3d8();
COMMENT ON TRIGGER pgtrigger_log_delete_bd3d8 ON public.events_tag IS '93f1e40a80fff8ba48dcdf387e0679072ae16596';
CREATE TRIGGER pgtrigger_log_delete_f42af AFTER DELETE ON public.events_event_tags REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_delete_f42af();
COMMENT ON TRIGGER pgtrigger_log_delete_f42af ON public.events_event_tags IS '3d4a04086e5cb745411957f0ff6608b921fdc7cb';
CREATE TRIGGER pgtrigger_log_insert_147db AFTER INSERT ON public.events_venue REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_147db();
COMMENT ON TRIGGER pgtrigger_log_insert_147db ON public.events_venue IS 'bc206f84e709641b0e81cff210efa78f154a0a44';
CREATE TRIGGER pgtrigger_log_insert_2ae35 AFTER INSERT ON public.events_organiser REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_2ae35();
COMMENT ON TRIGGER pgtrigger_log_insert_2ae35 ON public.events_organiser IS 'f67f8921d3479e07e8739ddd071c9a976adadd62';
CREATE TRIGGER pgtrigger_log_insert_68e91 AFTER INSERT ON public.events_event REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_68e91();
COMMENT ON TRIGGER pgtrigger_log_insert_68e91 ON public.events_event IS 'e24b0b43120df4e334beafe99bbf406398f7d476';
CREATE TRIGGER pgtrigger_log_insert_71648 AFTER INSERT ON public.events_event_tags REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_71648();
COMMENT ON TRIGGER pgtrigger_log_insert_71648 ON public.events_event_tags IS 'da171c745d39d43d661fd722dd31643f0a632c24';
CREATE TRIGGER pgtrigger_log_insert_b6b06 AFTER INSERT ON public.events_occurrence REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_b6b06();
COMMENT ON TRIGGER pgtrigger_log_insert_b6b06 ON public.events_occurrence IS '9cd72a1206f5bb2b59bc297c36c8c914403b93a4';
CREATE TRIGGER pgtrigger_log_insert_c6f90 AFTER INSERT ON public.events_tag REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_insert_c6f90();
COMMENT ON TRIGGER pgtrigger_log_insert_c6f90 ON public.events_tag IS '0911fda1913f74b21e8c851e99c4342f3ef8e63a';
CREATE TRIGGER pgtrigger_log_truncate_0613d BEFORE TRUNCATE ON public.events_tag FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_0613d();
COMMENT ON TRIGGER pgtrigger_log_truncate_0613d ON public.events_tag IS '3d678639f692245eb042354f8489c80b72006e0b';
CREATE TRIGGER pgtrigger_log_truncate_4fdcf BEFORE TRUNCATE ON public.events_event FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_4fdcf();
COMMENT ON TRIGGER pgtrigger_log_truncate_4fdcf ON public.events_event IS 'e3c315f79524945835c0b7367667659a65134ed8';
CREATE TRIGGER pgtrigger_log_truncate_57ddc BEFORE TRUNCATE ON public.events_occurrence FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_57ddc();
COMMENT ON TRIGGER pgtrigger_log_truncate_57ddc ON public.events_occurrence IS '0bef496016086501a8b077a498d362a26c360afe';
CREATE TRIGGER pgtrigger_log_truncate_654a8 BEFORE TRUNCATE ON public.events_organiser FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_654a8();
COMMENT ON TRIGGER pgtrigger_log_truncate_654a8 ON public.events_organiser IS '7d065bf79d7badc7ee7ff623beb023c5e8009c83';
CREATE TRIGGER pgtrigger_log_truncate_698de BEFORE TRUNCATE ON public.events_event_tags FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_698de();
COMMENT ON TRIGGER pgtrigger_log_truncate_698de ON public.events_event_tags IS '000e15269edcd60a16cdc64216f0879c6fe5eccd';
CREATE TRIGGER pgtrigger_log_truncate_81f97 BEFORE TRUNCATE ON public.events_change FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_81f97();
COMMENT ON TRIGGER pgtrigger_log_truncate_81f97 ON public.events_change IS '56f69112688fe32f20dd3d8d47ee49e11994657e';
CREATE TRIGGER pgtrigger_log_truncate_f953d BEFORE TRUNCATE ON public.events_venue FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_truncate_f953d();
COMMENT ON TRIGGER pgtrigger_log_truncate_f953d ON public.events_venue IS 'de543135285a8b7e1ca947570ec348bd33f478ae';
CREATE TRIGGER pgtrigger_log_update_11461 AFTER UPDATE ON public.events_occurrence REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_11461();
COMMENT ON TRIGGER pgtrigger_log_update_11461 ON public.events_occurrence IS '593d905c7d62946667bca3ee645fb90542d1e301';
CREATE TRIGGER pgtrigger_log_update_5aa72 AFTER UPDATE ON public.events_event REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_5aa72();
COMMENT ON TRIGGER pgtrigger_log_update_5aa72 ON public.events_event IS '11a99153258cdb2bb1af0ed1b12bc8678716db3f';
CREATE TRIGGER pgtrigger_log_update_984dc AFTER UPDATE ON public.events_organiser REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_984dc();
COMMENT ON TRIGGER pgtrigger_log_update_984dc ON public.events_organiser IS 'e825afc2947af1612dca1d7cb962b2521790343e';
CREATE TRIGGER pgtrigger_log_update_c5238 AFTER UPDATE ON public.events_tag REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_c5238();
COMMENT ON TRIGGER pgtrigger_log_update_c5238 ON public.events_tag IS '5703a1904a3d3800120c2abc33ce38b92769e2c3';
CREATE TRIGGER pgtrigger_log_update_c7524 AFTER UPDATE ON public.events_event_tags REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_c7524();
COMMENT ON TRIGGER pgtrigger_log_update_c7524 ON public.events_event_tags IS '1c4fe7578dccd1fd4b142aa2dd4933d65a1129a4';
CREATE TRIGGER pgtrigger_log_update_d23e3 AFTER UPDATE ON public.events_venue REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_log_update_d23e3();
COMMENT ON TRIGGER pgtrigger_log_update_d23e3 ON public.events_venue IS '35a4177af114b6a7f877812fbed924fce172f6d2';
CREATE TRIGGER pgtrigger_renew_revision_2b554 BEFORE INSERT OR DELETE OR UPDATE ON public.chat_parameter FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_2b554();
COMMENT ON TRIGGER pgtrigger_renew_revision_2b554 ON public.chat_parameter IS '389133aaf74c6b4ec71a6c4a4bf246f68b8118fb';
CREATE TRIGGER pgtrigger_renew_revision_35a60 BEFORE INSERT OR DELETE OR UPDATE ON public.chat_storedagent FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_35a60();
COMMENT ON TRIGGER pgtrigger_renew_revision_35a60 ON public.chat_storedagent IS '8b58381e1f5750f09f2099427afaba912339266c';
CREATE TRIGGER pgtrigger_renew_revision_47fd4 BEFORE INSERT OR DELETE OR UPDATE ON public.chat_resttool FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_47fd4();
COMMENT ON TRIGGER pgtrigger_renew_revision_47fd4 ON public.chat_resttool IS 'c41f001d1048f1bf17812980427d9bca1b532068';
CREATE TRIGGER pgtrigger_renew_revision_7de0b BEFORE INSERT OR DELETE OR UPDATE ON public.chat_restapi FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_7de0b();
COMMENT ON TRIGGER pgtrigger_renew_revision_7de0b ON public.chat_restapi IS '09ff7eebcedf430995f09c4629ab3cb58202e509';
CREATE TRIGGER pgtrigger_renew_revision_9bc5b BEFORE INSERT OR DELETE OR UPDATE ON public.chat_storedagent_rest_tools FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_9bc5b();
COMMENT ON TRIGGER pgtrigger_renew_revision_9bc5b ON public.chat_storedagent_rest_tools IS '17f8eb457df6de65f4bd5ec9bac8472cc88b13e3';
CREATE TRIGGER pgtrigger_renew_revision_b0c13 BEFORE INSERT OR DELETE OR UPDATE ON public.chat_connection FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_b0c13();
COMMENT ON TRIGGER pgtrigger_renew_revision_b0c13 ON public.chat_connection IS '75211b36adc242b1031a6e7b8e426f394528f50e';
CREATE TRIGGER pgtrigger_renew_revision_e66d2 BEFORE INSERT OR DELETE OR UPDATE ON public.chat_credential FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_renew_revision_e66d2();
COMMENT ON TRIGGER pgtrigger_renew_revision_e66d2 ON public.chat_credential IS 'd2f919515aaecef9c96ff354ef41c4b3b1173147';
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_group_id_97559544_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_6a12ed8b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permi_permission_id_1fbb5f2c_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_a95ead1b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_apidocument
    ADD CONSTRAINT chat_apidocument_api_id_bac2e0a9_fk_chat_restapi_id FOREIGN KEY (api_id) REFERENCES public.chat_restapi(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_bookmark
    ADD CONSTRAINT chat_bookmark_conversation_id_a19e71b5_fk_chat_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.chat_conversation(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_credential
    ADD CONSTRAINT chat_credential_api_id_a8e34cad_fk_chat_restapi_id FOREIGN KEY (api_id) REFERENCES public.chat_restapi(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_flow
    ADD CONSTRAINT chat_flow_key_id_36cf2ece_fk_eventsite_apikey_id FOREIGN KEY (key_id) REFERENCES public.eventsite_apikey(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_parameter
    ADD CONSTRAINT chat_parameter_tool_id_a720e280_fk_chat_resttool_id FOREIGN KEY (tool_id) REFERENCES public.chat_resttool(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_resttool
    ADD CONSTRAINT chat_resttool_api_id_be5060f8_fk_chat_restapi_id FOREIGN KEY (api_id) REFERENCES public.chat_restapi(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_resttool
    ADD CONSTRAINT chat_resttool_enrich_with_id_df6096d0_fk_chat_resttool_id FOREIGN KEY (enrich_with_id) REFERENCES public.chat_resttool(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_storedagent
    ADD CONSTRAINT chat_storedagent_connection_id_f3b4a18c_fk_chat_connection_id FOREIGN KEY (connection_id) REFERENCES public.chat_connection(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_storedagent_rest_tools
    ADD CONSTRAINT chat_storedagent_res_resttool_id_30b20045_fk_chat_rest FOREIGN KEY (resttool_id) REFERENCES public.chat_resttool(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_storedagent_rest_tools
    ADD CONSTRAINT chat_storedagent_res_storedagent_id_cb3aa315_fk_chat_stor FOREIGN KEY (storedagent_id) REFERENCES public.chat_storedagent(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_turn
    ADD CONSTRAINT chat_turn_conversation_id_e306b789_fk_chat_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.chat_conversation(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.chat_worker
    ADD CONSTRAINT chat_worker_flow_id_6981a952_fk_chat_flow_id FOREIGN KEY (flow_id) REFERENCES public.chat_flow(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_event
    ADD CONSTRAINT events_event_organiser_id_3bd40ec3_fk_events_organiser_id FOREIGN KEY (organiser_id) REFERENCES public.events_organiser(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_event_tags
    ADD CONSTRAINT events_event_tags_event_id_dbac01f5_fk_events_event_id FOREIGN KEY (event_id) REFERENCES public.events_event(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_event_tags
    ADD CONSTRAINT events_event_tags_tag_id_e0e734aa_fk_events_tag_id FOREIGN KEY (tag_id) REFERENCES public.events_tag(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_event
    ADD CONSTRAINT events_event_venue_id_ffde28fd_fk_events_venue_id FOREIGN KEY (venue_id) REFERENCES public.events_venue(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_importjob
    ADD CONSTRAINT events_importjob_organiser_id_e02d1006_fk_events_organiser_id FOREIGN KEY (organiser_id) REFERENCES public.events_organiser(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_importjob
    ADD CONSTRAINT events_importjob_user_id_ab30292b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_occurrence
    ADD CONSTRAINT events_occurrence_event_id_f506980f_fk_events_event_id FOREIGN KEY (event_id) REFERENCES public.events_event(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_occurrence
    ADD CONSTRAINT events_occurrence_venue_id_a5b40371_fk_events_venue_id FOREIGN KEY (venue_id) REFERENCES public.events_venue(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_organiser_coordinators
    ADD CONSTRAINT events_organiser_coo_organiser_id_9e14b0fb_fk_events_or FOREIGN KEY (organiser_id) REFERENCES public.events_organiser(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_organiser_coordinators
    ADD CONSTRAINT events_organiser_coordinators_user_id_ebb3da06_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_picture
    ADD CONSTRAINT events_picture_event_id_4a235dff_fk_events_event_id FOREIGN KEY (event_id) REFERENCES public.events_event(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_recurrence
    ADD CONSTRAINT events_recurrence_event_id_051283f2_fk_events_event_id FOREIGN KEY (event_id) REFERENCES public.events_event(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_subscription
    ADD CONSTRAINT events_subscription_organiser_id_ebb50f96_fk_events_or FOREIGN KEY (organiser_id) REFERENCES public.events_organiser(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_subscription
    ADD CONSTRAINT events_subscription_source_id_8ae35aba_fk_events_source_id FOREIGN KEY (source_id) REFERENCES public.events_source(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.events_uploadpart
    ADD CONSTRAINT events_uploadpart_job_id_f494da08_fk_events_importjob_id FOREIGN KEY (job_id) REFERENCES public.events_importjob(id) DEFERRABLE INITIALLY DEFERRED;
