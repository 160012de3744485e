# From the checkout: DISCORD_TOKEN=your-token docker compose -f docs/compose.yaml up -d --build
# The invite link is in: docker compose -p hexumpire logs
name: hexumpire
services:
  bot:
    build: ..
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN}
      # Each is passed on if it is set. HEXUMPIRE_DB is not, since the database belongs in the volume.
      HEXUMPIRE_BACKUPS:
      HEXUMPIRE_MAX_GAMES:
      HEXUMPIRE_MAX_REQUESTS:
      HEXUMPIRE_RELAYS:
      HEXUMPIRE_SHARDS:
      HEXUMPIRE_DEBUG:
    volumes:
      - data:/data
    logging:
      options: {max-size: 10m, max-file: "3"}
volumes:
  data:
