# `make docker-grade` builds this image and grades in it. Arad does not need it: see docs/course.md.
# The image holds the bundled solutions, so push it to no public registry.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY pyproject.toml README.md ./
COPY reference reference
COPY problem_bank problem_bank
COPY autograder autograder
COPY assignments assignments
RUN pip install --no-cache-dir ".[graphml,mutants,own-questions]"

# With no course mounted, arad stops. Otherwise each container would draw its own secret.
ENV ARAD_COURSE=/course HOME=/tmp
WORKDIR /course
ENTRYPOINT ["arad"]
