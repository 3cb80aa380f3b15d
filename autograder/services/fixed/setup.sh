#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
export DEBIAN_FRONTEND=noninteractive

apt-get update
apt-get install -y libseccomp2
if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3
else
    # Ubuntu 22.04 has Python 3.10, and of 3.11 only a release candidate.
    python=python3.12
    apt-get install -y software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    apt-get update
fi
apt-get install -y "$python" "$python-venv"

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir -r "$root/source/lib/requirements.txt"
chmod 700 "$root/source"

cd "$root/source/lib"
"$root/venv/bin/python" -m autograder.services.gradescope prove "$root"
