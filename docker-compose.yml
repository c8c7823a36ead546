# deploy/secrets.sh .env && docker compose up --detach --build --wait
# Your own LEADLINE_* settings go into leadline.env. See docs/compose.md.
name: leadline

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-timing: &timing
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 120s

x-environment: &environment
  LEADLINE_DATABASE_URL: ${LL_DATABASE_URL:?run deploy/secrets.sh .env}
  LEADLINE_NATS_URL: nats://leadline:${LL_NATS_PASSWORD:?run deploy/secrets.sh .env}@nats:4222
  LEADLINE_REDIS_URL: redis://:${LL_VALKEY_PASSWORD:?run deploy/secrets.sh .env}@valkey:6379/0
  LEADLINE_SECRET_KEY: ${LL_SECRET_KEY:?run deploy/secrets.sh .env}

x-servers: &servers
  migrate: {condition: service_completed_successfully}
  nats: {condition: service_healthy}
  valkey: {condition: service_healthy}

x-service: &service
  <<: *confined
  init: true
  pull_policy: never
  env_file: [{path: leadline.env, required: false}]
  environment: *environment
  depends_on: *servers
  networks: [default, servers]
  # On disk, since a load of files may be gigabytes.
  volumes: [/tmp]
  stop_grace_period: 40s
  healthcheck:
    <<: *timing
    # Python would take longer to start than the check takes.
    test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/9090 && printf "GET /readyz HTTP/1.0\r\n\r\n" >&3 && head -1 <&3 | grep -q " 200 "']

services:
  analyst:
    <<: *service
    image: leadline-analyst
    build: {args: {SERVICE: analyst}}
    command: [serve, analyst, --host, 0.0.0.0]

  events:
    <<: *service
    image: leadline-events
    build: {args: {SERVICE: events}}
    command: [serve, events, --host, 0.0.0.0]

  gateway:
    <<: *service
    image: leadline-gateway
    build: {args: {SERVICE: gateway}}
    command: [serve, gateway, --host, 0.0.0.0, --port, "8420"]
    ports: ["${LL_ADDRESS:-127.0.0.1}:${LL_PORT:-8420}:8420"]

  identity:
    <<: *service
    image: leadline-identity
    build: {args: {SERVICE: identity}}
    command: [serve, identity, --host, 0.0.0.0]
    environment:
      <<: *environment
      LEADLINE_ADMIN_KEY: ${LL_ADMIN_KEY:?run deploy/secrets.sh .env}

  knowledge:
    <<: *service
    image: leadline-knowledge
    build: {args: {SERVICE: knowledge}}
    command: [serve, knowledge, --host, 0.0.0.0]
    environment:
      <<: *environment
      LEADLINE_CHROMA_URL: http://chroma:8000
    depends_on:
      <<: *servers
      chroma: {condition: service_healthy}
    networks: [default, servers, vectors]
    volumes: [/tmp, "models:/home/leadline"]

  mcp-gateway:
    <<: *service
    image: leadline-mcp-gateway
    build: {args: {SERVICE: mcp-gateway}}
    command: [serve, mcp-gateway, --host, 0.0.0.0, --port, "8421"]
    ports: ["${LL_ADDRESS:-127.0.0.1}:${LL_MCP_PORT:-8421}:8421"]

  notifier:
    <<: *service
    image: leadline-notifier
    build: {args: {SERVICE: notifier}}
    command: [serve, notifier, --host, 0.0.0.0]

  query:
    <<: *service
    image: leadline-query
    build: {args: {SERVICE: query}}
    command: [serve, query, --host, 0.0.0.0]

  report:
    <<: *service
    image: leadline-report
    build: {args: {SERVICE: report}}
    command: [serve, report, --host, 0.0.0.0]

  supervisor:
    <<: *service
    image: leadline-supervisor
    build: {args: {SERVICE: supervisor}}
    command: [serve, supervisor, --host, 0.0.0.0]

  watcher:
    <<: *service
    image: leadline-watcher
    build: {args: {SERVICE: watcher}}
    command: [serve, watcher, --host, 0.0.0.0]

  workspace:
    <<: *service
    image: leadline-workspace
    build: {args: {SERVICE: workspace}}
    command: [serve, workspace, --host, 0.0.0.0]

  migrate:
    <<: *confined
    restart: "no"
    image: leadline-cli
    pull_policy: never
    build: {args: {SERVICE: cli}}
    command: [migrate]
    environment:
      LEADLINE_DATABASE_URL: ${LL_DATABASE_URL}
    depends_on:
      postgres: {condition: service_healthy}
    networks: [default, servers]

  # docker compose run --rm cli login
  cli:
    <<: *confined
    restart: "no"
    profiles: [cli]
    image: leadline-cli
    pull_policy: never
    environment:
      LEADLINE_URL: http://gateway:8420
      LEADLINE_TOKEN: ${LL_ADMIN_KEY}
    volumes: [/tmp]

  postgres:
    <<: *confined
    image: postgres:18-trixie
    user: postgres
    command: [postgres, -p, "5432", -c, max_connections=300, -c, shared_buffers=256MB, -c, work_mem=32MB,
              -c, max_wal_size=2GB, -c, jit=off, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: leadline
      POSTGRES_PASSWORD: ${LL_POSTGRES_PASSWORD:?run deploy/secrets.sh .env}
      POSTGRES_INITDB_ARGS: --auth=scram-sha-256 --encoding=UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8
    networks: [servers]
    volumes:
      - postgres:/var/lib/postgresql
      - ./deploy/servers/postgres.sql:/docker-entrypoint-initdb.d/postgres.sql:ro
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    shm_size: 512m
    stop_grace_period: 60s
    healthcheck:
      <<: *timing
      # Over TCP, which the server that sets up a new database does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, leadline]

  nats:
    <<: *confined
    image: nats:2.12-alpine
    command: [nats-server, --config, /etc/leadline/nats.conf, --store_dir, /data, --addr, 0.0.0.0, --port, "4222", --http_port, "8222"]
    env_file: [{path: nats-logins.env, required: false}]
    environment:
      NATS_PASSWORD: ${LL_NATS_PASSWORD}
    networks: [servers]
    volumes:
      - nats:/data
      - ./deploy/servers:/etc/leadline:ro
    healthcheck:
      <<: *timing
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  # It holds only what can be rebuilt, so it keeps nothing on disk.
  valkey:
    <<: *confined
    image: valkey/valkey:9.1-alpine
    user: valkey
    command: [sh, -c, 'exec valkey-server --bind 0.0.0.0 --port 6379 --requirepass "$$REDISCLI_AUTH" --save "" --maxmemory 256mb --maxmemory-policy volatile-lru']
    environment:
      REDISCLI_AUTH: ${LL_VALKEY_PASSWORD}
    networks: [servers]
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, valkey-cli -p 6379 ping | grep -q PONG]

  # The server comes with the knowledge service's client, so their versions match. It has no login, so only that service can reach it.
  chroma:
    <<: *confined
    init: true
    image: leadline-chroma
    pull_policy: never
    build: {args: {SERVICE: knowledge}}
    entrypoint: [chroma]
    command: [run, --path, /home/leadline/chroma, --host, 0.0.0.0, --port, "8000"]
    environment: {RUST_LOG: warn}
    networks: [vectors]
    volumes: [/tmp, "chroma:/home/leadline"]
    healthcheck:
      <<: *timing
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8000"]

  jaeger:
    <<: *confined
    profiles: [tracing]
    image: jaegertracing/jaeger:2.19.0
    ports: ["127.0.0.1:16686:16686"]

networks:
  servers: {internal: true}
  vectors: {internal: true}

volumes:
  postgres:
  nats:
  chroma:
  models:
