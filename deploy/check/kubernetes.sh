#!/bin/sh
# Usage: kubernetes.sh AGONES_CRDS_FILE. Needs etcd, kube-apiserver, kubectl, openssl and root.
# Has a real API server validate the manifests strictly, in a network namespace of its own.
set -eu
[ -n "${ISOLATED:-}" ] || ISOLATED=1 exec unshare --net sh "$0" "$@"
ip link set lo up
manifests=$(dirname "$0")/../kubernetes
work=$(mktemp -d)
started=
trap 'kill -9 $started; wait; rm -rf "$work"' EXIT

token=$(openssl rand -hex 16)
echo "$token,check,check,system:masters" >"$work/tokens"
openssl genrsa -out "$work/key" 2>/dev/null
etcd --data-dir "$work/etcd" >"$work/log" 2>&1 &
started=$!
kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir "$work" --token-auth-file "$work/tokens" \
	--bind-address 127.0.0.1 --advertise-address 192.0.2.1 --endpoint-reconciler-type none \
	--service-cluster-ip-range 10.0.0.0/24 --service-account-issuer check --disable-admission-plugins ServiceAccount \
	--service-account-key-file "$work/key" --service-account-signing-key-file "$work/key" >>"$work/log" 2>&1 &
started="$started $!"

kube() {
	kubectl --kubeconfig /dev/null --cache-dir "$work/cache" --server https://127.0.0.1:6443 \
		--certificate-authority "$work/apiserver.crt" --token "$token" "$@"
}
tries=0
until kube get namespace default >/dev/null 2>&1; do
	[ $((tries += 1)) -lt 180 ] || { tail "$work/log"; exit 1; }
	sleep 1
done

kube create --validate=false -f "$1" # their own definitions have merge hints that the API server drops
kube wait --for condition=established --timeout 60s crd --all
kube create --validate=strict -f "$manifests/fleet.yaml" -f "$manifests/autoscaler.yaml"

# The definitions check only the shape of the pod, so it goes through the real pod rules too.
kube label namespace default pod-security.kubernetes.io/enforce=restricted
kube get fleet tankarena -o 'jsonpath={.spec.template.spec.template.spec}' >"$work/pod"
printf '{"apiVersion":"v1","kind":"Pod","metadata":{"name":"tankarena"},"spec":%s}' "$(cat "$work/pod")" |
	kube create --validate=strict -f -

if ! sed 's/portPolicy/portPolcy/' "$manifests/fleet.yaml" | kube create --validate=strict --dry-run=server -f - 2>&1 | grep -q 'unknown field'; then
	echo "A misspelt field was not refused, so validation is not strict." >&2
	exit 1
fi
echo "The manifests are valid."
