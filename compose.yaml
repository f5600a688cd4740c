# POSTGRES_PASSWORD=<letters and digits> docker compose up --build
services:
  cairn:
    build: .
    restart: unless-stopped
    stop_grace_period: 60s
    ports:
      - ${CAIRN_HOST:-127.0.0.1}:${PORT:-3000}:${PORT:-3000}
    environment:
      DATABASE_URL: postgres://cairn:${POSTGRES_PASSWORD:?choose a password}@postgres/cairn
      PORT: ${PORT:-3000}
      CAIRN_HOST: 0.0.0.0
      CAIRN_DATA_DIR: /data
      # Each of these is passed on from your shell or .env, and stays unset otherwise. See docs/settings.md.
      CAIRN_POOL_SIZE:
      CAIRN_JOBS:
      CAIRN_SHUTDOWN_SECONDS:
      CAIRN_LOG_LEVEL:
      CAIRN_METRICS_TOKEN:
      CAIRN_URL:
      CAIRN_API_KEY:
      CAIRN_INIT_EMAIL:
      CAIRN_INIT_PASSWORD:
      CAIRN_INIT_KEY:
      CAIRN_PUBLIC_URL:
      CAIRN_ALLOWED_HOSTS:
      CAIRN_TRUSTED_PROXIES:
      CAIRN_SESSION_SECRET:
      CAIRN_KEY_RATE_LIMIT:
      CAIRN_OIDC_ISSUER:
      CAIRN_OIDC_CLIENT_ID:
      CAIRN_OIDC_CLIENT_SECRET:
      CAIRN_OIDC_NAME:
      CAIRN_OIDC_TRUST_EMAIL:
      CAIRN_GITHUB_CLIENT_ID:
      CAIRN_GITHUB_CLIENT_SECRET:
      CAIRN_MAX_KEY_CHARS:
      CAIRN_MAX_VALUE_BYTES:
      CAIRN_MAX_NESTING:
      CAIRN_MAX_REQUEST_BYTES:
      CAIRN_MAX_QUERY_BYTES:
      CAIRN_MAX_TASKS_PER_GRAPH:
      CAIRN_MAX_IMPORT_BYTES:
      CAIRN_MAX_IMPORT_RECORDS:
      CAIRN_EMBEDDINGS:
      CAIRN_EMBEDDINGS_MODEL:
      CAIRN_EMBEDDINGS_QUERY_PREFIX:
      CAIRN_EMBEDDINGS_TEXT_PREFIX:
      CAIRN_EMBEDDINGS_MIN_SIMILARITY:
      CAIRN_EMBEDDINGS_BATCH_SIZE:
      CAIRN_EMBEDDINGS_TIMEOUT_MS:
      CAIRN_RERANK:
      CAIRN_RERANK_MODEL:
      CAIRN_RERANK_TIMEOUT_MS:
      CAIRN_LLM:
      CAIRN_LLM_MODEL:
      CAIRN_LLM_TIMEOUT_MS:
      CAIRN_LLM_MAX_INPUT_CHARS:
      CAIRN_LLM_EXTRACT_RUNS:
      CAIRN_EMBEDDINGS_API_KEY:
      CAIRN_RERANK_API_KEY:
      CAIRN_LLM_API_KEY:
      CAIRN_MODELS_DIR:
      CAIRN_MODEL_THREADS:
      HF_ENDPOINT:
      HF_TOKEN:
    volumes:
      - cairn:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: cairn
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cairn]
      interval: 2s
      retries: 30

volumes:
  cairn:
  postgres:
