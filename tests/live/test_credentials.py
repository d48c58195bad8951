"""`doctor --creds` with the real kubectl and aws, against servers in a network of their own."""

import json
import subprocess

from harness import BINARY, SYSTEM_PATH, tool

KUBERNETES = r"""
openssl genrsa -out accounts.key 2048
for user in admin viewer tenant stranger; do
    echo "$user-token,$user,$user,$([ $user = admin ] && echo system:masters || echo people)"
done >tokens.csv
etcd --data-dir etcd --listen-client-urls http://127.0.0.1:2379 \
    --advertise-client-urls http://127.0.0.1:2379 >etcd.log 2>&1 &
kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir certs --token-auth-file tokens.csv \
    --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
    --authorization-mode RBAC --service-cluster-ip-range 10.0.0.0/24 \
    --service-account-issuer https://127.0.0.1 --service-account-key-file accounts.key \
    --service-account-signing-key-file accounts.key >server.log 2>&1 &
until kubectl get --raw /readyz >/dev/null 2>&1; do kill -0 $!; sleep 0.5; done
kubectl create namespace shop
kubectl create clusterrole look --verb get,list --resource namespaces,pods
kubectl create clusterrolebinding look --clusterrole look --user viewer --user tenant
kubectl -n shop create role tidy --verb delete --resource configmaps
kubectl -n shop create rolebinding tidy --role tidy --user tenant
"""

AWS = r"""
MOTO_IAM_LOAD_MANAGED_POLICIES=true moto_server -H 127.0.0.1 -p 5000 >server.log 2>&1 &
python - <<'END'
import socket, time, boto3
while socket.socket().connect_ex(("127.0.0.1", 5000)):
    time.sleep(0.2)
iam = boto3.client("iam", aws_access_key_id="example", aws_secret_access_key="example")
with open(".aws/credentials", "w") as file:
    for user, policy in (("prod-admin", "AdministratorAccess"), ("prod-reader", "ReadOnlyAccess")):
        iam.create_user(UserName=user)
        iam.attach_user_policy(UserName=user, PolicyArn=f"arn:aws:iam::aws:policy/{policy}")
        key = iam.create_access_key(UserName=user)["AccessKey"]
        print(f"[{user}]\naws_access_key_id = {key['AccessKeyId']}", file=file)
        print(f"aws_secret_access_key = {key['SecretAccessKey']}", file=file)
END
"""


def audit(home, programs, set_up, **env):
    """Return each identity's check by its name. The servers end with the namespace."""
    script = f"set -e; ip link set lo up; {{ {set_up} }} >&2; "
    script += 'exec "$0" doctor --creds --json --timeout 120'
    namespaces = ["--map-root-user", "--net", "--pid", "--kill-child"]
    done = subprocess.run(
        ["unshare", *namespaces, "sh", "-c", script, BINARY],
        cwd=home.path,
        env={**home.env, "PATH": f"{programs}:{SYSTEM_PATH}:/usr/sbin:/sbin", **env},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.stdout and done.returncode == 1, done.stderr
    checks = json.loads(done.stdout)["checks"]
    return {
        c["message"].split(" (")[0].split()[-1]: f"{c['status']}: {c['message']}" for c in checks
    }


def test_kubernetes_rbac(home):
    users = {
        "prod-admin": "admin",
        "prod-viewer": "viewer",
        "prod-tenant": "tenant",
        "prod-stranger": "stranger",
        "mystery": "tenant",
    }
    cluster = {"server": "https://127.0.0.1:6443", "insecure-skip-tls-verify": True}
    kubeconfig = {
        "current-context": "prod-admin",
        "clusters": [{"name": "local", "cluster": cluster}],
        "users": [
            {"name": user, "user": {"token": f"{user}-token"}} for user in set(users.values())
        ],
        "contexts": [
            {"name": name, "context": {"cluster": "local", "user": user}}
            for name, user in users.items()
        ],
    }
    home.write(".kube/config", json.dumps(kubeconfig))
    programs = tool("conda", "kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd=3.4.16")
    found = audit(home, programs, KUBERNETES)
    assert found["prod-admin"].startswith("problem") and "delete namespaces" in found["prod-admin"]
    assert (
        found["prod-tenant"].startswith("problem")
        and "delete configmaps in shop" in found["prod-tenant"]
    )
    assert found["prod-viewer"].startswith("ok")
    assert (
        found["prod-stranger"].startswith("warning")
        and "could not be checked" in found["prod-stranger"]
    )
    assert found["mystery"].startswith("warning") and "delete configmaps" in found["mystery"]


def test_aws_as_far_as_moto_goes(home):
    home.write(".aws/config", "")
    programs = tool("conda", "moto=5.1.22", "flask", "flask-cors", "awscli=2.36.47")
    env = {
        "AWS_ENDPOINT_URL": "http://127.0.0.1:5000",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_MAX_ATTEMPTS": "1",
    }
    found = audit(home, programs, AWS, **env)
    assert found["prod-admin"].startswith("problem") and "user/prod-admin" in found["prod-admin"]
    assert "AdministratorAccess" in found["prod-admin"]
    # moto has no policy simulator, and a harmless policy's name proves nothing.
    assert (
        found["prod-reader"].startswith("warning")
        and "could not be checked" in found["prod-reader"]
    )
