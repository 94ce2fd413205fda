# From the project's folder: docker build -f deploy/Dockerfile -t rather .
FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/rather UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data rather && install -d -o rather -g rather -m 700 /data
COPY --from=build /opt/rather /opt/rather
# Rewriting the database takes a temporary file of its size, and /tmp may be in memory.
ENV PATH=/opt/rather/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    RATHER_DATABASE=/data/rather.db \
    SQLITE_TMPDIR=/data \
    RATHER_METRICS_ADDRESS=127.0.0.1:9464 \
    RATHER_WEBHOOK_ADDRESS=0.0.0.0:8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:9464/health')"]
ENTRYPOINT ["rather"]
CMD ["run"]
