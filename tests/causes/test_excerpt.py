"""The line of a log that is stored with a failure, and the masking of its secrets."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.error_cases import LOGS, RELAYS, raised, relayed
from trainium_lookup.causes.excerpt import excerpt_of
from trainium_lookup.causes.reasons import reason_in
from trainium_lookup.support.secrets import MASK, masked

# What can stand just before a secret, and what then follows it.
PLACES = [
    *((f"{name}=", "") for name in ("password", "PGPASSWORD", "db_pass", "pwd", "client_secret")),
    *((f"{name}=", "") for name in ("HF_TOKEN", "token", "slack_token", "MY_KEY", "api-key")),
    *((f"{option} ", "") for option in ("--token", "--password", "-p", "--hf-token", "--pass")),
    ("aws_secret_access_key = ", ""),
    ("mysql -p", " db"),
    ("got {'password': '", "'}"),
    ('{"token": "', '"}'),
    ("['docker', 'login', '-p', '", "']"),
    ("Authorization: Basic ", ""),
    ("Cookie: ", ""),
    ("invalid token: ", ""),
    ("sent Bearer 1", ""),
    ("with password ", ""),
    ("curl -u me:", ""),
    ("me:", "@example.org"),
    ("https://me:", "@example.org/a"),
    ("https://example.org/a?X-Amz-Signature=", "&b=1"),
    ("auth=('me', '", "')"),
    ("HTTPBasicAuth('me', '", "')"),
]
# These are put together here, so that no scanner takes this file for a leak.
TELLING_SECRETS = [
    *(start + "a1b2" * 5 for start in ("hf_", "ghp_", "sk-proj-", "xoxb-")),
    "AKIA" + "A1B2" * 4,
    "q7Zx" + "P2mK9vB4" * 3,
    "0a" * 20,
]
CHARACTERS = string.ascii_letters + string.digits + string.punctuation


def kept(log):
    return excerpt_of(log, reason_in(log))


def test_the_kept_line_gives_the_cause_of_the_whole_log():
    for log in [*LOGS, *(relayed(prefix, LOGS[0]) for prefix in RELAYS)]:
        if reason_in(log).is_error:
            line = kept(log)
            assert "\n" not in line
            assert reason_in(line).key == reason_in(log).key


@given(st.text(CHARACTERS, max_size=20), st.text(CHARACTERS + " ", max_size=20))
def test_nothing_is_kept_after_a_sign_of_a_secret(secret, rest):
    for before, after in PLACES:
        start = f"OSError: {before}"
        line = masked(f"{start}Z{secret}{after} {rest}")
        assert line.startswith("OSError: ")
        assert line.endswith(MASK)
        assert start.startswith(line.removesuffix(MASK))


@pytest.mark.parametrize("secret", TELLING_SECRETS)
def test_a_secret_that_shows_what_it_is_needs_no_name(secret):
    assert kept(raised(f"OSError: bad {secret} and its other half")) == "OSError: bad ***"


def test_a_secret_stays_masked_where_its_sign_is_outside_the_reason():
    assert "hunter" not in kept("[password=a] ValueError: hunter")
    assert "hunter" not in kept("ValueError: wrong password:\nhunter")


def test_a_commit_in_a_path_does_not_hide_the_rest_of_the_error():
    assert kept(f"OSError: /hub/{'0a' * 20} has no weights") == "OSError: /hub/*** has no weights"


@pytest.mark.parametrize(
    "line",
    [
        "KeyError: 'qwen3_moe'",
        "cpu match: N at token 5 (neuron ' a', cpu ' key', cpu logit gap 2.500)",
        "ValueError: eos_token='</s>' and pad_token_id=151643 differ, with max_new_tokens=32",
        "ValueError: PAD_TOKEN=0 and --eos-token 2 were given, with token=None",
        "SyntaxError: Unexpected token: '<'",
        "RuntimeError: Missing key: transformer.h.0.attn.weight",
        "RuntimeError: error in the forward pass: past_key_values=3 on neuron:0",
        "OSError: mkdir -p /x and cc -pthread a.c failed",
        "OSError: no image:1@sha256:ab or https://example.org/a/b@main",
        "OSError: password authentication failed",
        "ImportError: no Qwen3VLMoeForConditionalGeneration in /usr/lib/python3/hf_transfer/x.py",
    ],
)
def test_what_only_sounds_like_a_secret_stays(line):
    assert kept(raised(line)) == line
