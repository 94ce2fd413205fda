# Put RATHER_TOKEN=... in the project's .env, then: docker compose -f deploy/compose.yaml up -d
name: rather

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      RATHER_DATABASE: /data/rather.db # Whatever .env says: only this folder is kept.
      SQLITE_TMPDIR: /data # Its temporary files are as large as the database, and /tmp is memory.
    volumes:
      - data:/data
    # For webhook mode, behind a reverse proxy on the same machine:
    # ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # Rotates, unlike the default.

volumes:
  data:
