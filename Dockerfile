# One image for each service: docker build --build-arg SERVICE=query --tag leadline-query .
# SERVICE names a dependency group in pyproject.toml. `cli` has the command alone, for migrations.

FROM python:3.11-slim-trixie AS uv
RUN python -m pip install --quiet --no-cache-dir --root-user-action ignore --target /opt/uv uv==0.14.0
ENV PATH=/opt/uv/bin:$PATH UV_PYTHON_DOWNLOADS=never

FROM uv AS wheel
WORKDIR /source
COPY . .
RUN uv build --quiet --wheel --out-dir /wheel

FROM uv AS environment
ARG SERVICE
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN UV_PROJECT_ENVIRONMENT=/opt/leadline uv sync --quiet --frozen --compile-bytecode \
    --only-group "${SERVICE:?name a service with --build-arg SERVICE=NAME}"
COPY --from=wheel /wheel /wheel
RUN uv pip install --quiet --python /opt/leadline --no-deps --compile-bytecode /wheel/*.whl

FROM python:3.11-slim-trixie
RUN useradd --uid 10001 --user-group --create-home leadline
ARG SERVICE
# Charts in mail and reports may be in Chinese.
RUN case "$SERVICE" in notifier | report) \
    apt-get update && apt-get install --yes --no-install-recommends fonts-wqy-microhei && rm -r /var/lib/apt/lists/* ;; \
    esac
COPY --from=environment /opt/leadline /opt/leadline
ENV PATH=/opt/leadline/bin:$PATH HOME=/home/leadline PYTHONUNBUFFERED=1 LEADLINE_PROBE_PORT=9090
USER 10001:10001
WORKDIR /home/leadline
ENTRYPOINT ["leadline"]
