# In this folder: docker compose up -d
# Then, for example: docker compose exec server /tankarena-server admin status
name: tankarena

services:
  server:
    image: tankarena-server
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    ports:
      - "7777:7777"
    environment:
      # Any option goes here as TANKARENA_ and its name.
      TANKARENA_PASSWORD: ${TANKARENA_PASSWORD:-}
      TANKARENA_ADMIN_LISTEN: 127.0.0.1:7778
    volumes:
      - data:/data
    restart: unless-stopped
    # Longer than the server's drain-timeout.
    stop_grace_period: 150s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
