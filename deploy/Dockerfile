# Build from the root of a clone: docker build -f deploy/Dockerfile -t losttrail .
# The full image has git, from which the version is taken.
FROM python:3.11 AS build
COPY . /source
RUN python -m venv /opt/losttrail && /opt/losttrail/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/losttrail /opt/losttrail
RUN useradd --uid 10000 --home-dir /game --no-create-home losttrail \
    && install -d -o losttrail -g losttrail -m 700 /game
ENV PATH=/opt/losttrail/bin:$PATH LOSTTRAIL_HOST=0.0.0.0 LOSTTRAIL_WORLD=/game/world
USER losttrail
WORKDIR /game
VOLUME /game
EXPOSE 4000 4080 4443
HEALTHCHECK --start-period=2m --timeout=10s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:4080/health')"]
CMD ["sh", "-c", "[ -e \"$LOSTTRAIL_WORLD\" ] || losttrail new \"$LOSTTRAIL_WORLD\" && exec losttrail serve"]
