"""Runs runner's module on wasmtime: python host.py MODULE FOLDER OPERATION < request.json"""

import json
import sys
import tempfile
import threading
from pathlib import Path

import wasmtime


class Scanner:
    """Makes one call at a time. The module can read the folder that it is given, and nothing else."""

    def __init__(self, module, memory_mib=1024, seconds=60):
        config = wasmtime.Config()
        config.cache = True  # keeps the compiled code in the user's cache folder
        config.epoch_interruption = True
        self.engine = wasmtime.Engine(config)
        self.module = wasmtime.Module.from_file(self.engine, module)
        self.linker = wasmtime.Linker(self.engine)
        self.linker.define_wasi()
        self.memory_mib, self.seconds = memory_mib, seconds

    def call(self, operation, request, folder=None):
        return json.loads(self.run(operation, json.dumps(request).encode(), folder))

    def run(self, operation, request, folder=None):
        with tempfile.TemporaryDirectory() as scratch:
            stdin, stdout, stderr = (Path(scratch, name) for name in ("in", "out", "err"))
            stdin.write_bytes(request)
            wasi = wasmtime.WasiConfig()
            wasi.argv = ["runner", operation]
            wasi.stdin_file, wasi.stdout_file, wasi.stderr_file = str(stdin), str(stdout), str(stderr)
            if folder:
                Path(folder).resolve(strict=True)  # wasmtime's own error does not name the path
                wasi.preopen_dir(str(folder), "/repo", fs_mutable=False)
            if self._start(wasi) != 0:
                raise RuntimeError(stderr.read_text(errors="replace")[:2000])
            return stdout.read_bytes()

    def _start(self, wasi):
        deadline = threading.Timer(self.seconds, self.engine.increment_epoch)
        with wasmtime.Store(self.engine) as store:
            store.set_wasi(wasi)
            store.set_limits(memory_size=self.memory_mib << 20)
            store.set_epoch_deadline(1)
            deadline.start()
            try:
                self.linker.instantiate(store, self.module).exports(store)["_start"](store)
            except wasmtime.ExitTrap as ended:
                return ended.code
            except wasmtime.Trap as trap:
                if trap.trap_code == wasmtime.TrapCode.INTERRUPT:
                    raise TimeoutError(f"no reply within {self.seconds} seconds") from None
                raise
            finally:
                deadline.cancel()
        return 0


if __name__ == "__main__":
    module, folder, operation = sys.argv[1:]
    sys.stdout.buffer.write(Scanner(module).run(operation, sys.stdin.buffer.read(), folder))
