"""A small model behind llama.cpp's OpenAI-compatible server, in an environment that is fetched on first use."""

import asyncio
import shutil
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import httpx
import platformdirs
import rattler

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 8192
_HERE = Path(__file__).parent
_PACKAGES = ["llama.cpp * cpu*", "python 3.12.*", "pip"]
_FROM_PYPI = ["gguf", "huggingface_hub"]
"""conda-forge's gguf has an entry point that rattler refuses."""


async def _set_up() -> tuple[Path, Path]:
    """The server's program, and the model's file, which is made last."""
    prefix = platformdirs.user_cache_path("leadline") / "small-model"
    weights, draft = prefix / "model.gguf", prefix / "unfinished.gguf"
    if not weights.exists():
        print(f"Fetching llama.cpp from conda-forge and {NAME} from Hugging Face into {prefix}", flush=True)
        shutil.rmtree(prefix, ignore_errors=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            records = await rattler.solve(
                ["conda-forge"],
                _PACKAGES,
                gateway=rattler.Gateway(cache_dir=Path(scratch) / "index"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            await rattler.install(records, prefix, cache_dir=Path(scratch) / "packages", show_progress=False)
        for arguments in (["-m", "pip", "install", "-qq", *_FROM_PYPI], [f"{_HERE}/convert.py", NAME, str(draft)]):
            await asyncio.to_thread(subprocess.check_call, [f"{prefix}/bin/python", "-I", *arguments])
        draft.rename(weights)
    return prefix / "bin" / "llama-server", weights


@asynccontextmanager
async def serving(log: Path, seed: int, threads: int) -> AsyncIterator[str]:
    """Yields its base URL."""
    program, weights = await _set_up()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --ctx-size {CONTEXT} --parallel 1 --seed {seed} --threads {threads}"
    # conda-forge's build uses no AVX, and without it attention in half precision is several times slower.
    options += " --flash-attn off --cache-type-k f32 --cache-type-v f32"
    files = ["--model", weights, "--jinja", "--chat-template-file", _HERE / "chat.jinja"]
    with log.open("wb") as output:
        server = await asyncio.create_subprocess_exec(
            program, *options.split(), *map(str, files), stdout=output, stderr=output
        )
    try:
        async with asyncio.timeout(120), httpx.AsyncClient(trust_env=False) as client:
            while server.returncode is None:
                with suppress(httpx.TransportError):
                    if (await client.get(f"http://127.0.0.1:{port}/health")).is_success:
                        break
                await asyncio.sleep(0.2)
            else:
                raise SystemExit(f"llama-server did not start:\n{log.read_text()[-2000:]}")
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()
