import pytest

from support.error_cases import LOGS, NO_ERRORS, RELAYS, raised, relayed
from trainium_lookup.causes.excerpt import excerpt_of
from trainium_lookup.causes.reasons import reason_in

# Put together here, so that no scanner takes this file for a leak.
RANDOM = "q7Zx" + "P2mK9vB4" * 3


def test_the_kept_line_gives_the_cause_of_the_whole_log():
    for log in [*LOGS, *(relayed(prefix, LOGS[0]) for prefix in RELAYS)]:
        if reason_in(log).is_error:
            line = excerpt_of(log)
            assert "\n" not in line
            assert reason_in(line).key == reason_in(log).key


@pytest.mark.parametrize("log", NO_ERRORS)
def test_nothing_is_kept_of_a_healthy_log(log):
    assert excerpt_of(log) is None


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        *(("bad {}", start + "a1b2" * 5) for start in ("hf_", "ghp_", "sk-proj-", "xoxb-")),
        ("bad {}", "AKIA" + "A1B2" * 4),
        ("bad {}", RANDOM),
        ("bad {}", "0a" * 20),
        ("HF_TOKEN={} is set", "short"),
        ("aws_secret_access_key = {}", "ab/cd+ef"),
        ("got {{'password': '{}'}}", "two words"),
        ("Authorization: Basic {}", "dTpw"),
        ("sent Bearer {}", "abc.def"),
        ("for url: https://me:{}@example.org/a", "p@ss"),
        ("for url: https://example.org/a?X-Amz-Signature={}&b=1", "abc"),
        ("['hf', '--token', '{}']", "short"),
        ("token={}", "abcdefghijkl"),
    ],
)
def test_secrets_are_masked(template, secret):
    line = excerpt_of(raised(f"OSError: {template.format(secret)}"))
    assert line.startswith("OSError: ")
    assert "***" in line
    assert secret not in line


@pytest.mark.parametrize(
    "line",
    [
        "KeyError: 'qwen3_moe'",
        "ValueError: eos_token='</s>' and pad_token_id=151643 differ, with max_new_tokens=32",
        "RuntimeError: Missing key: transformer.h.0.attn.weight",
        "ImportError: no Qwen3VLMoeForConditionalGeneration in /usr/lib/python3/hf_transfer/x.py",
    ],
)
def test_what_only_sounds_like_a_secret_stays(line):
    assert excerpt_of(raised(line)) == line
