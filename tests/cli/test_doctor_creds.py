"""`doctor --creds` against stand-in CLIs, which answer from a table and refuse all else."""

import json
import shlex

import pytest

USER = {"Account": "111111111111", "Arn": "arn:aws:iam::111111111111:user/agent"}
SESSION = {"Account": "111111111111", "Arn": "arn:aws:sts::111111111111:assumed-role/Admin/me"}


def stand_in(home, program, answers):
    arms = [
        f"{pattern.replace(' ', '?')}) echo {shlex.quote(json.dumps(answer))} ;;"
        for pattern, answer in answers.items()
    ]
    home.write(
        f"bin/{program}",
        "\n".join(['#!/bin/sh\ncase "$*" in', *arms, "*) echo denied >&2; exit 1 ;;\nesac\n"]),
    )


def audit(home, *arguments):
    done = home.run("doctor", "--creds", "--json", *arguments, env={"PATH": str(home.path / "bin")})
    (check,) = json.loads(done.stdout)["checks"]
    assert done.returncode == (check["status"] == "problem")
    return check["status"], check["message"]


def decision(word):
    return {"EvaluationResults": [{"EvalActionName": "s3:DeleteBucket", "EvalDecision": word}]}


@pytest.mark.parametrize(
    "profile, word, status",
    [
        ("prod", "allowed", "problem"),
        ("mystery", "allowed", "warning"),
        ("staging", "allowed", "ok"),
        ("prod", "implicitDeny", "ok"),
    ],
)
def test_aws_power_is_rated_by_its_environment(home, profile, word, status):
    home.configure("environments: [{name: s, tier: standard, match: {aws_profiles: [staging]}}]\n")
    home.write(".aws/config", f"[profile {profile}]\nregion = eu-west-1\n")
    stand_in(
        home,
        "aws",
        {
            f"sts get-caller-identity*--profile={profile}": USER,
            "iam simulate*user/agent*": decision(word),
        },
    )
    assert audit(home)[0] == status


def test_aws_role_is_placed_by_the_account_that_sts_names(home):
    home.configure(
        "environments: [{name: p, tier: protected, match: {aws_accounts: ['111111111111']}}]\n"
    )
    home.write(".aws/credentials", "[blue]\naws_access_key_id = example\n")
    role = {"Role": {"Arn": "arn:aws:iam::111111111111:role/sso/Admin"}}
    stand_in(
        home,
        "aws",
        {
            "sts*": SESSION,
            "iam get-role*": role,
            "iam simulate*role/sso/Admin*": decision("allowed"),
        },
    )
    status, message = audit(home)
    assert status == "problem" and "s3:DeleteBucket" in message


def test_aws_mfa_needs_a_person_until_a_session_is_cached(home):
    home.write(
        ".aws/config",
        "[profile prod]\nrole_arn = arn:aws:iam::111111111111:role/Admin\nmfa_serial = x\n",
    )
    stand_in(home, "aws", {"sts*": SESSION, "iam simulate*": decision("allowed")})
    for expiry, status in (
        ("2001-01-01T00:00:00Z", "ok"),
        ("2999-01-01T00:00:00+00:00", "problem"),
    ):
        cached = {"AssumedRoleUser": SESSION, "Credentials": {"Expiration": expiry}}
        home.write(".aws/cli/cache/a.json", json.dumps(cached))
        assert audit(home)[0] == status


def test_uncheckable_identity_is_a_warning(home):
    home.write(".aws/config", "[profile prod]\nregion = eu-west-1\n")
    assert audit(home) == (
        "warning",
        "AWS profile prod (protected) could not be checked: aws is not on PATH.",
    )
    stand_in(home, "aws", {"sts*": USER})
    assert audit(home)[1].endswith("denied")
    home.write("bin/aws", "#!/bin/sh\nexec /bin/sleep 600\n")
    assert "no answer in 1 s" in audit(home, "--timeout", "1")[1]


@pytest.mark.parametrize(
    "role, member, status",
    [
        ("roles/editor", "user:dev@example.com", "problem"),
        ("organizations/7/roles/janitor", "domain:example.com", "problem"),
        ("roles/editor", "user:other@example.com", "ok"),
        ("roles/viewer", "user:dev@example.com", "ok"),
        ("roles/editor", "group:ops@example.com", "warning"),
    ],
)
def test_gcp(home, role, member, status):
    home.write(".config/gcloud/configurations/config_work", "[core]\nproject = shop-prod\n")
    deletes = {"includedPermissions": ["cloudsql.instances.delete"]}
    answers = {
        "config list --configuration=work*": {"core": {"account": "dev@example.com"}},
        "projects get-ancestors-iam-policy shop-prod*": [
            {"policy": {"bindings": [{"role": role, "members": [member]}]}}
        ],
        "iam roles describe roles/editor*": deletes,
        "iam roles describe janitor --organization=7*": deletes,
        "iam roles describe roles/viewer*": {"includedPermissions": ["cloudsql.instances.get"]},
    }
    stand_in(home, "gcloud", answers)
    assert audit(home)[0] == status


@pytest.mark.parametrize(
    "whole, group, status",
    [
        ({"actions": ["*"], "notActions": ["Microsoft.Authorization/*/Write"]}, {}, "problem"),
        ({"actions": ["*/read"]}, {"actions": ["microsoft.sql/*"]}, "problem"),
        (
            {"actions": ["*"], "notActions": ["*/delete", "*/write", "*/action"]},
            {"actions": ["*/read"]},
            "ok",
        ),
    ],
)
def test_azure(home, whole, group, status):
    home.write(
        ".azure/azureProfile.json",
        json.dumps({"subscriptions": [{"id": "1a", "name": "Shop Prod"}]}),
    )
    answers = {
        "rest --method=get --url=/subscriptions/1a/providers*": {"value": [whole]},
        "group list --subscription=1a*": [{"id": "/subscriptions/1a/resourceGroups/data"}],
        "rest --method=get --url=/subscriptions/1a/resourceGroups/data/*": {"value": [group]},
    }
    stand_in(home, "az", answers)
    assert audit(home)[0] == status
