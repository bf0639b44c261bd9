# POSTGRES_PASSWORD=… docker compose up
services:
  ogive:
    build: .
    restart: unless-stopped
    environment:
      OGIVE_DATABASE_URL: postgres://ogive@postgres/ogive?sslmode=disable
      # Apart from the URL, so that the password may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    ports:
      # Set OGIVE_PUBLISH=0.0.0.0:8080 to open it to the classroom.
      - ${OGIVE_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      # The nightly backups.
      - data:/data
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ogive
      # There is no default: PostgreSQL refuses to start until one is chosen.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ogive]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
