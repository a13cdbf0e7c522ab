# Built from the repository's root: see compose.yaml.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/dengji \
 && /opt/dengji/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.11-slim
COPY --from=build /opt/dengji /opt/dengji
RUN useradd --system --uid 990 dengji && install -d -m 700 -o dengji /var/lib/dengji
ENV PATH=/opt/dengji/bin:$PATH DENGJI_HOME=/var/lib/dengji
USER dengji
WORKDIR /var/lib/dengji
VOLUME /var/lib/dengji
EXPOSE 8000
CMD ["gunicorn", "--bind", "0.0.0.0:8000", "--workers", "2", "--threads", "4", "--log-level", "error", "federation.wsgi"]
