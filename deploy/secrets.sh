#!/bin/sh
# Adds the secrets that a file lacks, and never changes one that it has.
# For Compose: deploy/secrets.sh .env    For Kubernetes: deploy/secrets.sh deploy/k8s/secrets.env
set -eu
file=${1:?name the file, such as .env}
umask 077
touch "$file"
chmod 600 "$file"
[ -z "$(tail -c 1 "$file")" ] || echo >>"$file"

add() { grep -q "^$1=" "$file" || echo "$1=$2" >>"$file"; }
# It starts with a letter, since NATS reads a variable that starts with a digit as a number.
random() { echo "s$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"; }

add LL_SECRET_KEY "$(random)"
add LL_ADMIN_KEY "ll_$(random)"
add LL_POSTGRES_PASSWORD "$(random)"
add LL_DATABASE_URL "postgresql://leadline:$(sed -n 's/^LL_POSTGRES_PASSWORD=//p' "$file")@postgres:5432/leadline"
add LL_NATS_PASSWORD "$(random)"
add LL_NATS_ROUTE_PASSWORD "$(random)"
add LL_VALKEY_PASSWORD "$(random)"
echo "The secrets are in $file. Keep a copy: the stored data is unusable without LL_SECRET_KEY."
