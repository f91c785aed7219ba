/** The page's connection to one Python interpreter, which is a worker in the sandbox frame. */
import { config } from "../../../platform/config";
import type { Wheel } from "../../../platform/content";
import { WorkerChannel } from "../../sandbox/channel";
import type { InterpreterRequest } from "./requests";
import type { SandboxFrame } from "./sandbox-frame";

export class Interpreter extends WorkerChannel {
  /** Rejects if the interpreter could not start. */
  readonly ready: Promise<unknown>;

  constructor(
    sandboxFrame: SandboxFrame,
    readonly hasNewSeed: boolean,
  ) {
    const { port1, port2 } = new MessageChannel();
    const terminateWorker = sandboxFrame.startWorker(port2, hasNewSeed);
    super(port1, () => {
      port1.close();
      terminateWorker();
    });
    const { outputBytes } = config.limits;
    this.ready = this.sendSetupRequest({ kind: "boot", outputBytes } satisfies InterpreterRequest);
  }

  async installWheels(micropip: ArrayBuffer, wheels: readonly Wheel[]): Promise<void> {
    await this.sendSetupRequest({ kind: "install", micropip, wheels } satisfies InterpreterRequest);
  }

  /** Compiles `source` for the following runs. Returns whether it may depend on the hash seed. */
  async loadProgram(source: string): Promise<boolean> {
    return (
      (await this.sendSetupRequest({ kind: "load", source } satisfies InterpreterRequest)) === true
    );
  }
}
