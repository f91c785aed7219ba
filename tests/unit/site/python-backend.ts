/** Sends the page's requests to the real Python backend, in one process for the whole test file. */
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import pLimit from "p-limit";

const SERVER_SCRIPT = `
import sys
from puzzlepad.rpc import dispatcher
for line in sys.stdin:
    print(dispatcher.handle_request(line), flush=True)
`;

const python = spawn(process.env.PUZZLEPAD_PYTHON as string, ["-X", "utf8", "-c", SERVER_SCRIPT], {
  cwd: "pysrc",
  stdio: ["pipe", "pipe", "inherit"],
});
const responseLines = createInterface(python.stdout)[Symbol.asyncIterator]();
const enqueueRequest = pLimit(1);

// The process keeps Node running only while a response is pending. It exits when its stdin closes.
const responsePipe = python.stdout as Socket;
for (const handle of [python, python.stdin as Socket, responsePipe]) handle.unref();

export function sendRequest<Result>(call: string, args: object): Promise<Result> {
  return enqueueRequest(async () => {
    responsePipe.ref();
    python.stdin.write(`${JSON.stringify({ call, puzzle: "stress", lang: "en", ...args })}\n`);
    const line = await responseLines.next();
    responsePipe.unref();
    if (line.done) throw new Error(`Python exited without a response to call=${call}`);
    const { result, error } = JSON.parse(line.value);
    if (error) throw new Error(error.message);
    return result;
  });
}
