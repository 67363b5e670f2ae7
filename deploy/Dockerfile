# From the top of a checkout: docker build --file deploy/Dockerfile --tag advsearch .

FROM python:3.11-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/advsearch \
    && /opt/advsearch/bin/pip install --no-cache-dir --constraint requirements.txt '.[scale]'

FROM python:3.11-slim-bookworm
RUN useradd --system --user-group advsearch \
    && install --directory --owner advsearch --mode 700 /data
COPY --from=build /opt/advsearch /opt/advsearch
ENV PATH=/opt/advsearch/bin:$PATH ADVSEARCH_DATA_DIR=/data
USER advsearch
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["advsearch"]
CMD ["serve", "--host", "0.0.0.0"]
