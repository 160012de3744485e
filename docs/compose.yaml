# From the checkout: DISCORD_TOKEN=your-token docker compose -f docs/compose.yaml up -d --build
name: hexumpire
services:
  bot:
    build: ..
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN}
    volumes:
      - data:/data
    logging:
      options: {max-size: 10m, max-file: "3"}
volumes:
  data:
