# POSTGRES_PASSWORD=<letters and digits> docker compose up --build
services:
  cairn:
    build: .
    restart: unless-stopped
    stop_grace_period: 60s
    ports:
      - 127.0.0.1:3000:3000
    environment:
      DATABASE_URL: postgres://cairn:${POSTGRES_PASSWORD:?choose a password}@postgres/cairn
      CAIRN_PUBLIC_URL: ${CAIRN_PUBLIC_URL:-}
      CAIRN_EMBEDDINGS: ${CAIRN_EMBEDDINGS:-}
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
