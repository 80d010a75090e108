#!/usr/bin/env bash
# Installs the servers that `npm run test:servers` starts into the cache folder, and prints that folder.
# Safe to repeat: each step is skipped while its inputs are unchanged.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${BERGSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/bergscope}
packages=(minio-server=2025.01.20 seaweedfs=4.18)
azurite=3.35.0
jdbc_driver=42.7.7

need() {
  command -v "$1" >/dev/null || {
    echo "The server tests need $2, but $1 is not on PATH." >&2
    exit 1
  }
}

if [ "${packages[*]}" != "$(cat "$cache/servers/packages" 2>/dev/null)" ]; then
  need micromamba "micromamba, to install MinIO and SeaweedFS from conda-forge"
  rm -rf "$cache/servers"
  micromamba create --yes --quiet --prefix "$cache/servers" --override-channels --channel conda-forge "${packages[@]}" >&2
  echo "${packages[*]}" >"$cache/servers/packages"
fi

need java "Java 17"
digest=$(cat "$here"/java/* | cksum)
if [ "$digest" != "$(cat "$cache/rest-server/digest" 2>/dev/null)" ]; then
  need mvn "Maven, to install the Iceberg REST server"
  need javac "a JDK"
  rm -rf "$cache/rest-server"
  mvn --quiet --batch-mode --file "$here/java/pom.xml" dependency:copy-dependencies -DoutputDirectory="$cache/rest-server" >&2
  javac -proc:none -d "$cache/rest-server" -cp "$cache/rest-server/*" "$here/java/RestServer.java" >&2
  echo "$digest" >"$cache/rest-server/digest"
fi

if [ ! -f "$cache/jdbc/postgresql-$jdbc_driver.jar" ]; then
  need mvn "Maven, to install PostgreSQL's JDBC driver"
  (cd "$cache" && mvn --quiet --batch-mode dependency:copy \
    -Dartifact="org.postgresql:postgresql:$jdbc_driver" -DoutputDirectory="$cache/jdbc" >&2)
fi

if ! cmp -s "$here/python/requirements.txt" "$cache/python-servers/requirements.txt"; then
  need python3 "Python 3, to install PyIceberg, moto and proxy.py"
  python3 -m venv --clear "$cache/python-servers"
  "$cache/python-servers/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$here/python/requirements.txt" >&2
  cp "$here/python/requirements.txt" "$cache/python-servers/requirements.txt"
fi

if [ "$azurite" != "$(cat "$cache/azurite/version" 2>/dev/null)" ]; then
  mkdir -p "$cache/azurite"
  npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$cache/azurite" "azurite@$azurite" >&2
  echo "$azurite" >"$cache/azurite/version"
fi

# Debian's, because PostgreSQL refuses to run as root, and another user cannot enter root's cache folder.
if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  need apt-get "Debian's postgresql package"
  apt-get update -qq >&2
  apt-get install -y -qq -o DPkg::Lock::Timeout=600 postgresql >&2
fi
need openssl "OpenSSL, to make certificates"

echo "$cache"
