"""Makes the calls of hosts_test.go through the example host, and prints each reply or error."""

import json
import sys

sys.path.insert(0, "../docs/hosts")
from host import Scanner

job, scanner, replies = json.load(sys.stdin), Scanner("runner.wasm"), []
for call in job["calls"]:
    scanner.memory_mib, scanner.seconds = call["memoryMiB"], call["seconds"]
    try:
        replies.append(scanner.run(call["op"], json.dumps(call["request"]).encode(), job["folder"]).decode())
    except (RuntimeError, TimeoutError) as error:
        replies.append(f"error: {error}")
print(json.dumps(replies))
