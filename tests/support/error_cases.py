"""Made-up logs, by cause. Python and the browser must both group them exactly so."""

import json

from support.data import OLD_CC, row


def raised(error, source="y = block(x)"):
    return (
        "Traceback (most recent call last):\n"
        f'  File "/srv/job/errors.py", line 18, in step\n    {source}\n    ^^^^^^\n{error}'
    )


def compiled(message, operation="aten::cumsum"):
    return raised(
        f"RuntimeError: Compilation error occurred on Neuron for operation={operation};\n"
        f'error message="COMPILATION FAILED: {message}"\nneff cache key=ab12cd34:99ff00aa'
    )


def executed(message):
    return raised(
        "RuntimeError: NRT Execution error occurred on Neuron for operation=all_gather\n"
        f'error message="NRT EXECUTION FAILED: {message}"\npython stack trace=\n'
    )


def chained(*errors):
    link = "\n\nThe above exception was the direct cause of the following exception:\n\n"
    return link.join(map(raised, errors))


def prefixed(prefix, log):
    return "\n".join(prefix + line for line in log.split("\n"))


def torchrun(log, status=1, ending="To enable traceback see: https://example.org/errors.html"):
    summary = (
        "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n"
        f"{'=' * 30}\njob.py FAILED\n{'-' * 30}\nFailures:\n  <NO_OTHER_FAILURES>\n"
        f"Root Cause (first observed failure):\n[0]:\n  host      : node7\n"
        f"  exitcode  : {status} (pid: 31)\n  error_file: <N/A>\n  traceback : {ending}\n{'=' * 30}"
    )
    return (
        f"{log}\nW0102 03:04:05.678000 12 torch/api.py:90] Sending closing signal SIGTERM\n"
        f"E0102 03:04:05.679000 12 torch/api.py:86] failed (exitcode: {status}) local_rank: 1\n"
        + raised(summary)
    )


def traced(error):
    call = f"call_function cat(*({'FakeTensor(..., size=(2, 8)), ' * 40}), **{{}})"
    return raised(
        "torch._dynamo.exc.TorchRuntimeError: RuntimeError when making fake tensor call\n"
        f"  Explanation: Dynamo failed to run FX node with fake tensors: {call}: got {error}\n"
        "  Hint: Your code may result in an error when running in eager.\n\n"
        "  Developer debug context: \n"
    )


def crashed(message, kind):
    report = (
        f"{'*' * 9}\n An Internal Compiler Error has occurred\n{'*' * 9}\n\n"
        f"Error message:  {message}\n\nError class:    {kind}\nError location: Unknown\n"
        "Version information:"
    )
    return f"{prefixed('2031-01-02T03:04:05Z ERROR 9 [neuronx-cc]: ', report)}\n" + raised(
        "RuntimeError: The graph was not built"
    )


def relayed(prefix, log):
    """Put a prefix before each line of a log. A {} in it gets a number that differs by line."""
    lines = log.split("\n")
    return "\n".join(prefix.format(8 + number) + line for number, line in enumerate(lines))


def under_pytest(error):
    return (
        f"{'=' * 9} FAILURES {'=' * 9}\n    def test_run():\n>       run()\nE       {error}\n\n"
        f"tests/test_run.py:7: {error.partition(':')[0]}\n=== short test summary info ===\n"
        f"FAILED tests/test_run.py::test_run[a b] - {error[:25]}...\n=== 1 failed in 3.1s ==="
    )


RELAYS = [
    "WARN  Engine W-{}-err: ",
    "2031-01-02T03:04:{:02},5 [INFO ] pool-3 (out) APP_LOG - ",
    "Jan 02 03:04:05 elm serve[{}]: ",
    "DEBUG:child:",
    "job/7f{:x}a → ",
    "INFO {:>4} relay$ [rank1]: ",
]
NO_ERRORS = [
    "Loading weights\nGenerated 32 tokens\nDone.",
    "WARNING [NCC_WXYZ001] all is well",
    "INFO an error would be retried\nall set",
    "NeuronCores: 4\nThe attention mask is not set and cannot be inferred\nmax error 0.001\nPASS",
    "=== 12 passed, 0 failed, no errors ===",
    'NEURON_RT_LOG_LEVEL=ERROR is set\n{"errors": 0}\nworker exited with code 0',
]

# None of these may change a log's cause.
WRAPPERS = [
    lambda log: prefixed("[rank5]: ", log),
    lambda log: prefixed("2031-01-02T03:04:05.6789012Z ", log),
    lambda log: prefixed("(Worker_TP1 pid=88) ", log),
    lambda log: prefixed("trainer-1  | ", log),
    lambda log: prefixed("\x1b[1;31m", log.replace("\n", "\x1b[0m\n")),
    lambda log: log.replace("\n", "\r\n") + "\r\n\r\n",
    lambda log: f"Loading:  50%|█████     | 1/2\rLoading: 100%|██████████| 2/2 🤗\n{log}",
    lambda log: f"WARNING [NCC_EOOM001] retrying\nx.py:3: UserWarning: ImportError: no ink\n{log}",
    lambda log: f"+ grep -c '[NCC_EOOM001] Max' old.log\n# ERROR: NCC_EOOM001 came once\n{log}",
    lambda log: f"{log}\nException ignored in: <function Pool.__del__>\n{raised('OSError: late')}",
]

CAUSES = {
    "conv3d": [
        raised("NotImplementedError: conv3d has no kernel"),
        torchrun(prefixed("[rank1]: ", raised("NotImplementedError: conv3d has no kernel"))),
        "torch._dynamo.exc.InternalTorchDynamoError: NotImplementedError: conv3d has no kernel",
        "fetching 3 files....NotImplementedError: conv3d has no kernel",
        "E       NotImplementedError: conv3d has no kernel",
    ],
    "no rope": [
        raised("LookupError: no rope of this kind is known"),
        under_pytest("LookupError: no rope of this kind is known"),
        "FAILED tests/test_run.py::test_run - LookupError: no rope of this kind is known",
        traced("LookupError('no rope of this kind is known')"),
        *(relayed(each, raised("LookupError: no rope of this kind is known")) for each in RELAYS),
        *(
            relayed(RELAYS[0], raised("LookupError: no rope of this kind is known")) + f"\n{dismay}"
            for dismay in (
                "ERROR the worker is gone\norg.serve.WorkerException: no answer",
                raised("subprocess.CalledProcessError: Command 'serve' returned non-zero exit"),
            )
        ),
        raised("LookupError: no rope of this kind is known")
        + f"\n{relayed('WARNING cleanup: ', raised('OSError: late'))}",
    ],
    "traced, shapes": [traced("RuntimeError('shapes differ')"), "RuntimeError: shapes differ"],
    "traced, guard": [traced("GuardOnData('u0 is unknown')")],
    "traced, other guard": [traced("GuardOnData('u0 is negative')")],
    **{
        f"traced of old, {reason}": [
            raised(
                "torch._dynamo.exc.TorchRuntimeError: Failed running call_function f"
                f"(*({'FakeTensor(size=(2,)), ' * count}), **{{}}):\n{reason}"
            )
            for count in (1, 40)
        ]
        for reason in ("ranks differ", "devices differ")
    },
    "compiler, pop": [crashed(f"pop from empty list {n}", "IndexError") for n in (1, 2)],
    "compiler, depth": [crashed("recursion is too deep", "RecursionError")],
    **{
        f"{wording} {status}": [raised(wording.format(status, port)) for port in (443, 8080)]
        for wording in (
            "OSError: HTTP {} from port {}",
            "ApiError: status_code={}, port={}",
            "OSError: the server on {1} returned {0}",
            "HubError: (Request ID: {1})\n\n{0} Declined: None.",
        )
        for status in (401, 503)
    },
    "custom code": [
        "ValueError: The repository a/b contains custom code which must be executed to load it.",
        "ValueError: The repository a/b references custom code contained in c/d which must be run.",
    ],
    "conv2d": [
        raised("NotImplementedError: conv2d has no kernel"),
        ascii(raised("NotImplementedError: conv2d has no kernel")),
    ],
    "e4m3": [raised("TypeError: cannot cast float8_e4m3fn")],
    "e5m2": [raised("TypeError: cannot cast float8_e5m2")],
    "4 bits": [raised("ValueError: 4-bit weights need another backend")],
    "8 bits": [raised("ValueError: 8-bit weights need another backend")],
    "sizes": [
        raised("RuntimeError: cannot view [3, -1, 80] as 4x60 at 0x7f12, with 1.5 GiB free"),
        compiled("cannot view [12] as 7 at 0xbeef, with 900 MiB free"),
        "torch._dynamo.exc.TorchRuntimeError: node failed: "
        "got RuntimeError('cannot view [2] as 9 at 0x1, with 30000000 bytes free')",
    ],
    "no weights": [
        raised("OSError: acme/Newt-3B has no file /data/a1/w.bin. Please check the name."),
        raised("OSError: zed/toad has no file C:\\models\\w.bin"),
    ],
    "not found": [raised("httpx.HTTPError: 404 Client Error for https://example.org/a")],
    "too many": [raised("httpx.HTTPError: 429 Client Error for https://example.org/a")],
    "no head_dim": [
        raised("AttributeError: 'NewtConfig' object has no attribute 'head_dim'"),
        raised(
            "AttributeError: 'Toad2TextConfig' object has no attribute 'head_dim'. "
            "Did you mean: 'head_dims'?"
        ),
    ],
    "no window": [raised("AttributeError: 'NewtConfig' object has no attribute 'window'")],
    "none has no head_dim": [
        raised("AttributeError: 'NoneType' object has no attribute 'head_dim'")
    ],
    "keyword": [
        raised("TypeError: NewtModel.forward() got an unexpected keyword argument 'mask_1'"),
        raised("TypeError: forward() got an unexpected keyword argument 'mask_22'"),
    ],
    "import newt": [raised("ImportError: cannot import name 'NewtConfig' from 'zoo' (/a/zoo.py)")],
    "import toad": [raised("ImportError: cannot import name 'ToadConfig' from 'zoo' (/a/zoo.py)")],
    "no einops": [
        raised("ModuleNotFoundError: No module named 'einops'"),
        raised("ModuleNotFoundError: No module named 'einops'")
        + "\n\nThe above exception was the direct cause of the following exception:\n\n"
        + raised("RuntimeError: Failed to import zoo (look up to see its traceback):\nNo module"),
        raised("KeyError: 'x'")
        + "\n\nDuring handling of the above exception, another exception occurred:\n\n"
        + raised("ModuleNotFoundError: No module named 'einops'"),
    ],
    "no timm": [
        f"{mention}\n" + raised("ModuleNotFoundError: No module named 'timm'")
        for mention in (
            "halved the batch to avoid NCC_EOOM001",
            "NCC_EOOM001 was seen yesterday",
            "# NCC_EOOM001: halve the batch",
            "the last run ended in [NCC_EOOM001], so this one is smaller",
            "IGNORED_ERRORS=NCC_EOOM001",
        )
    ],
    "no reply": [
        "TimeoutError: no reply in 9 s",
        chained("TimeoutError: no reply in 5 s", "RuntimeError: The pool did not start"),
        chained("TimeoutError: no reply in 5 s", "OSError: no pool", "ValueError: no engine"),
        "\n".join(
            f"[rank{rank}]: {line}"
            for line in chained("TimeoutError: no reply in 5 s", "OSError: no pool").split("\n")
            for rank in (0, 1)
        ),
        '{"level":"error","msg":"TimeoutError: no reply in 3 s","at":17,"host":"elm"}',
        '17,"TimeoutError: no reply in 3 s",stream-1',
        'level=error msg="TimeoutError: no reply in 3 s" unit=elm',
        "{'error': 'TimeoutError: no reply in 3 s', 'unit': 'elm'}",
        json.dumps({"trace": raised("TimeoutError: no reply in 3 s"), "unit": "elm"}),
    ],
    "no slot": [
        'LookupError: no slot "left", or "right"',
        chained('LookupError: no slot "left", or "right"', "RuntimeError: The pool did not start"),
        json.dumps({"msg": 'LookupError: no slot "left", or "right"', "unit": "elm"}),
        '17,"LookupError: no slot ""left"", or ""right""",elm',
    ],
    "no pool": [
        chained("BrokenPipeError: [Errno 32]", "RuntimeError: The pool did not start"),
        chained("KeyError: 'a'", "OSError: b")
        + "\n"
        + raised("RuntimeError: The pool did not start"),
    ],
    "gated": [
        "OSError: You are trying to access a gated repo.",
        chained(
            "httpx.HTTPError: 401 Client Error", "hub.GatedRepoError: 401", "OSError: no model"
        ),
    ],
    "no libnrt": [
        f"ImportError: {folder}libnrt.so.1: cannot open shared object file"
        for folder in ("", "/usr/lib/", "/opt/v2.1/lib/")
    ],
    "no libfabric": ["ImportError: /usr/lib/libfabric.so.1: cannot open shared object file"],
    **{
        f"no {paths[0]}": [
            f"FileNotFoundError: [Errno 2] No such file or directory: '{path}'" for path in paths
        ]
        for paths in (
            ("/dev/neuron0", "/dev/neuron12"),
            ("/dev/fuse",),
            ("/usr/bin/ninja", "ninja"),
            ("/m/vocab.json", "/data/Newt-3.1/vocab.json", "vocab.json"),
            ("/m/config.json",),
            ("/m/w-00001-of-00002.bin", "/n/w-00003-of-00008.bin"),
            ("/tmp/tmpk3j_x9qa.neff", "/tmp/a/5be0a1c7.neff"),
            ("/models/newt", "/home/me/Toad-2.5-7B"),
        )
    },
    "disk full": [f"OSError: No space left: '{path}'" for path in ("/a/b.neff", "/c/d.json")],
    "host memory": ["OSError: Memory Allocation Failure in the pinned pool"],
    "no handle": ["OSError: Failed to allocate resource handle"],
    "needs ink": [raised("ImportError: \nThis needs the ink library")],
    "needs quill": [raised("ImportError: \nThis needs the quill library")],
    "assert rank": [raised("AssertionError", "assert x.ndim == 3")],
    "assert mask": [raised("AssertionError", "assert mask is None")],
    "other text": [
        raised("AssertionError: tokens differ at 4: expected 'a red fox', got 'a a a'"),
        raised("AssertionError: tokens differ at 17: expected 'to be or', got 'the the'"),
    ],
    "own class": [raised("JudgeVerdict: gibberish"), torchrun(raised("JudgeVerdict: gibberish"))],
    "sort": [
        compiled("[ERROR] [NCC_EVRF029] Operation sort is not supported. Use another."),
        "2031-01-02T03:04:05Z [NCC_EVRF029] Operation sort is not supported - Please tell us\n"
        + raised("subprocess.CalledProcessError: Command 'cc' returned non-zero exit status 70."),
        '{"msg": "[NCC_EVRF029] Operation sort is not supported", "unit": "elm"}',
        "[NCC_WABC001] slow\n[NCC_EVRF029] Operation sort is not supported",
    ],
    "scan": [compiled("[ERROR] [NCC_EVRF029] Operation scan is not supported.")],
    "code last, fft": ["fft has no lowering [NCC_EABC001]"],
    "code last, svd": ["svd has no lowering [NCC_EABC001]"],
    "code in the source": [raised("KeyError: 'tile'", "check(t['tile'], '[NCC_IABC016] bad')")],
    "peak memory": [
        compiled("[NCC_EOOM001] 40.00GB is over what a core has"),
        "NCC_EOOM001",
        "what is NCC_EOOM001?",
        "ERROR: stopped by NCC_EOOM001\n" + raised("RuntimeError: The graph was not built"),
        "[NCC_EOOM001] Another compiler words it otherwise",
    ],
    "tiles": [
        "[TEN404] (_add.12) Tiler: no tiling for {add.1.2_set}@SB<0,0>(8x8)",
        raised(
            f"RuntimeError: Failed compilation with {['--flag'] * 900}: 2031-01-02T03:04:05Z "
            "[TEN404] (aten__div.9) Tiler: no tiling for {_mem_4}@SB<0,64>(128x9)"
        ),
    ],
    "check, stride": ["[NCC_INLA001] === check failed ===\nReason: stride 3 is odd\nOpcode: Copy"],
    "check, bank": ["[NCC_INLA001] === check failed ===\nReason: bank 9 is taken\nOpcode: Copy"],
    "lost code": [compiled("No space left on device"), compiled("No space left on device", "nki")],
    "device memory": [
        raised("RuntimeError: Could not load the model status=4 message=Allocation Failure"),
        executed("Failed to load model, Failed to allocate resource"),
        "2031-Jan-02 03:04:05.678901  5:5  ERROR  NRT:nrt_infodump  Runtime information\n"
        "2031-Jan-02 03:04:05.678902  5:5  ERROR  NRT:nrt_infodump  Failure: NRT_RESOURCE in x()\n"
        "Segmentation fault (core dumped)",
        prefixed("[rank2]: ", executed("lazy::AllocBind: NRT_RESOURCE"))
        + prefixed("[rank0]: ", "\n" + raised("RuntimeError: Connection closed by peer [::1]:80")),
    ],
    "bad input": [
        executed("Failed to execute model, Invalid input"),
        executed("Failed to execute model with collectives, Invalid input"),
    ],
    "killed": [
        "halved the batch to avoid NCC_EOOM001\nKilled",
        "ERROR could not load a plugin\nKilled",
        relayed("WARNING plugins: ", raised("ImportError: no ink")) + "\nKilled",
        'Stack:\n  File "run.py", line 3 in main\nKilled',
        "go.sh: line 9:   77 Killed     python3 run.py",
        torchrun("", -9, "Signal 9 (SIGKILL) received by PID 31"),
        "The job ended with exit code 137",
    ],
    "segfault": [
        "Fatal Python error: Segmentation fault\n\nThread 0x1 (most recent call first):",
        raised("torch.multiprocessing.spawn.ProcessExitedException: ended with signal SIGSEGV"),
    ],
    "aborted": ["INFO starting\nAborted (core dumped)"],
    "fatal check": [
        "F0102 03:04:05.678901  77 shape.cc:41] Check failed: rank > 0 (0 vs. 0)\nAborted",
        "2031-01-02 03:04:05.6: F xla/shape.cc:58] Check failed: rank > 0 (-1 vs. 0)",
    ],
    "thrown": [
        "terminate called after throwing an instance of 'x::y'\n  what():  ring is broken\nAborted"
    ],
    "logged": [
        "2031-01-02 03:04:05,678 - zoo.net - ERROR - peer 3 is unreachable\nAborted",
        "ERROR:zoo.net:peer 12 is unreachable\n" + raised("RuntimeError: cc failed with 70"),
    ],
    "only a launcher": [torchrun("")],
    "only words": ["the judge gave 2 of 10", "step one\nthe judge gave 3 of 10"],
    "not English": [raised("ValueError: 模型太大")],
    "not English either": [raised("ValueError: 缺少文件")],
    "hidden characters": [
        "ValueError: a bell\x07 rang\u202e",
        r"ValueError: a bell\x07 rang\u202e",
    ],
}

LOGS = [log for logs in CAUSES.values() for log in logs]
ROWS = [
    *(row(f"acme/m{number}", "FAIL", error=log) for number, log in enumerate(LOGS)),
    row("acme/m0", neuronx_cc=OLD_CC),
    row("acme/silent", "FAIL", error=None),
]

# Logs that ROWS do not have, and a part of the title of the most similar cause.
STRANGERS = {
    "ModuleNotFoundError: No module named 'quux'": "No module named",
    "[TEN404] something else altogether": "TEN404",
    "NotImplementedError: conv1d has no kernel": "has no kernel",
    "ZeroDivisionError: division by zero": None,
    "ValueError: bananas are yellow": None,
    "KeyError: constructor __proto__ title:* ^~ +-": None,
    "bash: ./go.sh: Permission denied": None,
}
