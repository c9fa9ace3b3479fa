FROM python:3.12-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-color-emoji fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY bot /source/bot
COPY rules /source/rules
COPY storage /source/storage
# The extra reads an iPhone's photos. It is under the GPL, which binds whoever passes this image on.
RUN pip install --no-cache-dir -c /source/constraints.txt '/source[heic]' \
    && useradd --create-home --home-dir /data warclerk

USER warclerk
WORKDIR /data
VOLUME /data
ENTRYPOINT ["warclerk"]
# Docker restarts a container within a minute, however often it has failed.
CMD ["--supervised"]
