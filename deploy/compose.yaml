# A public game, with Caddy in front of the page to get and renew its certificate:
#   echo DOMAIN=mud.example.org > deploy/.env
#   docker compose -f deploy/compose.yaml up -d --build
name: losttrail
services:
  game:
    build: {context: .., dockerfile: deploy/Dockerfile}
    restart: unless-stopped
    stop_grace_period: 90s
    environment:
      LOSTTRAIL_WEB_ORIGINS: https://${DOMAIN:?set DOMAIN to the game's host name}
      LOSTTRAIL_WEB_PROXIES: 172.30.40.2
      LOSTTRAIL_METRICS_TOKEN: ${METRICS_TOKEN:-}
    ports: ["4000:4000"]  # Plain telnet. Without this line, players come only by HTTPS.
    volumes: [game:/game]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    ulimits: {nofile: 32768}
  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to game:4080
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    networks:
      default: {ipv4_address: 172.30.40.2}
networks:
  default:
    ipam:
      config: [{subnet: 172.30.40.0/24, ip_range: 172.30.40.128/25}]
volumes:
  game:
  certificates:
