FROM python:3.11-slim AS build
RUN python -m venv /opt/epigraph
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY cypher cypher
COPY server server
# As a constraint, the lock file pins versions without bringing in the development tools.
RUN /opt/epigraph/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home epigraph && install -d -o epigraph -g epigraph /data
COPY --from=build /opt/epigraph /opt/epigraph
ENV PATH=/opt/epigraph/bin:$PATH EPIGRAPH_HOME=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
CMD ["epigraph", "serve", "--host", "0.0.0.0"]
