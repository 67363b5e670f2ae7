# The whole site on one machine. docs/deploying.md says what goes in .env and tls/ beside this file.
name: advsearch

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    ADVSEARCH_ALLOWED_HOSTS: ${SITE_NAME:?set it in deploy/.env}
    ADVSEARCH_BEHIND_TLS_PROXY: "1"
    ADVSEARCH_SECRET_KEY: ${SECRET_KEY:?set it in deploy/.env}
    ADVSEARCH_FROM_EMAIL: ${FROM_EMAIL:-advsearch@localhost}
    DATABASE_URL: postgres://advsearch:${DATABASE_PASSWORD:?set it in deploy/.env}@postgres/advsearch
    EMAIL_URL: ${EMAIL_URL:-}
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: advsearch
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP: while it sets itself up, it answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  web:
    <<: *site
    deploy:
      replicas: 2
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 60s

  worker:
    <<: *site
    command: [worker]
    deploy:
      replicas: 2

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs:
      - source: servers
        target: /etc/nginx/conf.d/advsearch-servers.conf
    volumes:
      - ./nginx/advsearch.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/ssl/advsearch:ro
    depends_on:
      web:
        condition: service_healthy
        restart: true # nginx looks up the servers' addresses only when it starts.

configs:
  servers:
    content: |
      upstream advsearch { server web:8000; }

volumes:
  data:
  postgres:
