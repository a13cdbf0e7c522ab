# The set-up of ../deploy, in containers. Its settings are in .env, beside this file: see docs/manual/install.md.
name: dengji

x-dengji: &dengji
  build:
    context: ../..
    dockerfile: docs/container/Dockerfile
  env_file: .env
  environment:
    DENGJI_URL: ${DENGJI_URL:?put the public address into .env}
    DATABASE_URL: postgres://dengji:${POSTGRES_PASSWORD:?put a password of letters and digits into .env}@database/dengji
    CELERY_BROKER_URL: redis://broker:6379/0
    DENGJI_PROXIES: 172.30.8.0/24
  volumes:
    - home:/var/lib/dengji
  depends_on:
    migrate:
      condition: service_completed_successfully
    broker:
      condition: service_started
  restart: unless-stopped

services:
  migrate:
    <<: *dengji
    command: dengji migrate
    depends_on:
      database:
        condition: service_healthy
    restart: "no"

  web:
    <<: *dengji

  worker:
    <<: *dengji
    command: celery --quiet --app federation.celery worker --concurrency 2 --max-memory-per-child 400000
    stop_grace_period: 2m

  beat:
    <<: *dengji
    command: celery --quiet --app federation.celery beat

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: dengji
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding UTF8 --locale C.UTF-8
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the image is still making the database.
      test: pg_isready --host 127.0.0.1 --username dengji
      interval: 5s
      retries: 30
    restart: unless-stopped

  broker:
    image: redis:7
    restart: unless-stopped

  proxy:
    image: nginx:stable
    command:
      - sh
      - -c
      - sed s/127.0.0.1:8000/web:8000/ /etc/dengji.conf > /etc/nginx/conf.d/default.conf && exec nginx -g 'daemon off;'
    ports:
      - 80:80
      - 443:443
    volumes:
      - ../deploy/nginx.conf:/etc/dengji.conf:ro
      - /etc/ssl/dengji:/etc/ssl/dengji:ro
    depends_on:
      web:
        condition: service_started
        restart: true # nginx looks the name up only when it starts
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.8.0/24

volumes:
  home:
  database:
